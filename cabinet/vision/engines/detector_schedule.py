"""Decides when and where the detector runs. It costs as much as two faces, and mostly finds nobody new."""

from collections.abc import Sequence

import cv2
import numpy as np

from cabinet.vision.engines.crops import Square
from cabinet.vision.frames import Pixels

CHANGE_CHECK_S = 0.25
"""How often the picture is checked for a change, which sets off a tour of it."""
BUSY_CHECK_S = 0.5
"""Likewise once it has changed several times running, as it does all day in a busy hall."""
_BUSY_AFTER = 4
ROUND_S = 1.0
"""The time between looks when nothing changes, in case a look missed somebody who keeps still."""
LOST_S = 1.0
"""How long the place of a lost face is watched closely."""
LOST_LOOK_S = 0.1
_CELLS = 32
_CHANGE = 10
_CHANGE_IN_THE_DARK = 4
_CHANGE_SHARE = 0.08
_CHANGE_OF_NOISE = 1.6


class DetectorSchedule:
    def __init__(self) -> None:
        self._checked_at = self._scanned_at = float("-inf")
        self._scans = 0
        self._owed = 0
        """Looks still to be taken because of a change."""
        self._changes = 0
        self._before: Pixels | None = None
        self._lost: list[tuple[Square, float]] = []
        self._lost_looked_at = float("-inf")

    def lost(self, crop: Square, now: float) -> None:
        self._lost.append((crop, now))
        self._lost_looked_at = float("-inf")

    def window(self, rgba: Pixels, followed: Sequence[Square], noise: float, now: float) -> Square | None:
        """Where to run the detector on this frame, if anywhere."""
        windows = _windows(*rgba.shape[1::-1])
        self._lost = [
            (crop, at)
            for crop, at in self._lost
            if now - at < LOST_S and all(crop.apart(other) > 0.3 for other in followed)
        ]
        if self._lost and now - self._lost_looked_at >= LOST_LOOK_S:
            self._lost_looked_at = now
            self._lost.append(self._lost.pop(0))
            crop = self._lost[-1][0]
            return Square(crop.x, crop.y, 3 * crop.side)
        wait_s = CHANGE_CHECK_S if self._changes < _BUSY_AFTER else BUSY_CHECK_S
        if not self._owed and now - self._checked_at >= wait_s:
            self._checked_at = now
            self._changes = self._changes + 1 if self._has_changed(rgba, followed, noise) else 0
            self._owed = len(windows) if self._changes else 0
        if self._owed:
            self._owed -= 1
        elif now - self._scanned_at < ROUND_S:
            return None
        self._scanned_at = now
        self._scans += 1
        return windows[(self._scans - 1) % len(windows)]

    def _has_changed(self, rgba: Pixels, followed: Sequence[Square], noise: float) -> bool:
        """Whether the picture has changed, away from the faces that we have, since it last did."""
        height, width = rgba.shape[:2]
        sampled = cv2.resize(rgba, (4 * _CELLS, 4 * _CELLS), interpolation=cv2.INTER_NEAREST)
        cells = np.asarray(
            cv2.resize(sampled[..., 1], (_CELLS, _CELLS), interpolation=cv2.INTER_AREA), np.uint8
        )
        if self._before is not None:
            least = max(
                _CHANGE_IN_THE_DARK, min(_CHANGE, _CHANGE_SHARE * cells.mean()), _CHANGE_OF_NOISE * noise
            )
            changed = cv2.absdiff(cells, self._before) > least
            for crop in followed:
                # A head and its shoulders.
                left, right = (int((crop.x + k * crop.side) * _CELLS / width) for k in (-0.75, 0.75))
                top = int((crop.y - 0.8 * crop.side) * _CELLS / height)
                bottom = int((crop.y + 1.5 * crop.side) * _CELLS / height)
                changed[max(0, top) : max(0, bottom + 1), max(0, left) : max(0, right + 1)] = False
            if not changed.any():
                return False
        self._before = cells
        return True


def _windows(width: int, height: int) -> list[Square]:
    """The whole picture, then its two ends, in which a far face is large enough for the detector."""
    long, short = max(width, height), min(width, height)
    whole = Square(width / 2, height / 2, long)
    if long < 1.2 * short:
        return [whole]
    side = max(short, 0.56 * long)
    return [whole, Square(side / 2, side / 2, side), Square(width - side / 2, height - side / 2, side)]
