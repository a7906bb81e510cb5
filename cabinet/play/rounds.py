"""What the rules of every game have in common: the setup, the count-in and the phases."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from random import Random
from typing import Any, NamedTuple

from cabinet.play.command import SEATS, TICK_S, TICKS_PER_S, Command

COUNT_IN_S = 4.0
COUNTS = 3
"""The count-in's last seconds are counted aloud."""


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
    """The seats in play at the start, counted from 0. Faces come as they stand, from left to right."""
    lead: int = 0
    """The seat that has the main part, in a game that has one. It passes on at each rematch."""
    pace: float = 1.0
    """Multiplies every speed, for young children. Clocks keep their speed."""
    level: int = 1
    """In a game with levels, a win leads to the next."""
    level_seed: int = 0
    """The same for everybody all day, for a level that is generated."""


class Counted(NamedTuple):
    """An event: a second that is counted aloud has begun."""

    number: int


@dataclass(frozen=True, slots=True)
class Started:
    """An event: the count-in is over."""


class Round(ABC):
    """One round's state and rules. They use no clock, file or screen, so that it can be replayed."""

    ending_s = 2.0
    """How long the outcome stays on show."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.random = Random(setup.seed)
        """The only source of chance."""
        self.scores = [0] * SEATS
        self.won = False
        """For a team's outcome."""
        self.phase = Phase.COUNT_IN
        self.tick = 0
        self._phase_began = 0

    @property
    def phase_s(self) -> float:
        """How long this phase has lasted."""
        return (self.tick - self._phase_began) * TICK_S

    @property
    def count(self) -> int:
        """The whole seconds left of the count-in."""
        return math.ceil(COUNT_IN_S - self.tick / TICKS_PER_S) if self.phase is Phase.COUNT_IN else 0

    @abstractmethod
    def update(self, commands: Sequence[Command], events: list[Any]) -> None:
        """Play one tick, in any phase but the last, and add what happened to `events`."""

    def end(self) -> None:
        """Stop play. The scores and `won` are final from here on."""
        self._begin(Phase.ENDING)

    def ranking(self) -> Sequence[int]:
        """The seats that played, best first."""
        return sorted(sorted(self.setup.seats), key=lambda seat: -self.scores[seat])

    def step(self, commands: Sequence[Command]) -> list[Any]:
        """Advance one tick, given a command for each of the four seats. Returns its events."""
        events: list[Any] = []
        if self.phase is Phase.OVER:
            return events
        self.tick += 1
        self.update(commands, events)
        if self.phase is Phase.COUNT_IN and not self.count:
            self._begin(Phase.PLAY)
            events.append(Started())
        elif self.phase is Phase.COUNT_IN and self.tick % TICKS_PER_S == 0:
            events.append(Counted(self.count))
        elif self.phase is Phase.ENDING and self.phase_s > self.ending_s - TICK_S / 2:
            self.phase = Phase.OVER
        return events

    def _begin(self, phase: Phase) -> None:
        self.phase, self._phase_began = phase, self.tick
