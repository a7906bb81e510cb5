"""Keys, and dragging with a mouse, trackball or touchscreen."""

import pygame

from cabinet.inputs.binding_syntax import KEYS
from cabinet.inputs.roles import KEYBOARD, Binding, Contact
from cabinet.inputs.router import InputRouter
from cabinet.inputs.settings import KEY_SETTINGS, KeyboardSettings
from cabinet.play.command import ZERO, Vector

_CONTACTS = {getattr(pygame, f"K_{ending}"): Contact(KEYBOARD, name) for name, ending in KEYS.items()}


class Keyboard:
    def __init__(self, router: InputRouter, settings: KeyboardSettings) -> None:
        self.rotation = 0
        """Degrees clockwise by which the picture is turned on the screen."""
        self._router = router
        self._drag = ZERO
        self._had_display = False
        self._bind(settings)

    def apply(self, settings: KeyboardSettings) -> None:
        if settings != self._settings:
            self._bind(settings)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _CONTACTS:
            self._router.set(_CONTACTS[event.key], float(event.type == pygame.KEYDOWN))
        elif event.type == pygame.MOUSEMOTION:
            self._moved(event)

    def poll(self) -> None:
        # Key events end with the display, so a release would never arrive.
        has_display = pygame.display.get_init()
        if self._had_display and not has_display:
            self._router.drop(KEYBOARD)
        self._had_display = has_display

    def take_drag(self) -> Vector:
        drag, self._drag = self._drag, ZERO
        return drag

    def _bind(self, settings: KeyboardSettings) -> None:
        self._settings = settings
        wires: dict[str, Binding] = {}
        for name, keys in settings.keys_in_force().items():
            player, role = KEY_SETTINGS[name]
            wires |= dict.fromkeys(keys, Binding(settings.controller(player), role))
        self._router.connect(KEYBOARD, wires)

    def _moved(self, event: pygame.Event) -> None:
        # SDL reports a finger as a mouse too. Its jump to a new spot comes with no button down.
        touch = getattr(event, "touch", False)
        if any(event.buttons) or (self._settings.trackball and not touch):
            x, y = event.rel
            # A touchscreen turns with its monitor, and a mouse does not.
            for _ in range(self.rotation // 90 if touch else 0):
                x, y = y, -x
            self._drag = self._drag[0] + x, self._drag[1] + y
