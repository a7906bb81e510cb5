"""What a switch can be for, and how switches are named."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from cabinet.play.command import SEATS
from cabinet.play.controls import Controller, InputKind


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
_PLAYERS_APART = 1000
"""Further players on one pad are numbered beyond any pad."""


def pad_player(pad: Controller, player: int) -> Controller:
    """One of those who share an encoder. Player 0 is the pad itself."""
    return Controller(pad.kind, pad.number + player * _PLAYERS_APART)


def device_name(controller: Controller) -> str:
    """As the settings and the operator know it, such as `panel1` or `pad1_player2`."""
    player, number = divmod(controller.number, _PLAYERS_APART)
    name = f"{_DEVICE_WORDS[controller.kind]}{number + 1}"
    return f"{name}_player{player + 1}" if player else name


class Control(NamedTuple):
    """What a key or a pad's wire does, and for which of that device's players."""

    player: int
    role: Role | Request

    @property
    def name(self) -> str:
        """As the keyboard's settings and a pad's layout spell it, such as `up` or `player2_up`."""
        return f"player{self.player + 1}_{self.role}" if self.player else self.role.value


def named_controls(staff: Iterable[Request]) -> dict[str, Control]:
    """Further players have only a stick, A, B and Start."""
    first = (Control(0, role) for role in (*Role, *staff))
    further = (Control(player, role) for player in range(1, SEATS) for role in PANEL_ROLES)
    return {control.name: control for control in (*first, *further)}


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
