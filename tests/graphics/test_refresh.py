import ctypes

import pygame
import pytest

from cabinet.graphics import window
from cabinet.graphics.refresh import DisplayMode, sdl
from cabinet.graphics.window import Mode, Window


@pytest.mark.parametrize(("console_hz", "asked"), [(30, [(640, 480, 60)]), (60, [])])
def test_a_console_at_another_rate_is_asked_for_60_hz(monkeypatch, console_hz, asked):
    """Real SDL takes the call. Only what its driver says of the screen is made up."""
    calls, library = [], sdl()

    class Watched:
        def __getattr__(self, name):
            return getattr(library, name)

        def SDL_SetWindowDisplayMode(self, handle, pointer):  # noqa: N802
            mode = ctypes.cast(pointer, ctypes.POINTER(DisplayMode)).contents
            if library.SDL_SetWindowDisplayMode(handle, pointer) == 0:
                calls.append((mode.width, mode.height, mode.refresh_rate))

    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setenv("EGL_PLATFORM", "surfaceless")
    monkeypatch.setattr("cabinet.graphics.refresh.sdl", Watched)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setattr(pygame.display, "get_current_refresh_rate", lambda: console_hz)
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: (640, 480))
    monkeypatch.setattr(window, "capped_mode", lambda *_: (640, 480))

    Window(Mode.FULLSCREEN).close()

    assert calls == asked
