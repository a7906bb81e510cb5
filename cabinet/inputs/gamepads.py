"""USB pads and arcade encoders, through SDL's joysticks."""

import logging
import os
from dataclasses import dataclass, field
from itertools import count

import pygame
from pygame._sdl2 import controller as sdl_database

from cabinet.core.backoff import Backoff
from cabinet.inputs.binding_syntax import PadLayout
from cabinet.inputs.pad_layouts import ENCODER_LAYOUT, changed_layout, known_layout
from cabinet.inputs.roles import Binding, Contact, device_name, pad_player
from cabinet.inputs.router import InputRouter
from cabinet.inputs.settings import GamepadSettings
from cabinet.play.controls import Controller, InputKind

log = logging.getLogger(__name__)

_HYSTERESIS = 0.05
"""A stick that trembles at the edge of the dead zone must not press again and again."""
_FULL_LEAN = 0.95
_LEAST_AMOUNT = 0.01
_INPUT_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION)


@dataclass(frozen=True, slots=True)
class _Pad:
    controller: Controller
    joystick: pygame.joystick.JoystickType
    name: str
    layout: PadLayout
    rests: dict[int, float] = field(default_factory=dict)
    """Each axis's first value. Before its first movement, SDL reports where it was resting."""


class Gamepads:
    """Pads are told apart by SDL's instance id, since twin encoders share a name and a GUID.

    A new pad takes the lowest free number, so one that is plugged back in gets its old one.
    """

    def __init__(self, router: InputRouter, settings: GamepadSettings) -> None:
        self.fault: str | None = None
        self.unplugged: dict[str, str] = {}
        self._router = router
        self._settings = settings
        self._pads: dict[int, _Pad] = {}
        self._started = False
        self._backoff = Backoff()

    @property
    def names(self) -> dict[str, str]:
        return {device_name(pad.controller): pad.name for pad in self._pads.values()}

    def apply(self, settings: GamepadSettings) -> None:
        if settings != self._settings:
            self._settings = settings
            for pad in self._pads.values():
                self._bind(pad)

    def poll(self, now: float) -> None:
        # pygame hands out events only while there is a display.
        if not (self._settings.enabled and pygame.display.get_init()):
            self.close()
        elif not self._started and self._backoff.due(now):
            self._start(now)

    def handle(self, event: pygame.Event) -> None:
        if event.type in _INPUT_EVENTS:
            if pad := self._pads.get(event.instance_id):
                self._input(pad, event)
        elif event.type == pygame.JOYDEVICEADDED and self._started:
            self._add(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED and event.instance_id in self._pads:
            pad = self._remove(event.instance_id)
            self.unplugged[device_name(pad.controller)] = pad.name
            log.info("%s (%s) was unplugged", device_name(pad.controller), pad.name)

    def close(self) -> None:
        self.fault = None
        if self._started:
            self._started = False
            for instance in list(self._pads):
                self._remove(instance)
            sdl_database.quit()
            pygame.joystick.quit()

    def _start(self, now: float) -> None:
        """SDL then announces the pads that are already there as it does later ones."""
        # On a console or with no screen, our window may never be given the focus.
        os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"
        try:
            pygame.joystick.init()
            sdl_database.init()
        except pygame.error as error:
            self.fault = f"USB pads cannot be read: {error}"
            self._backoff.failed(now)
        else:
            self._started, self.fault = True, None

    def _add(self, index: int) -> None:
        try:
            joystick = pygame.Joystick(index)
            if joystick.get_instance_id() in self._pads:
                return
            layout = _own_layout(index)
        except pygame.error as error:
            log.warning("a USB pad would not open: %s", error)
            return
        taken = {pad.controller.number for pad in self._pads.values()}
        controller = Controller(InputKind.GAMEPAD, next(number for number in count() if number not in taken))
        pad = self._pads[joystick.get_instance_id()] = _Pad(controller, joystick, joystick.get_name(), layout)
        self.unplugged.pop(device_name(controller), None)
        self._bind(pad)
        log.info("%s is %s", device_name(controller), pad.name)

    def _remove(self, instance: int) -> _Pad:
        pad = self._pads.pop(instance)
        self._router.connect(pad.controller, {})
        pad.joystick.quit()
        return pad

    def _bind(self, pad: _Pad) -> None:
        layout = changed_layout(pad.layout, self._settings.changes(pad.controller))
        wires = {wire: Binding(pad_player(pad.controller, it.player), it.role) for wire, it in layout.items()}
        self._router.connect(pad.controller, wires)

    def _input(self, pad: _Pad, event: pygame.Event) -> None:
        device = pad.controller
        if event.type == pygame.JOYAXISMOTION:
            rest = pad.rests.setdefault(event.axis, event.value)
            for sign, way in ((-1, "-"), (1, "+")):
                contact = Contact(device, f"axis{event.axis}{way}")
                # A trigger rests at one end of its axis, and mapping must not take that for a press.
                if contact in self._router.bindings or sign * rest < _FULL_LEAN:
                    self._lean(contact, sign * event.value)
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            for way, down in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
                self._router.set(Contact(device, f"hat{event.hat}{way}"), float(down))
        else:
            self._router.set(
                Contact(device, f"button{event.button}"), float(event.type == pygame.JOYBUTTONDOWN)
            )

    def _lean(self, contact: Contact, value: float) -> None:
        dead_zone = self._settings.dead_zone
        if value > dead_zone - (_HYSTERESIS if contact in self._router.held else 0):
            amount = (value - dead_zone) / (_FULL_LEAN - dead_zone)
            self._router.set(contact, min(1.0, max(_LEAST_AMOUNT, amount)))
        else:
            self._router.set(contact, 0.0)


def _own_layout(index: int) -> PadLayout:
    if not sdl_database.is_controller(index):
        return ENCODER_LAYOUT
    entry = sdl_database.Controller(index)
    try:
        return known_layout(entry.get_mapping()) or ENCODER_LAYOUT
    finally:
        entry.quit()
