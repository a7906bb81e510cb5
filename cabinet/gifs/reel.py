"""Remembers the moments before one player's widest mouth."""

import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from cabinet.core.faces import Face, Picture
from cabinet.gifs.messages import LEAD_IN, SIDE, Snapshot

_SHORTEST_GAP_S = 0.03
_BROW, _CHIN = 0.05, 0.1
"""How far the face's box is grown upward and downward, in shares of its height."""
_SLOTS = 2 * LEAD_IN + 2
"""The best lead-in and its widest mouth, the latest lead-in, and the next snapshot."""
_ALL_SLOTS = frozenset(range(_SLOTS))
_LONGEST_SIDE = SIDE * 7 // 4

Film = NDArray[np.uint32]
"""A row for each snapshot. A pixel moves several times faster as one number than as four."""


def blank_film() -> Film:
    """Under 6 MB, and written to now: the first write to a page costs several times as much as the rest."""
    return np.full((_SLOTS, _LONGEST_SIDE**2), 0, np.uint32)


class Reel:
    def __init__(self, face_id: int, film: Film) -> None:
        self.face_id = face_id
        self._film = film
        self._boxes: dict[int, NDArray[np.uint32]] = {}
        """By slot, which is what `_best` and `_recent` hold."""
        self._best: tuple[int, ...] = ()
        self._widest = -math.inf
        self._recent: deque[int] = deque(maxlen=LEAD_IN)
        self._taken_at = -math.inf
        self._picture_number: int | None = None

    @property
    def best(self) -> tuple[Snapshot, ...]:
        boxes = (self._boxes[slot] for slot in self._best)
        return tuple(Snapshot((box.shape[1], box.shape[0]), box.tobytes()) for box in boxes)

    def watch(self, now: float, picture: Picture, face: Face) -> bool:
        """Whether it took a snapshot."""
        due = picture.number != self._picture_number and now - self._taken_at >= _SHORTEST_GAP_S
        widest_yet = face.mouth > self._widest
        if not (due or widest_yet) or not (seen := _cut_out(picture.rgba, face)).size:
            return False
        slot = min(_ALL_SLOTS.difference(self._best, self._recent))
        box = self._boxes[slot] = self._film[slot, : seen.size].reshape(seen.shape)
        box[...] = seen
        if widest_yet:
            lead_in = tuple(self._recent) or (slot,)
            self._widest = face.mouth
            self._best = (*lead_in[:1] * (LEAD_IN - len(lead_in)), *lead_in, slot)
        if due:
            self._recent.append(slot)
            self._taken_at, self._picture_number = now, picture.number
        return True

    def wipe(self) -> None:
        """The film outlives the reel, and the face must not."""
        self._film.fill(0)


def _cut_out(rgba: NDArray[np.uint8], face: Face) -> NDArray[np.uint32]:
    (x, y), (width, height) = face.centre, face.size
    rows, columns = rgba.shape[:2]
    top, bottom = int((y - height * (0.5 + _BROW)) * rows), int((y + height * (0.5 + _CHIN)) * rows)
    left, right = int((1 - x - width / 2) * columns), int((1 - x + width / 2) * columns)
    return rgba.view(np.uint32)[_thinned(top, bottom), _thinned(left, right), 0]


def _thinned(start: int, end: int) -> slice:
    """Whole steps are quick to copy. They leave from 7/8 to 7/4 of `SIDE`, unless there was less."""
    return slice(max(0, start), max(0, end), max(1, int((end - start) / SIDE + 0.25)))
