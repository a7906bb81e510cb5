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


_Box = NDArray[np.uint32]


class Reel:
    """It holds at most two lead-ins and the widest mouth: under 6 MB, however large the picture."""

    def __init__(self, face_id: int) -> None:
        self.face_id = face_id
        self._best: tuple[_Box, ...] = ()
        self._widest = -math.inf
        self._recent: deque[_Box] = deque(maxlen=LEAD_IN)
        self._taken_at = -math.inf
        self._picture_number: int | None = None

    @property
    def best(self) -> tuple[Snapshot, ...]:
        return tuple(Snapshot((box.shape[1], box.shape[0]), box.tobytes()) for box in self._best)

    def watch(self, now: float, picture: Picture, face: Face) -> bool:
        """Whether it took a snapshot."""
        due = picture.number != self._picture_number and now - self._taken_at >= _SHORTEST_GAP_S
        widest_yet = face.mouth > self._widest
        if not (due or widest_yet) or not (snapshot := _cut_out(picture.rgba, face)).size:
            return False
        if widest_yet:
            lead_in = tuple(self._recent) or (snapshot,)
            self._widest = face.mouth
            self._best = (*lead_in[:1] * (LEAD_IN - len(lead_in)), *lead_in, snapshot)
        if due:
            self._recent.append(snapshot)
            self._taken_at, self._picture_number = now, picture.number
        return True


def _cut_out(rgba: NDArray[np.uint8], face: Face) -> _Box:
    (x, y), (width, height) = face.centre, face.size
    rows, columns = rgba.shape[:2]
    top, bottom = int((y - height * (0.5 + _BROW)) * rows), int((y + height * (0.5 + _CHIN)) * rows)
    left, right = int((1 - x - width / 2) * columns), int((1 - x + width / 2) * columns)
    # A pixel moves several times faster as one number than as four.
    return rgba.view(np.uint32)[_thinned(top, bottom), _thinned(left, right), 0].copy()


def _thinned(start: int, end: int) -> slice:
    """Whole steps are quick to copy. They leave from 7/8 to 7/4 of `SIDE`, unless there was less."""
    return slice(max(0, start), max(0, end), max(1, int((end - start) / SIDE + 0.25)))
