"""Camera frames, shared between the vision process and the game in memory that has no name on disk.

Frame n goes into slot n % SLOTS, and the slot's stamp says which frame it holds. Nobody takes a lock, so a
writer that is killed cannot block the reader.
"""

import mmap
import os
from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cabinet.play.command import SEATS
from cabinet.play.faces import CLOSE_UP_BYTES, Picture

Pixels = NDArray[np.uint8]
Filmed = tuple[int | None, ...]
"""Whose close-up is in each seat's place. Places never shift, or a late reader would copy the wrong face."""

MOST_IN_WORK = 3
"""Frames that the tracker holds: two that it is measuring, and one that waits."""
SLOTS = MOST_IN_WORK + 2
"""Those, one being drawn and one that is newer."""
MOST_PIXELS = 1920 * 1080
_CLOSE_UPS_BYTES = SEATS * CLOSE_UP_BYTES
_SLOT_BYTES = _CLOSE_UPS_BYTES + MOST_PIXELS * 4
_SIZE = mmap.PAGESIZE + SLOTS * _SLOT_BYTES
_BEING_WRITTEN = -1
_BLANK = memoryview(bytes(CLOSE_UP_BYTES))


class FrameNote(NamedTuple):
    """Tells the reader what was written."""

    number: int
    width: int
    height: int
    captured_at: float
    filmed: Filmed = ()


class SharedFrames:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._memory = mmap.mmap(descriptor, _SIZE)
        whole = memoryview(self._memory)
        self._stamps = whole[: 8 * SLOTS].cast("q")
        self._views: dict[tuple[int, int, int], Pixels] = {}
        """By slot and size. Making one anew for each picture would be most of the work of reading it."""
        self._close_ups = [
            [whole[_start(slot) + seat * CLOSE_UP_BYTES :][:CLOSE_UP_BYTES] for seat in range(SEATS)]
            for slot in range(SLOTS)
        ]
        self._last_read: tuple[FrameNote, Picture] | None = None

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

    def publish(self, note: FrameNote, filmed: Filmed, close_ups: Mapping[int, memoryview]) -> FrameNote:
        """Returns the note for the reader. Spare places are wiped, so that no face outlives its frame."""
        slot, found = note.number % SLOTS, tuple(face if face in close_ups else None for face in filmed)
        for place, face in zip_longest(self._close_ups[slot], found):
            place[:] = _BLANK if face is None else close_ups[face]
        self._stamps[slot] = note.number
        return note._replace(filmed=found)

    def next_number(self) -> int:
        """Numbers carry on from one writer to the next."""
        return max(self._stamps) + 1

    def read(self, note: FrameNote) -> Picture | None:
        """None if the slot has been taken for a newer frame."""
        slot = note.number % SLOTS
        if self._stamps[slot] != note.number:
            return None
        if self._last_read is None or self._last_read[0] is not note:
            places = zip(note.filmed, self._close_ups[slot], strict=False)
            close_ups = {face: place for face, place in places if face is not None}
            self._last_read = (note, Picture(note.number, self._pixels(note), note.captured_at, close_ups))
        return self._last_read[1]

    def wipe(self) -> None:
        """Forget every picture, and give their memory back."""
        self._memory.madvise(mmap.MADV_REMOVE, _start(0))

    def close(self) -> None:
        # The mapping goes with the last picture that views it.
        self._views, self._close_ups, self._last_read = {}, [], None
        os.close(self.descriptor)

    def _pixels(self, note: FrameNote) -> Pixels:
        slot, height, width = key = (note.number % SLOTS, note.height, note.width)
        if key not in self._views:
            self._views[key] = np.ndarray(
                (height, width, 4), np.uint8, self._memory, _start(slot) + _CLOSE_UPS_BYTES
            )
        return self._views[key]


def _start(slot: int) -> int:
    return mmap.PAGESIZE + slot * _SLOT_BYTES
