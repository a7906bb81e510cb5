"""Camera frames, shared between the vision process and the game in memory that has no name on disk.

Frame n goes into slot n % SLOTS, and the slot's stamp says which frame it holds. Nobody takes a lock, so a
writer that is killed cannot block the reader.
"""

import mmap
import os
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cabinet.core.faces import Picture

Pixels = NDArray[np.uint8]

SLOTS = 3
"""One being drawn, one that is newer, and one being written."""
MOST_PIXELS = 1920 * 1080
_SLOT_BYTES = MOST_PIXELS * 4
_SIZE = mmap.PAGESIZE + SLOTS * _SLOT_BYTES
_BEING_WRITTEN = -1


class FrameNote(NamedTuple):
    """Tells the reader what was written."""

    number: int
    width: int
    height: int
    captured_at: float


class SharedFrames:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._memory = mmap.mmap(descriptor, _SIZE)
        self._stamps = memoryview(self._memory)[: 8 * SLOTS].cast("q")
        self._views: dict[int, Pixels] = {}
        """By slot. The game reads one in every frame, and making it anew would be most of that work."""

    @classmethod
    def create(cls) -> "SharedFrames":
        """Only the pages that get written take up memory."""
        descriptor = os.memfd_create("facecade-frames")
        os.ftruncate(descriptor, _SIZE)
        return cls(descriptor)

    def begin(self, note: FrameNote) -> Pixels:
        """The RGBA pixels to write the frame into, before calling `publish`."""
        self._stamps[note.number % SLOTS] = _BEING_WRITTEN
        return self._pixels(note)

    def publish(self, note: FrameNote) -> None:
        self._stamps[note.number % SLOTS] = note.number

    def next_number(self) -> int:
        """Numbers carry on from one writer to the next."""
        return max(self._stamps) + 1

    def read(self, note: FrameNote) -> Picture | None:
        """None if the slot has been taken for a newer frame."""
        if self._stamps[note.number % SLOTS] != note.number:
            return None
        return Picture(note.number, self._pixels(note), note.captured_at)

    def close(self) -> None:
        # The mapping goes with the last picture that views it.
        self._views.clear()
        os.close(self.descriptor)

    def _pixels(self, note: FrameNote) -> Pixels:
        slot, shape = note.number % SLOTS, (note.height, note.width, 4)
        if slot not in self._views or self._views[slot].shape != shape:
            self._views[slot] = np.ndarray(shape, np.uint8, self._memory, mmap.PAGESIZE + slot * _SLOT_BYTES)
        return self._views[slot]
