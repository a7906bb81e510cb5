"""One texture of distance fields, for the shapes that have no cheap formula: letters and stars."""

import math

import numpy as np
from numpy.typing import NDArray

SIDE = 2048
STAR_CELL = 96
"""In texels."""
STAR_REACH = 1.12
"""Half of that cell, in the star's radii."""
_MOST_STARS = 32
"""The rest of the atlas is kept for letters."""

StarForm = tuple[int, float, float, float]
"""Its points, and in radii its waist, its rounding and how far its field spreads from its edge."""
Corners = tuple[float, float, float, float]
"""The left, top, right and bottom of a cell, as shares of the atlas."""


class Atlas:
    """A field is 128 on its outline, more inside and less outside."""

    def __init__(self) -> None:
        self.pixels = np.zeros((SIDE, SIDE), np.uint8)
        self._pen_x = self._pen_y = self._row_height = 0
        self._stars: dict[StarForm, tuple[float, float, float]] = {}
        self.kept: set[Corners] = set()
        """The cells that outlast `start_afresh`, because packed shapes may point at them for ever."""
        self._fresh_starts = 0
        self._in_the_way: list[tuple[int, ...]] = []
        """Those that have outlasted it, in texels."""

    @property
    def progress(self) -> tuple[int, int, int, int]:
        """The finished rows, the rows in use, how far the rows between are filled, and the fresh starts."""
        return self._pen_y, self._pen_y + self._row_height, self._pen_x, self._fresh_starts

    @property
    def used(self) -> float:
        return self._pen_y / SIDE

    def add(self, field: NDArray[np.uint8]) -> Corners | None:
        """None if the atlas is full."""
        height, width = field.shape
        self._move_to_room(width, height)
        left, top = self._pen_x, self._pen_y
        if top + height > SIDE:
            return None
        self.pixels[top : top + height, left : left + width] = field
        self._pen_x += width
        self._row_height = max(self._row_height, height)
        return (left / SIDE, top / SIDE, (left + width) / SIDE, (top + height) / SIDE)

    def start_afresh(self) -> None:
        """Free every cell that is not `kept`."""
        self._in_the_way = [tuple(round(share * SIDE) for share in corners) for corners in self.kept]
        # What was left between the new cells would blend into their edges.
        old, self.pixels = self.pixels, np.zeros_like(self.pixels)
        for left, top, right, bottom in self._in_the_way:
            self.pixels[top:bottom, left:right] = old[top:bottom, left:right]
        self._pen_x = self._pen_y = self._row_height = 0
        self._fresh_starts += 1

    def star(self, form: StarForm) -> tuple[float, float, float]:
        """The centre of its cell, and its spread. With no room for another, the star most like it serves."""
        if form not in self._stars:
            corners = self.add(_star_field(*form)) if len(self._stars) < _MOST_STARS else None
            if corners is None:
                return self._stars[min(self._stars, key=lambda known: math.dist(known, form))]
            self.kept.add(corners)
            self._stars[form] = ((corners[0] + corners[2]) / 2, (corners[1] + corners[3]) / 2, form[3])
        return self._stars[form]

    def _move_to_room(self, width: int, height: int) -> None:
        while True:
            if self._pen_x + width > SIDE:
                self._pen_x, self._pen_y, self._row_height = 0, self._pen_y + self._row_height, 0
            x, y = self._pen_x, self._pen_y
            ends = [
                right
                for left, top, right, bottom in self._in_the_way
                if top < y + height and y < bottom and left < x + width and x < right
            ]
            if not ends:
                return
            self._pen_x, self._row_height = max(ends), max(self._row_height, height)


ATLAS = Atlas()


def encoded(inside: NDArray[np.floating], spread: float) -> NDArray[np.uint8]:
    field: NDArray[np.uint8] = np.clip(128.5 + inside * 127.5 / spread, 0, 255).astype(np.uint8)
    return field


def _star_field(points: int, waist: float, rounding: float, spread: float) -> NDArray[np.uint8]:
    # Fold the plane into half of one point, then measure to that point's edge. Places are complex numbers.
    across = ((np.arange(STAR_CELL) + 0.5) * 2 / STAR_CELL - 1) * STAR_REACH
    place, half_point = across * 1j - across[:, None], math.pi / points
    bearing = np.abs((np.angle(place) + half_point) % (2 * half_point) - half_point)
    tip = 1 - rounding
    edge = tip * (waist * np.exp(half_point * 1j) - 1)
    on_edge = (np.abs(place) * np.exp(bearing * 1j) - tip) / edge
    apart = np.abs((on_edge - np.clip(on_edge.real, 0, 1)) * edge)
    return encoded(apart * np.sign(on_edge.imag) + rounding, spread)
