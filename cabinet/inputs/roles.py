"""What a switch can be for, and how switches are named."""

from enum import StrEnum, auto
from typing import NamedTuple

from cabinet.core.controls import Controller, InputKind


class Role(StrEnum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    A = auto()
    B = auto()
    START = auto()
    LOOK_UP = auto()
    LOOK_DOWN = auto()
    LOOK_LEFT = auto()
    LOOK_RIGHT = auto()


class Request(StrEnum):
    """What staff ask of the cabinet as a whole."""

    MUTE = auto()
    SERVICE = auto()
    SHUTDOWN = auto()
    QUIT = auto()


STICK = (Role.UP, Role.DOWN, Role.LEFT, Role.RIGHT)
PANEL_ROLES = (*STICK, Role.A, Role.B, Role.START)
STAFF_BUTTONS = (Request.MUTE, Request.SERVICE, Request.SHUTDOWN)

_DEVICE_WORDS = {InputKind.BUTTONS: "panel", InputKind.KEYBOARD: "keyboard", InputKind.GAMEPAD: "pad"}


def device_name(controller: Controller) -> str:
    """As the settings and the operator know it, such as `panel1`."""
    return f"{_DEVICE_WORDS[controller.kind]}{controller.number + 1}"


class Contact(NamedTuple):
    """One physical switch: a pin, a key, or a pad's button, hat direction or half axis."""

    device: Controller
    """All pins belong to the first panel and all keys to the first keyboard, whoever plays with them."""
    wire: str


class Binding(NamedTuple):
    """What a contact does, and for whom."""

    controller: Controller
    role: Role | Request

    @property
    def name(self) -> str:
        if isinstance(self.role, Request):
            return self.role.value
        return f"{device_name(self.controller)}.{self.role}"


HEADER = Controller(InputKind.BUTTONS, 0)
KEYBOARD = Controller(InputKind.KEYBOARD, 0)
