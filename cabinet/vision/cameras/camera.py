"""What every kind of camera offers."""

import math
import time
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from cabinet.vision.frames import MOST_PIXELS, Pixels

# Every picture passes through here. Ours are small, and OpenCV's threads would spin more than they work.
cv2.setNumThreads(0)

_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_OLDEST_STAMP_S = 1.0


def capture_time(stamp: float) -> float:
    """A driver's stamp on a picture, in seconds. One that is not on our clock gives way to the present."""
    now = time.monotonic()
    return stamp if 0 <= now - stamp < _OLDEST_STAMP_S else now


@dataclass(frozen=True, slots=True)
class Shot:
    bgr: Pixels
    taken_at: float
    """Monotonic seconds from a camera, and seconds into the file from `read_video`."""

    def upright(self, rotation: int) -> Pixels:
        """Turned clockwise by `rotation` degrees, and shrunk if it would not fit into a shared slot."""
        pixels = self.bgr
        height, width = pixels.shape[:2]
        if (scale := math.sqrt(MOST_PIXELS / (width * height))) < 1:
            pixels = np.asarray(cv2.resize(pixels, (int(width * scale), int(height * scale))))
        return np.asarray(cv2.rotate(pixels, _TURNS[rotation])) if rotation else pixels

    def rgba(self, rotation: int = 0) -> Pixels:
        return np.asarray(cv2.cvtColor(self.upright(rotation), cv2.COLOR_BGR2RGBA))


class Camera(Protocol):
    """Opening one and reading from it raise `CabinetError`."""

    name: str
    live: bool
    """A sensor's noise makes every picture differ, so equal pictures mean that it has frozen."""

    def read(self) -> Shot:
        """Wait for the next picture."""

    def expose(self, stops: float) -> None:
        """Make the picture this much brighter than the settings say, if the camera can."""

    def close(self) -> None: ...
