"""A bot's weighted choices of what to go for and which way to turn."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from cabinet.games.chomp.rules.items import Item, Kind
from cabinet.games.chomp.rules.player import Player
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.kit import Direction, Vector

T = TypeVar("T")
DIRECTIONS: tuple[Vector, ...] = tuple(direction.value for direction in Direction)
_APPETITE = {Kind.PELLET: 1, Kind.FRUIT: 3, Kind.POWER: 13}
_SHORTLIST = 6
_NEAREST = 0.01


class Chooser:
    """Measures the field from where one player stands."""

    def __init__(self, round_: ChompRound, me: Player, random: Random) -> None:
        self._round = round_
        self._field = round_.field
        self._me = me
        self._random = random
        # At high speeds a bot must not be able to step right over the line.
        self._tolerance = max(0.125, round_.longest_step * 0.55)

    def distance(self, target: Item | Player) -> float:
        """Along both axes, each the shorter way round. It is never 0, as weights divide by it."""
        across, down = self._field.offset(target.x - self._me.x, target.y - self._me.y)
        return max(abs(across) + abs(down), _NEAREST)

    def lined_up(self, target: Item | Player, direction: Vector) -> bool:
        across, down = self._field.offset(target.x - self._me.x, target.y - self._me.y)
        return abs(across if direction[0] else down) <= self._tolerance

    def item(self) -> Item | None:
        # Items lie in the middles of slots, so each column and row is measured once for all of them.
        across, down = _gaps(self._me.x, self._field.width), _gaps(self._me.y, self._field.height)
        tick, power = self._round.tick, Kind.POWER
        weights = {
            item: _APPETITE[item.kind] / (across[column] + down[row] or _NEAREST) ** 3
            for (column, row), item in self._round.items.by_slot.items()
            if item.edible_at <= tick
        }
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        best = ranked[:_SHORTLIST]
        if (pellet := next((item for item in ranked if item.kind is power), None)) and pellet not in best:
            best[-1] = pellet
        return self._draw({item: weights[item] for item in best})

    def prey(self) -> Player | None:
        others = (each for each in self._round.players.values() if each is not self._me and not each.glide)
        return self._draw({other: self.distance(other) ** -3 for other in others})

    def towards(self, item: Item) -> Vector | None:
        """Close the smaller gap first."""
        return min(self._useful(item), key=lambda way: self._travel(item, way), default=None)

    def after(self, prey: Player) -> Vector | None:
        weights = {}
        for way in self._useful(prey):
            length = self._field.width if way[0] else self._field.height
            head_on = prey.direction == (-way[0], -way[1])
            weights[way] = ((length - self._travel(prey, way)) * (1.15 if head_on else 1)) ** 2.5
        return self._draw(weights)

    def away_from(self, hunter: Player) -> Vector | None:
        return self._draw(
            {
                way: (self._travel(hunter, way) * (1.05 if hunter.direction == way else 1)) ** 3
                for way in DIRECTIONS
            }
        )

    def _useful(self, target: Item | Player) -> list[Vector]:
        return [way for way in DIRECTIONS if not self.lined_up(target, way)]

    def _travel(self, target: Item | Player, way: Vector) -> float:
        """How far it is to draw level with the target going this way."""
        if way[0]:
            return (target.x - self._me.x) * way[0] % self._field.width
        return (target.y - self._me.y) * way[1] % self._field.height

    def _draw(self, weights: Mapping[T, float]) -> T | None:
        if not any(weights.values()):
            return None
        return self._random.choices(list(weights), list(weights.values()))[0]


def _gaps(place: float, length: int) -> list[float]:
    """From `place` to the middle of each slot along one axis, the shorter way round."""
    half = length / 2
    return [abs((slot + 0.5 - place + half) % length - half) for slot in range(length)]
