"""Light and shade on a face, sampled between its landmarks so that the samples turn with the head.

Only ratios within one face are used, so neither the colour of the skin nor the exposure plays a part.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from cabinet.vision.frames import Pixels

Floats = NDArray[np.float32]

_FACE = ((104, 151, 333), (156, 168, 383), (123, 4, 352), (213, 164, 433), (138, 17, 367), (149, 175, 378))
"""Rows of landmarks from forehead to chin, each from cheek to cheek."""
_MOUTH = ((41, 12, 271), (179, 15, 403))
"""The same from just inside the upper lip to just inside the lower, short of the corners."""
_ROWS, _COLUMNS = 20, 24
_MOUTH_ROWS, _MOUTH_COLUMNS = 12, 8
_AROUND_THE_MOUTH = np.s_[4:, 4:8]
"""Of the patches. The middle of the face is lit as the mouth is, also when the head is turned."""
_LIT, _HOLLOW = 0.9, 0.5
"""Shares of that light: above the first a row is lip, teeth or tongue, and below the second it is shadow."""
_GREY = np.array((1, 1, 1, 0), np.float32) / 3
"""All colours count alike, since the lamp may be red or blue."""
_NO_SECOND_MAP = np.empty(0, np.float32)
_BLACK = 2.0
"""Added to every level, or noise in the dark would be a large ratio."""


def _spread(corners: int, samples: int) -> Floats:
    """Weights that put samples evenly along a line through some corners."""
    along = (np.arange(samples) + 0.5) * (corners - 1) / samples
    return np.asarray(np.maximum(0, 1 - np.abs(along[:, None] - np.arange(corners))), np.float32)


_CORNERS = np.concatenate((_FACE, _MOUTH), axis=None)
_WEIGHTS = np.zeros((_ROWS * _COLUMNS + _MOUTH_ROWS * _MOUTH_COLUMNS, len(_CORNERS)), np.float32)
_WEIGHTS[: _ROWS * _COLUMNS, :-6] = np.kron(_spread(len(_FACE), _ROWS), _spread(3, _COLUMNS))
_WEIGHTS[_ROWS * _COLUMNS :, -6:] = np.kron(_spread(2, _MOUTH_ROWS), _spread(3, _MOUTH_COLUMNS))


def shading(landmarks: Floats, rgba: Pixels) -> tuple[Floats, float]:
    """The levels of 10 by 12 patches of the face, and the share of the mouth's height that is in shadow."""
    places = (_WEIGHTS @ landmarks[_CORNERS, :2]).reshape(1, -1, 2)
    samples = cv2.remap(rgba, places, _NO_SECOND_MAP, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    levels = samples[0] @ _GREY + _BLACK
    face = levels[: _ROWS * _COLUMNS].reshape(_ROWS, _COLUMNS)
    patches = cv2.resize(face, (_COLUMNS // 2, _ROWS // 2), interpolation=cv2.INTER_AREA)
    around = sorted(patches[_AROUND_THE_MOUTH].ravel().tolist())
    lit = around[len(around) // 2] * _MOUTH_COLUMNS
    rows = levels[_ROWS * _COLUMNS :].reshape(_MOUTH_ROWS, -1).sum(axis=1).tolist()
    shadow = sum(min(1.0, (_LIT - row / lit) / (_LIT - _HOLLOW)) for row in rows if row < _LIT * lit)
    return np.asarray(patches, np.float32), shadow / _MOUTH_ROWS
