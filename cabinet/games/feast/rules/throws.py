"""Food on its way, and what can become of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cabinet.games.feast.rules.menu import BITES, Kind, Serving
from cabinet.kit import TICKS_PER_S

IN_REACH = round(0.13 * TICKS_PER_S)
"""Food can be caught from this long before it arrives until this long after it drops."""


@dataclass(slots=True, eq=False)
class Throw:
    serving: Serving
    places: dict[int, float]
    """By seat, where its player must be. Only a melon is for two."""
    flavour: int
    """Any number, by which the view picks a snack."""
    bitten_by: list[int] = field(default_factory=list)
    """A seat for each bite so far."""

    @property
    def kind(self) -> Kind:
        return self.serving.kind

    @property
    def bites_left(self) -> int:
        return BITES.get(self.kind, 1) - len(self.bitten_by)

    @property
    def gone_at(self) -> int:
        return self.serving.arrives_at + self.serving.waits + IN_REACH

    def wants(self, seat: int) -> bool:
        """Each of two who share it has one bite."""
        return seat in self.places and not (len(self.places) > 1 and seat in self.bitten_by)


class Thrown(NamedTuple):
    throw: Throw


class Bitten(NamedTuple):
    """A bite that is not the last."""

    throw: Throw
    seat: int
    points: int


class Eaten(NamedTuple):
    throw: Throw
    seat: int
    points: int


class Burnt(NamedTuple):
    throw: Throw
    seat: int


class Bounced(NamedTuple):
    """It hit a mouth that was shut or full."""

    throw: Throw
    seat: int


class Dropped(NamedTuple):
    throw: Throw


class StreakBegan(NamedTuple):
    seat: int


@dataclass(frozen=True, slots=True)
class FinaleBegan:
    pass


@dataclass(frozen=True, slots=True)
class Filled:
    """The meter is full. Play goes on, for the score."""


class TimeUp(NamedTuple):
    won: bool


Event = Thrown | Bitten | Eaten | Burnt | Bounced | Dropped | StreakBegan | FinaleBegan | Filled | TimeUp
