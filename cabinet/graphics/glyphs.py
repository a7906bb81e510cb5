"""The font's letters as distance fields in the atlas, so that text is sharp at any size."""

from dataclasses import dataclass

import font_fredoka_one
import numpy as np
import pygame.font
import pygame.surfarray
from numpy.typing import NDArray

from cabinet.graphics.atlas import ATLAS, encoded

EM = 56
"""Texels to the em."""
SPREAD = 9
"""The distance, in texels, that the field reaches on either side of an edge."""
_OVERSAMPLE = 4


@dataclass(frozen=True, slots=True)
class Glyph:
    """Lengths are in ems. `x` runs from the pen, and `y` from half the height of a capital."""

    advance: float
    x: float = 0.0
    y: float = 0.0
    half_width: float = 0.0
    half_height: float = 0.0
    corners: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)


class Glyphs:
    def __init__(self) -> None:
        pygame.font.init()
        self._font = pygame.font.Font(font_fredoka_one.FredokaOne, EM * _OVERSAMPLE)
        self._middle = self._font.render("H", True, "white").get_bounding_rect().centery
        self._known: dict[str, Glyph] = {}

    def __getitem__(self, letter: str) -> Glyph:
        if letter not in self._known:
            self._known[letter] = self._make(letter)
        return self._known[letter]

    def lacks(self, letter: str) -> bool:
        # For a letter that it does not have, this font gives an empty box.
        metrics = self._font.metrics(letter)[0]
        return letter.isprintable() and not letter.isspace() and not (metrics and any(metrics[:4]))

    def _make(self, letter: str) -> Glyph:
        fine_em = EM * _OVERSAMPLE
        if letter.isspace() or not letter.isprintable():
            return Glyph(self._font.size(" ")[0] / fine_em * 1.15)
        metrics = self._font.metrics(letter)[0]
        if metrics is None or self.lacks(letter):
            return self["?"]
        drawn = self._font.render(letter, True, "white")
        ink = drawn.get_bounding_rect()
        field = _distance_field(pygame.surfarray.array_alpha(drawn.subsurface(ink)).T > 127)
        height, width = field.shape
        corners = ATLAS.add(field)
        if corners is None:
            return self[" "]
        return Glyph(
            advance=metrics[4] / fine_em,
            x=(ink.left + min(metrics[0], 0)) / fine_em + (width / 2 - SPREAD) / EM,
            y=(ink.top - self._middle) / fine_em + (height / 2 - SPREAD) / EM,
            half_width=width / 2 / EM,
            half_height=height / 2 / EM,
            corners=corners,
        )


def _distance_field(ink: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """With a texel for every few pixels of `ink`."""
    margin = SPREAD * _OVERSAMPLE
    padded = np.pad(ink, [(margin, margin + -side % _OVERSAMPLE) for side in ink.shape])
    signed = _distance_to(~padded, margin) - _distance_to(padded, margin)
    signed -= np.sign(signed) / 2
    # Averaging four samples a texel irons out the pixel steps, which large text would magnify.
    smooth = (signed[::2, ::2] + signed[1::2, ::2] + signed[::2, 1::2] + signed[1::2, 1::2]) / 4
    return encoded(smooth, margin)


def _distance_to(target: NDArray[np.bool_], reach: int) -> NDArray[np.float32]:
    """Exact distances up to `reach`, for every second pixel: first down the columns, then along the rows."""
    rows = np.arange(target.shape[0], dtype=np.int16)[:, None]
    above = rows - np.maximum.accumulate(np.where(target, rows, np.int16(-reach)))
    below = np.minimum.accumulate(np.where(target, rows, np.int16(len(rows) + reach))[::-1])[::-1] - rows
    vertical = np.minimum(np.minimum(above, below), reach)[::2] ** 2
    padded = np.ascontiguousarray(np.pad(vertical, [(0, 0), (reach, reach)], constant_values=reach**2).T)
    nearest = padded[reach:-reach:2].copy()
    for shift in range(2 * reach + 1):
        np.minimum(nearest, padded[shift : shift + target.shape[1] : 2] + (shift - reach) ** 2, out=nearest)
    distances: NDArray[np.float32] = np.sqrt(nearest.T, dtype=np.float32)
    return distances
