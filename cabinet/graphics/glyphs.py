"""Glyphs as distance fields in the atlas, so that text is sharp at any size."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cabinet.graphics.atlas import ATLAS, Corners, encoded
from cabinet.graphics.fonts import FINE_EM, Font, empty_caches
from cabinet.graphics.rasters import filled
from cabinet.graphics.shaping import Placed, shaped

SPREAD = 9 / 56
"""The distance, in ems, that a field reaches on either side of an edge."""
_OVERSAMPLE = 4
_CROWDED = 0.75
"""Past this share of the atlas, new glyphs take half the texels each way, so that four times as many fit."""
_MOST_MADE_AHEAD = 0.85
"""Or a language with more letters than the atlas holds would fill and empty it without end."""
_NEARLY_FULL, _FULL = 0.9, 0.96
_WORTH_FREEING = 100
"""In glyphs."""
_LARGEST_EMS = 4


class Cell(NamedTuple):
    """In ems. `x` and `y` run from the glyph's origin to the cell's centre."""

    x: float
    y: float
    half_width: float
    half_height: float
    corners: Corners


_cells: dict[tuple[Font, int], Cell | None] = {}


def cell_of(font: Font, glyph: int, kept: bool = False) -> Cell | None:
    """None if there is nothing to draw. Unless it is `kept`, it lasts only until `make_room` frees it."""
    if (font, glyph) not in _cells:
        _cells[font, glyph] = _make(font, glyph)
    cell = _cells[font, glyph]
    if cell and kept:
        ATLAS.kept.add(cell.corners)
    return cell


def make_room(idle: bool) -> bool:
    """Call it between frames. True if it freed the glyphs of a nearly full atlas.

    Making those on the screen again holds a frame up, so a visit is disturbed only as a last resort.
    """
    if ATLAS.used < (_NEARLY_FULL if idle else _FULL):
        return False
    freed = [key for key, cell in _cells.items() if not (cell and cell.corners in ATLAS.kept)]
    if len(freed) < _WORTH_FREEING:
        return False
    for key in freed:
        del _cells[key]
    ATLAS.start_afresh()
    empty_caches()
    return True


def make_ahead(texts: Iterable[str]) -> Iterator[None]:
    """Each step shapes one text or makes one of its glyphs, which takes a Pi most of a frame."""
    for text in texts:
        yield
        for font, glyph, _, _ in shaped(text).glyphs:
            if (font, glyph) not in _cells and ATLAS.used < _MOST_MADE_AHEAD:
                cell_of(font, glyph)
                yield


def _make(font: Font, glyph: int) -> Cell | None:
    em_pixels = FINE_EM if ATLAS.used < _CROWDED else FINE_EM // 2
    extents = font.shaper.get_glyph_extents(glyph)
    if not extents or max(extents.width, -extents.height) > _LARGEST_EMS * FINE_EM:
        return None
    coverage, left, top = filled([Placed(font, glyph, 0, 0)], em_pixels)
    if not coverage.any():
        return None
    field = _distance_field(coverage > 127, round(SPREAD * em_pixels), font.thickening * em_pixels)
    half_height, half_width = (side * _OVERSAMPLE / em_pixels / 2 for side in field.shape)
    x, y = left / em_pixels - SPREAD + half_width, top / em_pixels - SPREAD + half_height
    corners = ATLAS.add(field)
    return Cell(x, y, half_width, half_height, corners) if corners else None


def _distance_field(ink: NDArray[np.bool_], margin: int, thickening: float) -> NDArray[np.uint8]:
    """With a texel for every few pixels of `ink`."""
    padded = np.pad(ink, [(margin, margin + -(side + 2 * margin) % _OVERSAMPLE) for side in ink.shape])
    reach = margin + 2 * round(thickening)
    signed = _distance_to(~padded, reach) - _distance_to(padded, reach)
    signed += thickening - np.sign(signed) / 2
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
