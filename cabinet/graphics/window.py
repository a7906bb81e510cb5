"""The SDL window and its OpenGL ES 3.0 context."""

import os
from enum import Enum, auto

import pygame
import zengl

from cabinet.core.errors import CabinetError
from cabinet.core.log import stderr_silenced
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.refresh import WANTED_HZ, ask_for_60_hz

DEFAULT_SIZE = (1280, 720)
_MESA_PACKAGES = "libegl1, libgles2 and libgl1-mesa-dri"
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


class Mode(Enum):
    FULLSCREEN = auto()
    WINDOWED = auto()
    HEADLESS = auto()


class NoDisplayError(CabinetError):
    """There is no screen, or another program has it."""


class Window:
    def __init__(self, mode: Mode, size: tuple[int, int] | None = None, max_lines: int = 1080) -> None:
        self._headless_size = (size or DEFAULT_SIZE) if mode is Mode.HEADLESS else None
        try:
            self._start_video(mode)
            self._open(mode, size, max_lines)
        except CabinetError:
            pygame.display.quit()
            raise
        self.canvas = Canvas(zengl.context(), on_screen=mode is not Mode.HEADLESS)

    @property
    def pixels(self) -> tuple[int, int]:
        return self._headless_size or pygame.display.get_window_size()

    @property
    def on_console(self) -> bool:
        """It has the screen to itself, with no desktop."""
        return pygame.display.get_driver().lower() == "kmsdrm"

    @property
    def refresh_hz(self) -> int | None:
        """None with no screen, or with one that does not say."""
        return None if self._headless_size else pygame.display.get_current_refresh_rate() or None

    def show(self) -> None:
        """Present the finished frame, which on a real screen waits for its refresh."""
        if self._headless_size is None:
            pygame.display.flip()

    def close(self) -> None:
        self.canvas.forget()
        self.canvas.gl.release("all")
        zengl.cleanup()
        pygame.display.quit()

    def _start_video(self, mode: Mode) -> None:
        if mode is Mode.HEADLESS:
            os.environ |= {"SDL_VIDEODRIVER": "offscreen", "EGL_PLATFORM": "surfaceless"}
        # The frame loop handles signals itself.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        try:
            # Libraries complain of each kind of display that SDL tries and does not find.
            with stderr_silenced():
                pygame.display.init()
        except pygame.error as error:
            raise NoDisplayError(f"there is no display ({error})") from error
        # SDL falls through to a driver that shows nothing, without a word.
        if mode is not Mode.HEADLESS and pygame.display.get_driver() in _UNSEEN_DRIVERS:
            raise NoDisplayError("there is no display")

    def _open(self, mode: Mode, size: tuple[int, int] | None, max_lines: int) -> None:
        for attribute, value in (
            (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_ES),
            (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
            (pygame.GL_CONTEXT_MINOR_VERSION, 0),
            (pygame.GL_DEPTH_SIZE, 0),
            (pygame.GL_RED_SIZE, 8),
            (pygame.GL_GREEN_SIZE, 8),
            (pygame.GL_BLUE_SIZE, 8),
        ):
            pygame.display.gl_set_attribute(attribute, value)
        flags = pygame.OPENGL | pygame.DOUBLEBUF
        pygame.display.set_caption("Facecade")
        try:
            if mode is Mode.HEADLESS:
                pygame.display.set_mode((16, 16), flags)
            elif mode is Mode.WINDOWED:
                _set_mode(size or DEFAULT_SIZE, flags | pygame.RESIZABLE)
            else:
                _set_mode(size or self._fullscreen_size(max_lines), flags | pygame.FULLSCREEN)
                if self.on_console and self.refresh_hz != WANTED_HZ:
                    ask_for_60_hz()
                pygame.mouse.set_visible(False)
            zengl.init()
        except (pygame.error, RuntimeError) as error:
            raise CabinetError(f"OpenGL ES 3.0 did not start ({error}). Install {_MESA_PACKAGES}.") from error

    def _fullscreen_size(self, max_lines: int) -> tuple[int, int]:
        native = pygame.display.get_desktop_sizes()[0]
        return capped_mode(native, pygame.display.list_modes(), max_lines) if self.on_console else native


def _set_mode(size: tuple[int, int], flags: int) -> None:
    # Without vsync SDL asks for asynchronous page flips, which a Pi 5 has refused.
    try:
        pygame.display.set_mode(size, flags, vsync=1)
    except pygame.error:
        # Virtual and remote X servers have no swap control, and pygame then refuses the window.
        pygame.display.set_mode(size, flags)


def capped_mode(native: tuple[int, int], modes: list[tuple[int, int]], max_lines: int) -> tuple[int, int]:
    """The screen's own size if that is small enough, else its largest mode that is and has its shape."""
    small_enough = [mode for mode in modes if min(mode) <= max_lines]
    if min(native) <= max_lines or not small_enough:
        return native
    return max(
        small_enough, key=lambda mode: (-round(abs(mode[0] / mode[1] - native[0] / native[1]), 1), mode)
    )
