"""The wrap-around field. Lengths are in slots, from its top left."""

from typing import NamedTuple

from cabinet.kit import Vector

PLAYER_RADIUS = 1.0
_NARROWEST = 5
"""Two players fit side by side, however thin the screen."""

Slot = tuple[int, int]


class Field(NamedTuple):
    width: int
    height: int

    @classmethod
    def for_screen(cls, screen: tuple[int, int], long_side: int) -> "Field":
        short_side = max(_NARROWEST, long_side * min(screen) // max(screen))
        return cls(long_side, short_side) if screen[0] >= screen[1] else cls(short_side, long_side)

    def corner(self, seat: int) -> Vector:
        return (
            self.width - PLAYER_RADIUS if seat % 2 else PLAYER_RADIUS,
            self.height - PLAYER_RADIUS if seat // 2 else PLAYER_RADIUS,
        )

    def offset(self, across: float, down: float) -> Vector:
        """The same displacement, taken the shorter way round."""
        width, height = self
        return ((across + width / 2) % width - width / 2, (down + height / 2) % height - height / 2)

    def copies(self, x: float, y: float, reach: float = PLAYER_RADIUS) -> list[Vector]:
        """Everywhere that a disc shows: once, or on both sides of each edge that it lies across."""
        rows = _both_sides(y, self.height, reach)
        return [(column, row) for column in _both_sides(x, self.width, reach) for row in rows]


def squared_distance(here: Vector, there: Vector) -> float:
    """In a straight line on the screen. It uses no maths library, so every computer gets the same answer."""
    across, down = there[0] - here[0], there[1] - here[1]
    return across * across + down * down


def _both_sides(place: float, length: int, reach: float) -> tuple[float, ...]:
    if place < reach:
        return (place, place + length)
    return (place, place - length) if place > length - reach else (place,)
