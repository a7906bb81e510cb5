"""What is thrown, and when. Every player is served the whole menu.

A place is measured from a player's own spot at the table: -1 and 1 are as far as they can go.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from cabinet.kit import TICKS_PER_S

PLAY_S = 45
FINALE_AT_S = 35.5
FARTHEST = 0.85
_FLIGHT_S, _FIRST_FLIGHTS_S = 1.5, 2.3


class Kind(Enum):
    SNACK = auto()
    PIE = auto()
    """Whoever is under it with no open mouth gets it in the face."""
    CHILLI = auto()
    SPAGHETTI = auto()
    MELON = auto()


BITES = {Kind.SPAGHETTI: 6, Kind.MELON: 2}
"""Everything else takes one."""
POINTS = {Kind.SNACK: 1, Kind.PIE: 3, Kind.CHILLI: 0, Kind.SPAGHETTI: 1, Kind.MELON: 5}
"""For each bite of spaghetti, and for the whole of anything else."""


class Serving(NamedTuple):
    """Its times are in ticks of play."""

    kind: Kind
    thrown_at: int
    arrives_at: int
    waits: int
    """How long it hangs in front of the mouth before it drops."""
    place: float
    """A chilli and a melon ignore it: one is aimed at its player, and the other between two."""

    @property
    def worth(self) -> int:
        return POINTS[self.kind] * (BITES[self.kind] if self.kind is Kind.SPAGHETTI else 1)

    @property
    def in_finale(self) -> bool:
        return self.arrives_at >= FINALE_AT_S * TICKS_PER_S


class _Order(NamedTuple):
    kind: Kind
    arrives_s: float
    place: float = 0.0
    waits_s: float = 0.0


def plan_menu(random: Random, pace: float) -> list[Serving]:
    """In the order of throwing. A slower pace gives longer flights and fewer throws in the same time."""
    first, second = random.sample([Kind.SPAGHETTI, Kind.MELON], 2)
    side = random.choice((-1, 1))
    orders = [
        # These three wait to be eaten, and so teach the game: open, lean, and lean the other way.
        _Order(Kind.SNACK, 1.6, 0.0, 1.9),
        _Order(Kind.SNACK, 4.2, 0.7 * side, 1.7),
        _Order(Kind.SNACK, 6.6, -0.7 * side, 1.5),
        *_course(random, 9.2, 16.2, 1.35 / pace, Kind.CHILLI, Kind.PIE),
        _Order(first, 17.4, 0.0, 3.0),
        *_course(random, 21.4, 25.6, 1.0 / pace, Kind.CHILLI),
        _Order(second, 26.7, 0.0, 3.0),
        *_course(random, 30.6, 35.0, 0.85 / pace, Kind.PIE, Kind.CHILLI),
        *_finale(random, 0.4 / pace),
    ]
    return [_served(order, pace) for order in orders]


def _served(order: _Order, pace: float) -> Serving:
    kind, arrives_s, place, waits_s = order
    flight_s = (_FIRST_FLIGHTS_S if kind is Kind.SNACK and waits_s else _FLIGHT_S) / pace
    return Serving(kind, max(0, _ticks(arrives_s - flight_s)), _ticks(arrives_s), _ticks(waits_s), place)


def _course(random: Random, from_s: float, to_s: float, gap_s: float, *surprises: Kind) -> Iterator[_Order]:
    """Snacks, with surprises among them. None lands where the last did, so nobody can stand and wait."""
    count = int((to_s - from_s) / gap_s) + 1
    later = [*surprises, *[Kind.SNACK] * count][: count - 1]
    random.shuffle(later)
    side = 0
    for index, kind in enumerate([Kind.SNACK, *later]):
        if kind is not Kind.CHILLI:
            side = random.choice((-1, 1)) if not side else random.choice((-side, -side, 0))
        yield _Order(kind, from_s + index * gap_s, side * random.uniform(0.6, FARTHEST))


def _finale(random: Random, gap_s: float) -> Iterator[_Order]:
    """A stream that swings from side to side, so that the whole table sways, and a last pie."""
    from_s, last_s = FINALE_AT_S + 1.3, PLAY_S - 0.8
    swing = random.choice((-1, 1)) * math.tau / random.uniform(6.5, 8.5)
    for index in range(int((last_s - from_s) / gap_s)):
        wave = math.sin(index * swing)
        yield _Order(Kind.SNACK, from_s + index * gap_s, FARTHEST * math.copysign(abs(wave) ** 0.5, wave))
    yield _Order(Kind.PIE, last_s)


def _ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_S)
