"""Named slots of pixels on the GPU. The names are few and fixed, so GPU memory is bounded.

A slot should keep its size, since a new texture needs new pipelines. See `painter.py`.
"""

from collections.abc import Hashable

import numpy as np
import zengl
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Crop = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, as shares of the whole."""

WHOLE: Crop = (0.0, 0.0, 1.0, 1.0)
SHEET = "sheet"
"""One texture with a cell for each small picture, such as a GIF's frame or a QR code of any size."""
_SMALL, _CELLS_ACROSS = 128, 4
_CELL = _SMALL + 2
"""A picture's edge is repeated round it, so that no neighbour blends into it."""
_SHEET_SIDE = _CELL * _CELLS_ACROSS


class Textures:
    def __init__(self, gl: zengl.Context) -> None:
        self._gl = gl
        self.images: dict[str, zengl.Image] = {}
        """By slot, the texture to draw from."""
        self.rings: dict[str, tuple[zengl.Image, ...]] = {}
        """By slot, all the textures that take turns at that."""
        self._shown: dict[str, Pixels] = {}
        self._revisions: dict[str, int] = {}
        self._cells: dict[str, tuple[int, int]] = {}
        """By slot, the corner of its cell on the sheet."""
        self._sheet = np.zeros((_SHEET_SIDE, _SHEET_SIDE, 4), np.uint8)
        self._wanted: dict[str, tuple[Pixels, Hashable, set[Crop]]] = {}
        self._held: dict[str, tuple[Hashable, set[Crop]]] = {}

    def write(self, slot: str, pixels: Pixels) -> None:
        """Fill a slot's one texture now. If the last frame drew from it, a Pi waits for that frame.

        `pixels` are rows of RGBA, or of single values.
        """
        self._make(slot, pixels, 1)
        self.images[slot].write(np.ascontiguousarray(pixels))

    def stream(self, slot: str, pixels: Pixels, version: Hashable, part: Crop = WHOLE) -> None:
        """Say that this frame draws a part of some pixels, whose `version` changes when they do.

        The slot has two textures. `upload` writes the one that the last frame left alone, so it never waits.
        """
        if slot in self._wanted:
            self._wanted[slot] = (pixels, version, self._wanted[slot][2] | {part})
        else:
            self._make(slot, pixels, 2)
            self._wanted[slot] = (pixels, version, {part})

    def upload(self) -> None:
        """Send what this frame draws and the GPU lacks."""
        for slot, (pixels, version, parts) in self._wanted.items():
            held = self._held.get(slot)
            if held and held[0] == version and (WHOLE in held[1] or parts <= held[1]):
                continue
            first, second = self.rings[slot]
            image = self.images[slot] = second if self.images[slot] is first else first
            for part in [WHOLE] if WHOLE in parts else parts:
                _write_part(image, pixels, part)
            self._held[slot] = (version, parts)
        self._wanted.clear()

    def is_new(self, slot: str, source: Pixels) -> bool:
        """True the first time that an array is meant for a slot, and again after another or a wipe."""
        new, self._shown[slot] = self._shown.get(slot) is not source, source
        return new

    def show(self, slot: str, rgba: Pixels) -> tuple[str, Crop]:
        """Stream a picture, of which each version is a new array. Returns its texture and its part of it."""
        height, width = rgba.shape[:2]
        corner = self._cell(slot) if max(width, height) <= _SMALL else None
        texture = SHEET if corner else slot
        if self.is_new(slot, rgba):
            self._revisions[texture] = self._revisions.get(texture, 0) + 1
            if corner:
                self._in_cell(corner)[: height + 2, : width + 2] = np.pad(
                    rgba, ((1, 1), (1, 1), (0, 0)), "edge"
                )
        if corner is None:
            self.stream(slot, rgba, self._revisions[slot])
            return slot, WHOLE
        left, top = (corner[0] + 1) / _SHEET_SIDE, (corner[1] + 1) / _SHEET_SIDE
        part = (left, top, left + width / _SHEET_SIDE, top + height / _SHEET_SIDE)
        self.stream(SHEET, self._sheet, self._revisions[SHEET], part)
        return SHEET, part

    def borrow(self, slot: str, image: zengl.Image) -> None:
        self.images[slot], self.rings[slot] = image, (image,)

    def wipe(self, slot: str) -> None:
        """Forget a picture, here and in every texture that has held it."""
        was_shown = self._shown.pop(slot, None) is not None
        self._wanted.pop(slot, None)
        self._held.pop(slot, None)
        for image in self.rings.get(slot, ()):
            image.write(bytes(image.size[0] * image.size[1] * 4))
        if was_shown and (corner := self._cells.get(slot)):
            self._in_cell(corner)[:] = 0
            for image in self.rings[SHEET]:
                image.write(bytes(_CELL * _CELL * 4), (_CELL, _CELL), corner)

    def wipe_all_shown(self) -> None:
        for slot in list(self._shown):
            self.wipe(slot)

    def forget(self) -> None:
        for known in (self._shown, self._cells, self._wanted, self._held, self.images, self.rings):
            known.clear()
        self._sheet[:] = 0

    def _make(self, slot: str, pixels: Pixels, count: int) -> None:
        size, ring = (pixels.shape[1], pixels.shape[0]), self.rings.get(slot, ())
        if ring and ring[0].size == size:
            return
        for image in ring:
            self._gl.release(image)
        self.rings[slot] = tuple(
            self._gl.image(size, "rgba8unorm" if pixels.ndim == 3 else "r8unorm") for _ in range(count)
        )
        self.images[slot] = self.rings[slot][0]
        self._held.pop(slot, None)

    def _cell(self, slot: str) -> tuple[int, int] | None:
        if slot not in self._cells and len(self._cells) < _CELLS_ACROSS**2:
            row, column = divmod(len(self._cells), _CELLS_ACROSS)
            self._cells[slot] = (column * _CELL, row * _CELL)
        return self._cells.get(slot)

    def _in_cell(self, corner: tuple[int, int]) -> Pixels:
        return self._sheet[corner[1] : corner[1] + _CELL, corner[0] : corner[0] + _CELL]


def _write_part(image: zengl.Image, pixels: Pixels, part: Crop) -> None:
    """With the texel round it that smoothing reads. A part that is off the picture shows its edge."""
    height, width = pixels.shape[:2]
    left, right = _span(part[0], part[2], width)
    top, bottom = _span(part[1], part[3], height)
    image.write(
        np.ascontiguousarray(pixels[top:bottom, left:right]), (right - left, bottom - top), (left, top)
    )


def _span(start: float, end: float, length: int) -> tuple[int, int]:
    low, high = round(min(start, end) * length) - 1, round(max(start, end) * length) + 1
    return min(max(low, 0), length - 1), max(min(high, length), 1)
