"""What there is to eat, and where and when more of it appears."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from random import Random

from cabinet.games.chomp.rules.field import PLAYER_RADIUS, Field, Slot, squared_distance
from cabinet.games.chomp.rules.timing import ticks
from cabinet.kit import Vector

_RIPENING = ticks(0.3)
_ROOMY_AXIS = 10
"""An axis shorter than this needs its outer slots too for the first fill."""
_FULL_SHARE = 0.35
_MOST_POWER_PELLETS = 3
_POWER_TRIES = 20
_POWER_CLEARANCE = 5.0


class Kind(StrEnum):
    PELLET = auto()
    FRUIT = auto()
    POWER = auto()


RADIUS = {Kind.PELLET: 0.25, Kind.FRUIT: 0.375, Kind.POWER: 0.375}


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    kind: Kind
    slot: Slot
    x: float
    y: float
    appears_at: int
    edible_at: int


class Items:
    """At most one in each slot, counting those about to appear."""

    def __init__(self, field: Field, random: Random) -> None:
        self.by_slot: dict[Slot, Item] = {}
        self._field = field
        self._random = random
        self._around = _around(field)
        self._full = _FULL_SHARE * field.width * field.height

    def fill(self, tick: int) -> None:
        for column in _first_fill_range(self._field.width):
            for row in _first_fill_range(self._field.height):
                if self._random.random() < 0.4:
                    kind = Kind.FRUIT if self._random.random() < 0.05 else Kind.PELLET
                    self._put(kind, (column, row), tick + self._delay(0, 1.75), _RIPENING)

    def refill(self, tick: int) -> None:
        if len(self.by_slot) >= self._full / 2:
            return
        empty = [slot for slot in _inner_slots(self._field) if slot not in self.by_slot]
        for _ in range(int(0.2 * self._full)):
            index = int(self._random.random() * len(empty))
            if self._random.random() < 0.5:
                kind = Kind.FRUIT if self._random.random() < 0.15 else Kind.PELLET
                self._put(kind, empty.pop(index), tick + self._delay(0, 0.25), ripening=0)

    def place_power(self, tick: int, players: Sequence[Vector]) -> bool:
        """Top the field up with power pellets, clear of the players. False if none was placed."""
        wanted = _MOST_POWER_PELLETS - len(self._power_slots())
        inner = _inner_slots(self._field)
        placed = 0
        for _ in range(_POWER_TRIES):
            if placed == wanted:
                break
            slot = inner[int(self._random.random() * len(inner))]
            centre = (slot[0] + 0.5, slot[1] + 0.5)
            if slot in self.by_slot or any(
                squared_distance(centre, player) < _POWER_CLEARANCE**2 for player in players
            ):
                continue
            tick += self._delay(0.35, 0.85) if placed else 0
            self._put(Kind.POWER, slot, tick + self._delay(0, 0.05), _RIPENING)
            placed += 1
        return placed > 0

    def remove_power(self) -> None:
        for slot in self._power_slots():
            del self.by_slot[slot]

    def take_within_reach(self, x: float, y: float, tick: int) -> Iterator[Item]:
        """Remove and yield what a player here eats."""
        for item in filter(None, map(self.by_slot.get, self._around[int(x), int(y)])):
            if item.edible_at <= tick:
                across, down = self._field.offset(item.x - x, item.y - y)
                reach = PLAYER_RADIUS + RADIUS[item.kind]
                if across * across + down * down < reach * reach:
                    yield self.by_slot.pop(item.slot)

    def _power_slots(self) -> list[Slot]:
        return [slot for slot, item in self.by_slot.items() if item.kind is Kind.POWER]

    def _delay(self, shortest_s: float, longest_s: float) -> int:
        return ticks(self._random.uniform(shortest_s, longest_s))

    def _put(self, kind: Kind, slot: Slot, appears_at: int, ripening: int) -> None:
        self.by_slot[slot] = Item(kind, slot, slot[0] + 0.5, slot[1] + 0.5, appears_at, appears_at + ripening)


def _first_fill_range(length: int) -> range:
    return range(length) if length < _ROOMY_AXIS else range(1, length - 1)


@cache
def _inner_slots(field: Field) -> list[Slot]:
    return [(column, row) for column in range(1, field.width - 1) for row in range(1, field.height - 1)]


@cache
def _around(field: Field) -> dict[Slot, list[Slot]]:
    """No other slot's middle is within 1.5 of any point in a slot, so nothing else is in reach.

    Rounding can put a player exactly on the far edge, so that has slots too.
    """
    width, height = field
    return {
        (column, row): [((column + x) % width, (row + y) % height) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        for column in range(width + 1)
        for row in range(height + 1)
    }
