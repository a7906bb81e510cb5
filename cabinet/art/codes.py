"""QR codes on white cards."""

from functools import lru_cache

import numpy as np
import segno
from numpy.typing import NDArray

from cabinet.graphics import shapes
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import SHORT_SIDE, WHITE, Area

_QUIET_MODULES = 3


def draw_code(canvas: Canvas, slot: str, text: str, area: Area) -> None:
    card = area.square()
    modules = _modules(text)
    pixel = SHORT_SIDE / min(canvas.pixels)
    # Whole pixels to a module, and on the pixel grid, or a small screen's code would not scan.
    pixels_a_module = max(1, int(card.width / pixel / (len(modules) + 2 * _QUIET_MODULES) + 0.3))
    side = pixels_a_module * len(modules) * pixel
    x, y = (round((centre - side / 2) / pixel) * pixel + side / 2 for centre in (card.x, card.y))
    canvas.add(shapes.box(card, WHITE, card.width * 0.06))
    canvas.picture(slot, modules, Area(x, y, side, side), smooth=False)


@lru_cache(maxsize=8)
def _modules(text: str) -> NDArray[np.uint8]:
    # Trying all eight masks would cost several frames.
    dark = np.array(segno.make_qr(text, error="l", mask=2, encoding="utf-8").matrix, bool)
    return np.where(dark[..., None], np.array((0, 0, 0, 255), np.uint8), np.uint8(255))
