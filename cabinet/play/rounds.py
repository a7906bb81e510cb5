"""What the rules of every game have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Protocol

from cabinet.play.command import SEATS, Command


class Phase(Enum):
    COUNT_IN = auto()
    PLAY = auto()
    ENDING = auto()
    """Play has stopped and the outcome is on show."""
    OVER = auto()


class Strength(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Setup:
    """With a game's settings and the commands, all that decides a round."""

    seed: int
    screen: tuple[int, int] = (1920, 1080)
    """Only its shape matters."""
    seats: tuple[int, ...] = tuple(range(SEATS))
    """The seats in play, counted from 0."""
    lead: int = 0
    """The seat that has the main part, in a game that has one. It passes on at each rematch."""
    pace: float = 1.0
    """Multiplies every speed, for young children. Clocks keep their speed."""


class Round(Protocol):
    @property
    def phase(self) -> Phase: ...

    @property
    def scores(self) -> Sequence[int]:
        """One for each of the four seats."""

    def step(self, commands: Sequence[Command]) -> Sequence[Any]:
        """Advance one tick, given a command for each of the four seats. Returns the game's own events."""

    def ranking(self) -> Sequence[int]:
        """The seats that played, best first."""
