"""Exposure that follows the faces, and not a window behind them.

libcamera cannot be told where to meter, so we measure the faces and correct its exposure value.
"""

from collections.abc import Sequence
from statistics import median

from cabinet.play.faces import Face
from cabinet.vision.frames import Pixels

WELL_LIT = (70, 180)
"""Wide, so that dark and pale skin are both left as they are."""
STEP_STOPS = 0.25
MOST_STOPS = 2.5
STEP_S = 0.4
"""The camera needs several frames to act on a step."""
HOLD_S = 20.0
"""The next visitor will probably stand in the same light."""


class FaceExposure:
    def __init__(self) -> None:
        self.stops = 0.0
        self._stepped_at = self._seen_at = float("-inf")

    def update(self, rgba: Pixels, faces: Sequence[Face], now: float) -> bool:
        """True if `stops` has changed."""
        if now - self._stepped_at < STEP_S:
            return False
        self._stepped_at = now
        before = self.stops
        if metered := [face for face in faces if face.may_play] or faces:
            self._seen_at = now
            level = median(_brightness(rgba, face) for face in metered)
            step = (level < WELL_LIT[0]) - (level > WELL_LIT[1])
        else:
            step = (before < 0) - (before > 0) if now - self._seen_at > HOLD_S else 0
        self.stops = max(-MOST_STOPS, min(MOST_STOPS, before + step * STEP_STOPS))
        return self.stops != before


def _brightness(rgba: Pixels, face: Face) -> float:
    height, width = rgba.shape[:2]
    x = min(max(round((1 - face.centre[0]) * width), 0), width - 1)
    y = min(max(round(face.centre[1] * height), 0), height - 1)
    reach = round(face.size[1] * height / 4)
    return float(
        rgba[max(y - reach, 0) : y + reach + 1 : 2, max(x - reach, 0) : x + reach + 1 : 2, :3].mean()
    )
