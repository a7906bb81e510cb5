"""What a person is doing with their face, stick or phone. Each game turns it into a `Command`."""

from enum import StrEnum
from typing import NamedTuple

from cabinet.play.command import ZERO, Direction, Vector


class InputKind(StrEnum):
    FACE = "face"
    BUTTONS = "buttons"
    KEYBOARD = "keyboard"
    GAMEPAD = "gamepad"
    PHONE = "phone"
    BOT = "bot"


class Button(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    A = "a"
    B = "b"
    START = "start"


class Controller(NamedTuple):
    """One face, panel, pad or phone. It stays the same for as long as it is the same person or device."""

    kind: InputKind
    number: int


class Controls(NamedTuple):
    """One controller's state in one tick."""

    steer: Direction | None = None
    """The one direction that is meant: the newest pressed, or the way the head is turned."""
    stick: Vector = ZERO
    """The same as an amount, at most 1 long, with diagonals."""
    a: bool = False
    """Button A is down, or the mouth is open."""
    b: bool = False
    start: bool = False
    orbit: Vector = ZERO
    """A second stick, or the keys that stand for one: -1 to 1 on each axis."""
    drag: Vector = ZERO
    """Pixels dragged since the last tick."""
    joining: bool = False
    """Asks for a seat: a wide chomp at the screen, any press, or a phone in the queue."""
    too_far: bool = False
    """The head is turned so far that its owner can hardly see the screen."""
    mouth: float = 0.0
    """How far a face's mouth is open: 0 at rest and 1 for a wide chomp. It can pass 1."""
    lean: Vector = ZERO
    """Where a face has moved from its rest: -1 to 1 on each axis."""

    @property
    def active(self) -> bool:
        """Whether somebody is doing anything at all."""
        return bool(self.steer or self.a or self.b or self.start or self.orbit != ZERO or self.drag != ZERO)


AT_REST = Controls()
