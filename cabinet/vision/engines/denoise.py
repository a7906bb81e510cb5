"""Sensor noise in a dim room. It hides small faces from both networks, and looks like movement."""

import cv2
import numpy as np

from cabinet.vision.frames import Pixels

NOISY = 0.03
"""Noise as a share of the picture's brightness."""
_SAMPLE_STEP = 40
_STILL_SHARE, _TO_DEVIATION = 0.35, 1.5
"""That share of the changes in Gaussian noise is below about two thirds of its deviation."""
_MEASURED, _OUT_OF = 3, 12
"""Frames. Light changes slowly, so a clean picture is only spot-checked."""


class Denoiser:
    def __init__(self) -> None:
        self.noise = 0.0
        """Its standard deviation, in levels of 255."""
        self.denoised: Pixels | None = None
        """While the picture is grainy, a running average of the last few frames."""
        self._before: Pixels | None = None
        self._frame = -1

    def update(self, rgba: Pixels) -> None:
        self._frame += 1
        if self.denoised is None and self._frame % _OUT_OF >= _MEASURED:
            self._before = None
            return
        sampled = rgba[::_SAMPLE_STEP, ::_SAMPLE_STEP, 1].flatten()
        before, self._before = self._before, sampled
        if before is None or before.shape != sampled.shape:
            self.denoised = None
            return
        # The smaller changes are noise, even when people who move fill most of the picture.
        changes = np.sort(cv2.absdiff(sampled, before), axis=None, kind="stable")
        self.noise += 0.7 * (_TO_DEVIATION * int(changes[int(_STILL_SHARE * changes.size)]) - self.noise)
        if self.noise <= NOISY * cv2.mean(sampled)[0] * (1 if self.denoised is None else 0.6):
            self.denoised = None
        elif self.denoised is None or self.denoised.shape != rgba.shape:
            self.denoised = rgba.copy()
        else:
            # A new array, since another thread may still be reading the last one.
            self.denoised = np.asarray(cv2.addWeighted(self.denoised, 0.55, rgba, 0.45, 0), np.uint8)
