"""Places and colours. Lengths are in units: the screen's short side is always 1080 of them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

SHORT_SIDE = 1080.0

Colour = tuple[float, float, float, float]
"""Red, green, blue and opacity, each from 0 to 1."""
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole pixels."""

CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)
WHITE: Colour = (1.0, 1.0, 1.0, 1.0)


def rgb(code: int) -> Colour:
    return ((code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0)


def faded(colour: Colour, opacity: float) -> Colour:
    return (colour[0], colour[1], colour[2], colour[3] * opacity)


def mixed(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue, opacity = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return (red, green, blue, opacity)


class Area(NamedTuple):
    """A rectangle, given by its centre."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    @property
    def short_side(self) -> float:
        return min(self.width, self.height)

    @property
    def tall(self) -> bool:
        return self.height > self.width

    def inset(self, by: float) -> "Area":
        return Area(self.x, self.y, self.width - 2 * by, self.height - 2 * by)

    def scaled(self, factor: float) -> "Area":
        return Area(self.x, self.y, self.width * factor, self.height * factor)

    def moved(self, x: float = 0.0, y: float = 0.0) -> "Area":
        return Area(self.x + x, self.y + y, self.width, self.height)

    def square(self) -> "Area":
        return Area(self.x, self.y, self.short_side, self.short_side)

    def rows(self, *shares: float, gap: float = 0.0) -> list["Area"]:
        """Split from top to bottom, in proportion to `shares`."""
        return [Area(self.x, y, self.width, size) for y, size in _split(self.top, self.height, shares, gap)]

    def columns(self, *shares: float, gap: float = 0.0) -> list["Area"]:
        return [Area(x, self.y, size, self.height) for x, size in _split(self.left, self.width, shares, gap)]

    def overlaps(self, other: "Area") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2
            and abs(self.y - other.y) < (self.height + other.height) / 2
        )


def _split(start: float, length: float, shares: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    unit = (length - gap * (len(shares) - 1)) / sum(shares)
    parts = []
    for share in shares:
        parts.append((start + share * unit / 2, share * unit))
        start += share * unit + gap
    return parts


def uncovered(size: tuple[int, int], holes: Sequence[Box]) -> list[Box]:
    """A rectangle from the origin, less some holes, as rectangles that do not overlap."""
    width, height = size
    edges = sorted({0, height, *(y for hole in holes for y in hole[1::2] if 0 < y < height)})
    parts = []
    for top, bottom in pairwise(edges):
        start = 0
        for left, right in sorted(hole[::2] for hole in holes if hole[1] <= top and bottom <= hole[3]):
            if start < min(left, width):
                parts.append((start, top, min(left, width), bottom))
            start = max(start, right)
        if start < width:
            parts.append((start, top, width, bottom))
    return parts
