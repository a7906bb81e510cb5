"""Fills glyphs' outlines with pixels. It needs no GPU."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import uharfbuzz
from numpy.typing import NDArray

from cabinet.graphics.fonts import FINE_EM
from cabinet.graphics.shaping import Placed, shaped


class Raster(NamedTuple):
    coverage: NDArray[np.uint8]
    left: int
    top: int


def filled(glyphs: Iterable[Placed], em_pixels: float) -> Raster:
    """Cropped to the ink, of which there may be none."""
    draw, scale = uharfbuzz.RasterDraw(), em_pixels / FINE_EM
    for font, glyph, x, y in glyphs:
        draw.transform = (scale, 0, 0, -scale, x * em_pixels, y * em_pixels)
        draw.draw_glyph(font.shaper, glyph)
    image = draw.render()
    box = image.extents
    rows = np.frombuffer(image.buffer or b"", np.uint8).reshape(box.height, box.stride)
    return Raster(rows[:, : box.width], box.x_origin, box.y_origin)


def line_mask(text: str, em_pixels: float) -> NDArray[np.uint8]:
    """One line as rows of coverage, cropped to its ink, for a picture that is made without the canvas."""
    coverage = filled(shaped(text).glyphs, em_pixels).coverage
    return coverage.copy() if coverage.size else np.zeros((1, 1), np.uint8)
