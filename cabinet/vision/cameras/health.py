"""Notices a camera that still sends pictures, but useless ones."""

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.frames import Pixels

BLACK = "the camera's picture is black: is its lens covered, or the room dark?"
FROZEN_S = 2.0
BLACK_S = 2.0
REOPEN_BLACK_S = 60.0
"""A sensor that has crashed can send black for ever, and only opening it again cures that."""
_DARKEST_SEEN = 20
_LEAST_LIT_SHARE = 0.005
_SAMPLE_STEP = 24


def sample(bgr: Pixels) -> Pixels:
    return bgr[::_SAMPLE_STEP, ::_SAMPLE_STEP, 1].copy()


def is_black(sampled: Pixels) -> bool:
    return bool(np.count_nonzero(sampled > _DARKEST_SEEN) < _LEAST_LIT_SHARE * sampled.size)


class PictureHealth:
    def __init__(self, live: bool, now: float) -> None:
        self.fault: str | None = None
        self.has_seen = False
        """Cameras start with black pictures, and one that is still frozen starts with a good one."""
        self._live = live
        self._last: Pixels | None = None
        self._lit_at = self._changed_at = now

    def check(self, shot: Shot) -> None:
        """Raises if the camera must be opened again."""
        now, sampled = shot.taken_at, sample(shot.bgr)
        black = is_black(sampled)
        changed = self._last is not None and not np.array_equal(sampled, self._last)
        if not black:
            self._lit_at = now
            self.has_seen |= changed or not self._live
        if black or changed:
            self._changed_at = now
        self._last = sampled
        self.fault = BLACK if now - self._lit_at > BLACK_S else None
        if self._live and now - self._changed_at > FROZEN_S:
            raise CabinetError("the camera's picture has frozen")
        if self._live and now - self._lit_at > REOPEN_BLACK_S:
            raise CabinetError(BLACK)
