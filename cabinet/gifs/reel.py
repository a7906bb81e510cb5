"""Remembers the moments before one player's widest mouth."""

import math
from collections import deque
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cabinet.core.faces import Face, Picture
from cabinet.gifs.messages import LEAD_IN, SIDE, Snapshot

_SHORTEST_GAP_S = 0.03
_BROW, _CHIN = 0.05, 0.1
"""How far the face's box is grown upward and downward, in shares of its height."""


class Reel:
    """It holds at most two lead-ins and the widest mouth: under 2 MB, however large the picture."""

    def __init__(self, face_id: int) -> None:
        self.face_id = face_id
        self.best: tuple[Snapshot, ...] = ()
        self._widest = -math.inf
        self._recent: deque[Snapshot] = deque(maxlen=LEAD_IN)
        self._taken_at = -math.inf
        self._picture_number: int | None = None

    def watch(self, now: float, picture: Picture, face: Face) -> bool:
        """Whether it took a snapshot."""
        due = picture.number != self._picture_number and now - self._taken_at >= _SHORTEST_GAP_S
        widest_yet = face.mouth > self._widest
        if not (due or widest_yet) or (snapshot := _snapshot(picture.rgba, face)) is None:
            return False
        if widest_yet:
            lead_in = tuple(self._recent) or (snapshot,)
            self._widest = face.mouth
            self.best = (*lead_in[:1] * (LEAD_IN - len(lead_in)), *lead_in, snapshot)
        if due:
            self._recent.append(snapshot)
            self._taken_at, self._picture_number = now, picture.number
        return True


def _snapshot(rgba: NDArray[np.uint8], face: Face) -> Snapshot | None:
    (x, y), (width, height) = face.centre, face.size
    rows = _span(y - height * (0.5 + _BROW), y + height * (0.5 + _CHIN), rgba.shape[0])
    columns = _span(1 - x - width / 2, 1 - x + width / 2, rgba.shape[1])
    # A pixel moves several times faster as one number than as four.
    box = rgba[rows, columns].view(np.uint32)[..., 0]
    if box.size == 0:
        return None
    if box.shape[0] > SIDE:
        box = box[_spread(box.shape[0])]
    if box.shape[1] > SIDE:
        box = box.take(_spread(box.shape[1]), axis=1)
    return Snapshot((box.shape[1], box.shape[0]), box.tobytes())


def _span(start: float, end: float, pixels: int) -> slice:
    return slice(max(0, round(start * pixels)), max(0, round(end * pixels)))


@cache
def _spread(length: int) -> NDArray[np.intp]:
    return ((np.arange(SIDE) + 0.5) * length / SIDE).astype(np.intp)
