"""The input to a game's rules, which is the same for people, bots and replays."""

from enum import Enum
from typing import NamedTuple

TICKS_PER_S = 60
TICK_S = 1 / TICKS_PER_S
SEATS = 4

Vector = tuple[float, float]
"""As on the screen: x grows to the right and y downward."""

ZERO: Vector = (0.0, 0.0)


class Direction(Enum):
    UP = (0.0, -1.0)
    DOWN = (0.0, 1.0)
    LEFT = (-1.0, 0.0)
    RIGHT = (1.0, 0.0)


class Command(NamedTuple):
    """One player's input for one tick."""

    move: Vector = ZERO
    action: bool = False
    """The mouth is open, or the action button is down."""
    look: Vector = ZERO
    """Radians of yaw and pitch to add to the view in this tick."""
    person: bool = False
    """A person has the seat. The cabinet sets it, so that rules can tell when somebody joins or leaves."""
    spot: int | None = None
    """Only in the tick in which a latecomer sits down: how many other seats in play are to their left."""


IDLE = Command()
