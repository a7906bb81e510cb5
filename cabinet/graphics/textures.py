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
        self._wanted: dict[str, tuple[Pixels, Hashable, float, float]] = {}
        self._held: dict[str, tuple[Hashable, float, float]] = {}
        """By slot, the version in its texture, and the top and bottom of the part that was uploaded."""
        self._grown: dict[zengl.Image | None, tuple[int, int, int, int]] = {}

    def write(self, slot: str, pixels: Pixels) -> None:
        """Fill a slot's one texture now. If the last frame drew from it, a Pi waits for that frame.

        `pixels` are rows of RGBA, or of single values.
        """
        self._ring(slot, pixels, 1)[0].write(np.ascontiguousarray(pixels))

    def stream(
        self, slot: str, pixels: Pixels, version: Hashable, top: float = 0.0, bottom: float = 1.0
    ) -> None:
        """Say that this frame draws some pixels, between two shares of their height. `version` names them.

        The slot has two textures. `upload` writes the one that the last frame left alone, so it never waits.
        """
        if known := self._wanted.get(slot):
            top, bottom = min(top, known[2]), max(bottom, known[3])
        self._wanted[slot] = (pixels, version, top, bottom)

    def grow(self, slot: str, pixels: Pixels, progress: tuple[int, int, int, int]) -> None:
        """Send what is new in pixels that fill from the top, as `Atlas.progress` tells it.

        As with `stream`, two textures take turns.
        """
        if self._grown.get(self.images.get(slot)) != progress:
            image, (height, width) = self._next_in_turn(slot, pixels), pixels.shape
            start, _, _, fresh_starts = self._grown.get(image, (0, 0, 0, 0))
            start, end = (start, progress[1] + 1) if fresh_starts == progress[3] else (0, height)
            rows = pixels[start:end]
            image.write(rows, (width, len(rows)), (0, start))
            self._grown[image] = progress

    def upload(self) -> None:
        """Send what this frame draws and the GPU lacks."""
        for slot, (pixels, version, top, bottom) in self._wanted.items():
            held = self._held.get(slot)
            if not (held and held[0] == version and held[1] <= max(top, 0) and min(bottom, 1) <= held[2]):
                image = self._next_in_turn(slot, pixels)
                height, width = pixels.shape[:2]
                # With the row on either side that smoothing reads. What is off the picture shows its edge.
                start = min(max(int(top * height) - 1, 0), height - 1)
                rows = np.ascontiguousarray(pixels[start : max(int(bottom * height) + 2, start + 1)])
                image.write(rows, (width, len(rows)), (0, start))
                self._held[slot] = (version, top, bottom)
        self._wanted.clear()

    def is_new(self, slot: str, source: Pixels) -> bool:
        """True the first time that an array is meant for a slot, and again after another or a wipe."""
        new, self._shown[slot] = self._shown.get(slot) is not source, source
        return new

    def holds(self, slot: str, source: Pixels) -> bool:
        return self._shown.get(slot) is source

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
        self.stream(SHEET, self._sheet, self._revisions[SHEET], top, part[3])
        return SHEET, part

    def borrow(self, slot: str, image: zengl.Image) -> None:
        self.images[slot], self.rings[slot] = image, (image,)

    def wipe(self, slot: str) -> None:
        """Forget a picture, here and in every texture that has held it."""
        was_shown = self._shown.pop(slot, None) is not None
        if wanted := self._wanted.get(slot):
            # This frame may have drawn from it already, and must find a texture.
            self._wanted[slot] = (np.zeros_like(wanted[0]), object(), 0.0, 1.0)
        self._held.pop(slot, None)
        for image in self.rings.get(slot, ()):
            image.write(bytes(image.size[0] * image.size[1] * 4))
        if was_shown and (corner := self._cells.get(slot)):
            self._in_cell(corner)[:] = 0
            for image in self.rings.get(SHEET, ()):
                image.write(bytes(_CELL * _CELL * 4), (_CELL, _CELL), corner)

    def wipe_all_shown(self) -> None:
        for slot in list(self._shown):
            self.wipe(slot)

    def forget(self) -> None:
        for known in (
            self._shown,
            self._cells,
            self._wanted,
            self._held,
            self._grown,
            self.images,
            self.rings,
        ):
            known.clear()
        self._sheet[:] = 0

    def _next_in_turn(self, slot: str, pixels: Pixels) -> zengl.Image:
        first, second = self._ring(slot, pixels, 2)
        self.images[slot] = second if self.images[slot] is first else first
        return self.images[slot]

    def _ring(self, slot: str, pixels: Pixels, count: int) -> tuple[zengl.Image, ...]:
        size, ring = (pixels.shape[1], pixels.shape[0]), self.rings.get(slot, ())
        if ring and ring[0].size == size:
            return ring
        for image in ring:
            self._gl.release(image)
        self.rings[slot] = tuple(
            self._gl.image(size, "rgba8unorm" if pixels.ndim == 3 else "r8unorm") for _ in range(count)
        )
        self.images[slot] = self.rings[slot][0]
        return self.rings[slot]

    def _cell(self, slot: str) -> tuple[int, int] | None:
        if slot not in self._cells and len(self._cells) < _CELLS_ACROSS**2:
            row, column = divmod(len(self._cells), _CELLS_ACROSS)
            self._cells[slot] = (column * _CELL, row * _CELL)
        return self._cells.get(slot)

    def _in_cell(self, corner: tuple[int, int]) -> Pixels:
        return self._sheet[corner[1] : corner[1] + _CELL, corner[0] : corner[0] + _CELL]
