"""Everything that people play with by hand at the cabinet: pins, USB pads and the keyboard."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

import pygame

from cabinet.inputs.gamepads import Gamepads
from cabinet.inputs.gpio import Gpio
from cabinet.inputs.keyboard import Keyboard
from cabinet.inputs.roles import KEYBOARD, Binding, Contact, Request, Role, device_name
from cabinet.inputs.router import InputRouter
from cabinet.inputs.settings import ButtonSettings, GamepadSettings, KeyboardSettings
from cabinet.play.command import ZERO
from cabinet.play.controls import AT_REST, Button, Controller, Controls, InputKind

if TYPE_CHECKING:
    from gpiozero import Factory


class LocalControls:
    def __init__(
        self,
        buttons: ButtonSettings,
        keyboard: KeyboardSettings,
        gamepads: GamepadSettings,
        pin_factory: "Factory | None" = None,
    ) -> None:
        self._router = InputRouter(buttons)
        self._gpio = Gpio(self._router, buttons, pin_factory)
        self._keyboard = Keyboard(self._router, keyboard)
        self._gamepads = Gamepads(self._router, gamepads)
        self._seated: tuple[Controller, ...] = ()

    @property
    def fault(self) -> str | None:
        faults = [self._gpio.fault, self._gamepads.fault]
        for state, contacts in (
            ("stuck down", self._router.stuck),
            ("chattering", self._router.chattering),
        ):
            if contacts:
                faults.append(f"{state}: {', '.join(map(self._router.describe, contacts))}")
        return "; ".join(filter(None, faults)) or None

    @property
    def gpio_state(self) -> str:
        return self._gpio.state

    @property
    def stuck(self) -> list[str]:
        """The switches that are set aside, named as in the press audit, such as `panel1.start`."""
        return sorted(
            {self.bindings[contact].name for contact in self._router.stuck + self._router.chattering}
        )

    @property
    def bindings(self) -> Mapping[Contact, Binding]:
        return self._router.bindings

    @property
    def held(self) -> list[Contact]:
        """What is physically down, whether or not it counts."""
        return self._router.held

    def apply(self, buttons: ButtonSettings, keyboard: KeyboardSettings, gamepads: GamepadSettings) -> None:
        self._router.settings = buttons
        self._gpio.apply(buttons)
        self._keyboard.apply(keyboard)
        self._gamepads.apply(gamepads)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self._router.requests.append(Request.QUIT)
        elif event.type == pygame.WINDOWFOCUSLOST:
            for device in {contact.device for contact in self.held}:
                if device.kind is not InputKind.BUTTONS:
                    self._router.drop(device)
        else:
            self._keyboard.handle(event)
            self._gamepads.handle(event)

    def poll(self, now: float) -> None:
        self._gpio.poll(now)
        self._keyboard.poll()
        self._gamepads.poll(now)
        self._router.poll(now)

    def tick(self) -> Mapping[Controller, Controls]:
        """`joining` is set only in the tick of a new press, so a jammed button cannot keep asking."""
        self._gpio.deliver()
        controls = {controller: panel.tick() for controller, panel in self._router.panels.items()}
        if (drag := self._keyboard.take_drag()) != ZERO:
            # A trackball beside a stick belongs to whoever is playing with that stick.
            seated = [player for player in self._seated if player in controls]
            owner = seated[0] if seated and KEYBOARD not in seated else KEYBOARD
            controls[owner] = controls.get(owner, AT_REST)._replace(drag=drag)
        return controls

    def tap(self, button: Button) -> None:
        self._router.tap(Role(button.value))

    def take_requests(self) -> list[Request]:
        requests, self._router.requests = self._router.requests, []
        return requests

    def take_presses(self) -> Counter[str]:
        """Real presses since the last call. `tap` is left out, so that it cannot hide a dead switch."""
        presses, self._router.presses = self._router.presses, Counter()
        return presses

    def invite(self, inviting: bool) -> None:
        self._gpio.lamps.inviting = inviting

    def seated(self, controllers: Iterable[Controller]) -> None:
        self._seated = self._gpio.lamps.seated = tuple(controllers)

    def rotate(self, degrees: int) -> None:
        """Follow `display.rotation`, which turns a touchscreen's directions."""
        self._keyboard.rotation = degrees

    def release_all(self) -> None:
        self._gpio.deliver()
        self._keyboard.take_drag()
        self._router.release_all()

    def listen(self, listener: Callable[[Contact], None] | None, *, spare_pins: bool = False) -> None:
        """Send every press to the listener and nowhere else, until this is called with None."""
        self.release_all()
        self._router.listener = listener
        self._gpio.watch_spare_pins(spare_pins)

    def status(self) -> dict[str, object]:
        return {
            "gpio": self.gpio_state,
            "panels": sorted(
                {
                    device_name(bound.controller)
                    for bound in self.bindings.values()
                    if bound.controller.kind is InputKind.BUTTONS and isinstance(bound.role, Role)
                }
            ),
            "pads": self._gamepads.names,
            "unplugged": dict(self._gamepads.unplugged),
            "stuck": self.stuck,
            "fault": self.fault,
        }

    def close(self) -> None:
        self._gpio.close()
        self._gamepads.close()
