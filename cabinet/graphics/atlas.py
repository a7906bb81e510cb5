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


class Atlas:
    """A field is 128 on its outline, more inside and less outside."""

    def __init__(self) -> None:
        self.pixels = np.zeros((SIDE, SIDE), np.uint8)
        self._pen_x = self._pen_y = self._row_height = 0
        self._stars: dict[StarForm, tuple[float, float, float]] = {}

    @property
    def progress(self) -> tuple[int, int, int]:
        """The rows that will not change again, the rows in use, and how far the rows between are filled."""
        return self._pen_y, self._pen_y + self._row_height, self._pen_x

    @property
    def used(self) -> float:
        return self._pen_y / SIDE

    def add(self, field: NDArray[np.uint8]) -> tuple[float, float, float, float] | None:
        """Returns its corners as shares of the atlas, or None if that is full."""
        height, width = field.shape
        if self._pen_x + width > SIDE:
            self._pen_x, self._pen_y, self._row_height = 0, self._pen_y + self._row_height, 0
        left, top = self._pen_x, self._pen_y
        if top + height > SIDE:
            return None
        self.pixels[top : top + height, left : left + width] = field
        self._pen_x += width
        self._row_height = max(self._row_height, height)
        return (left / SIDE, top / SIDE, (left + width) / SIDE, (top + height) / SIDE)

    def star(self, form: StarForm) -> tuple[float, float, float]:
        """The centre of its cell, and its spread. With no room for another, the star most like it serves."""
        if form not in self._stars:
            corners = self.add(_star_field(*form)) if len(self._stars) < _MOST_STARS else None
            if corners is None:
                return self._stars[min(self._stars, key=lambda known: math.dist(known, form))]
            self._stars[form] = ((corners[0] + corners[2]) / 2, (corners[1] + corners[3]) / 2, form[3])
        return self._stars[form]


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
