"""A few patches of colour that tell one visitor from the next. They could not identify anybody."""

import cv2
import numpy as np

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats, Place

_ACROSS, _DOWN = 2, 10
_SAMPLES = 4
_WIDTH = 0.55
"""In faces. A narrow strip from hair to shirt leaves out the background, which changes as people move."""
_ABOVE, _BELOW = 0.7, 1.3


def looks_of(rgba: Pixels, place: Place) -> Floats:
    step_x = _WIDTH * place.size / (_ACROSS * _SAMPLES)
    step_y = (_ABOVE + _BELOW) * place.size / (_DOWN * _SAMPLES)
    left, top = place.x - _WIDTH * place.size / 2, place.y - _ABOVE * place.size
    strip = cv2.warpAffine(
        rgba,
        np.array([[step_x, 0, left], [0, step_y, top]]),
        (_ACROSS * _SAMPLES, _DOWN * _SAMPLES),
        flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    patches = cv2.resize(strip, (_ACROSS, _DOWN), interpolation=cv2.INTER_AREA)[..., :3].astype(np.float32)
    # As shares of the whole, so that a change of exposure changes nothing.
    patches *= patches.size / (float(patches.sum()) + 1)
    return patches


def unlikeness(one: Floats, other: Floats) -> float:
    return cv2.norm(one, other, cv2.NORM_L1) / one.size
