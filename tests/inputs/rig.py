"""A `LocalControls` on a fake clock, with gpiozero's mock pins and SDL's own virtual joysticks."""

import ctypes
from functools import cache

import psutil
import pygame
from gpiozero.pins.mock import MockFactory

from cabinet.inputs.local_controls import LocalControls
from cabinet.inputs.settings import ButtonSettings, GamepadSettings, KeyboardSettings
from cabinet.play.command import TICK_S
from cabinet.play.controls import Controller, InputKind

PANEL1, PANEL2, PANEL3, PANEL4 = (Controller(InputKind.BUTTONS, number) for number in range(4))
KEYS1, KEYS2 = (Controller(InputKind.KEYBOARD, number) for number in range(2))
PAD1, PAD2 = (Controller(InputKind.GAMEPAD, number) for number in range(2))
WIRING = ButtonSettings()


def sections(buttons=None, keyboard=None, gamepads=None):
    return (
        ButtonSettings(**buttons or {}),
        KeyboardSettings(**keyboard or {}),
        GamepadSettings(**gamepads or {}),
    )


class Rig:
    def __init__(self, pins=None, **tables):
        self.pins = pins or MockFactory()
        self.local = LocalControls(*sections(**tables), self.pins)
        self.now = 0.0

    def tick(self, seconds=TICK_S):
        self.now += seconds
        if pygame.display.get_init():
            for event in pygame.event.get():
                self.local.handle(event)
        self.local.poll(self.now)
        return self.local.tick()

    def press(self, pin):
        self.pins.pin(pin).drive_low()

    def release(self, pin):
        self.pins.pin(pin).drive_high()

    def tap(self, pin):
        self.press(pin)
        self.release(pin)

    def key(self, key, down=True):
        self.local.handle(pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=key))

    def close(self):
        self.local.close()
        self.pins.reset()


@cache
def sdl():
    """The very SDL that pygame has loaded."""
    path = next(part.path for part in psutil.Process().memory_maps() if "/libSDL2-2" in part.path)
    library = ctypes.CDLL(path)
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


class VirtualPad:
    """SDL's database knows a `gamepad`, and does not know the other kind, which stands for an encoder."""

    def __init__(self, gamepad=False, axes=4, buttons=12, hats=1):
        shape = (1, 6, 15, 0) if gamepad else (0, axes, buttons, hats)
        self._joystick = ctypes.c_void_p(sdl().SDL_JoystickOpen(sdl().SDL_JoystickAttachVirtual(*shape)))
        self._instance = sdl().SDL_JoystickInstanceID(self._joystick)
        sdl().SDL_JoystickUpdate()

    def button(self, number, down=True):
        self._set(sdl().SDL_JoystickSetVirtualButton, number, int(down))

    def axis(self, number, value):
        self._set(sdl().SDL_JoystickSetVirtualAxis, number, round(value * 32767))

    def hat(self, bits):
        self._set(sdl().SDL_JoystickSetVirtualHat, 0, bits)

    def unplug(self):
        instances = [sdl().SDL_JoystickGetDeviceInstanceID(at) for at in range(sdl().SDL_NumJoysticks())]
        sdl().SDL_JoystickClose(self._joystick)
        sdl().SDL_JoystickDetachVirtual(instances.index(self._instance))

    def _set(self, setter, number, value):
        assert setter(self._joystick, number, value) == 0
        sdl().SDL_JoystickUpdate()
