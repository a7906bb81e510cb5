"""Named slots of pixels on the GPU. The names are few and fixed, so GPU memory is bounded.

A slot should keep its size, since a new texture needs new pipelines. See `painter.py`.
"""

import numpy as np
import zengl
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Crop = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, as shares of the whole."""

WHOLE: Crop = (0.0, 0.0, 1.0, 1.0)
BLANK = np.zeros((1, 1, 4), np.uint8)
SHEET = "sheet"
"""One texture with a cell for each small picture, such as a GIF's frame or a QR code of any size."""
_CELL, _CELLS_ACROSS = 128, 4
_SHEET_SIDE = _CELL * _CELLS_ACROSS


class Textures:
    def __init__(self, gl: zengl.Context) -> None:
        self._gl = gl
        self._shown: dict[str, Pixels] = {}
        self._cells: dict[str, tuple[int, int]] = {}
        """By slot, the corner of its cell on the sheet."""
        self.images: dict[str, zengl.Image] = {}
        self.write(SHEET, np.zeros((_SHEET_SIDE, _SHEET_SIDE, 4), np.uint8))

    def write(self, slot: str, pixels: Pixels) -> None:
        """`pixels` are rows of RGBA, or of single values."""
        size = (pixels.shape[1], pixels.shape[0])
        image = self.images.get(slot)
        if image is None or image.size != size:
            if image:
                self._gl.release(image)
            image = self.images[slot] = self._gl.image(size, "rgba8unorm" if pixels.ndim == 3 else "r8unorm")
        image.write(np.ascontiguousarray(pixels))

    def is_new(self, slot: str, source: Pixels) -> bool:
        """True the first time that an array is meant for a slot, and again after another or a wipe."""
        new, self._shown[slot] = self._shown.get(slot) is not source, source
        return new

    def show(self, slot: str, rgba: Pixels) -> tuple[str, Crop]:
        """Upload a picture, unless it is there already. Returns its texture, and its part of that."""
        height, width = rgba.shape[:2]
        corner = self._cell(slot) if max(width, height) <= _CELL else None
        if corner is None:
            if self.is_new(slot, rgba):
                self.write(slot, rgba)
            return slot, WHOLE
        if self.is_new(slot, rgba):
            self.images[SHEET].write(np.ascontiguousarray(rgba), (width, height), corner)
        left, top = corner[0] / _SHEET_SIDE, corner[1] / _SHEET_SIDE
        return SHEET, (left, top, left + width / _SHEET_SIDE, top + height / _SHEET_SIDE)

    def borrow(self, slot: str, image: zengl.Image) -> None:
        self.images[slot] = image

    def wipe(self, slot: str) -> None:
        """Forget a picture, here and on the GPU."""
        self._shown.pop(slot, None)
        if image := self.images.get(slot):
            image.write(bytes(image.size[0] * image.size[1] * 4))
        if corner := self._cells.get(slot):
            self.images[SHEET].write(bytes(_CELL * _CELL * 4), (_CELL, _CELL), corner)

    def wipe_all_shown(self) -> None:
        for slot in list(self._shown):
            self.wipe(slot)

    def forget(self) -> None:
        for known in (self._shown, self._cells, self.images):
            known.clear()

    def _cell(self, slot: str) -> tuple[int, int] | None:
        if slot not in self._cells and len(self._cells) < _CELLS_ACROSS**2:
            row, column = divmod(len(self._cells), _CELLS_ACROSS)
            self._cells[slot] = (column * _CELL, row * _CELL)
        return self._cells.get(slot)
