"""The mean colours of a coarse grid that is laid over a face."""

from typing import NamedTuple

import cv2
import numpy as np

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats, Place


class Grid(NamedTuple):
    """Lengths are in faces, from the middle of the face."""

    width: float
    above: float
    below: float
    columns: int
    rows: int
    samples: int
    """Pixels read along each side of a patch."""

    def patches(self, rgba: Pixels, place: Place) -> Floats:
        """Rows of RGB."""
        across, down = self.columns * self.samples, self.rows * self.samples
        width, height = self.width * place.size, (self.above + self.below) * place.size
        left, top = place.x - width / 2, place.y - self.above * place.size
        sampled = cv2.warpAffine(
            rgba,
            np.array([[width / across, 0, left], [0, height / down, top]]),
            (across, down),
            flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        means = cv2.resize(sampled, (self.columns, self.rows), interpolation=cv2.INTER_AREA)
        return means[..., :3].astype(np.float32)
