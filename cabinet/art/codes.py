"""QR codes on white cards."""

import math
from functools import lru_cache

import numpy as np
import segno
from numpy.typing import NDArray

from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import SHORT_SIDE, Area
from cabinet.graphics.textures import Crop

_QUIET_MODULES = 3


def draw_code(canvas: Canvas, slot: str, text: str, area: Area) -> None:
    """The card is a part of the picture, so that codes drawn in a row share a draw call."""
    rgba, card, crop = _placed(text, area.square(), SHORT_SIDE / min(canvas.pixels))
    canvas.picture(slot, rgba, card, crop=crop, radius=card.width * 0.06, smooth=False)


@lru_cache(maxsize=8)
def _placed(text: str, card: Area, pixel: float) -> tuple[NDArray[np.uint8], Area, Crop]:
    # Trying all eight masks would cost several frames.
    dark = np.array(segno.make_qr(text, error="l", mask=2, encoding="utf-8").matrix, bool)
    # Whole pixels to a module, and on the pixel grid, or a small screen's code would not scan.
    module = pixel * max(1, int(card.width / pixel / (len(dark) + 2 * _QUIET_MODULES) + 0.3))
    side = module * len(dark)
    x, y = (round((centre - side / 2) / pixel) * pixel + side / 2 for centre in (card.x, card.y))
    width = max(card.width, side + 2 * module)
    padded = np.pad(dark, math.ceil((width - side) / 2 / module))
    half = width / module / len(padded) / 2
    rgba = np.where(padded[..., None], np.array((0, 0, 0, 255), np.uint8), np.uint8(255))
    return rgba, Area(x, y, width, width), (0.5 - half, 0.5 - half, 0.5 + half, 0.5 + half)
