"""Asks the console for 60 Hz, for which pygame has no call.

SDL otherwise keeps the console's rate, and a Pi 4 starts a 4K television at 30 Hz.
"""

import ctypes
from typing import Any

import pygame

WANTED_HZ = 60
_FULLSCREEN = 1
"""With a mode of the window's own. pygame asks for the console's, if that has the same size."""


class DisplayMode(ctypes.Structure):
    _fields_ = (
        ("format", ctypes.c_uint32),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("refresh_rate", ctypes.c_int),
        ("driver_data", ctypes.c_void_p),
    )


def sdl() -> Any:
    """The very copy that pygame has loaded."""
    library = ctypes.CDLL(pygame.base.__file__)
    library.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    return library


def ask_for_60_hz() -> None:
    """SDL takes the slowest of the screen's rates that is at least this, or else the fastest."""
    library = sdl()
    window = ctypes.c_void_p(library.SDL_GL_GetCurrentWindow())
    mode = DisplayMode(0, *pygame.display.get_window_size(), WANTED_HZ, None)
    library.SDL_SetWindowDisplayMode(window, ctypes.byref(mode))
    library.SDL_SetWindowFullscreen(window, _FULLSCREEN)
