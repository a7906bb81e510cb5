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
_KNOTS = np.concatenate((_FACE, _MOUTH), axis=None)
ROWS, COLUMNS = 10, 12
_MOUTH_ROWS, _MOUTH_COLUMNS = 12, 8
_LIT, _HOLLOW = 0.9, 0.5
"""Shares of the face's level: a row above the first is lip, teeth or tongue, and below the second, shadow."""
_GREY = np.array((1, 1, 1, 0), np.float32) / 3
"""All colours count alike, since the lamp may be red or blue."""
_BLACK = 2.0
"""Added to every level, or noise in the dark would be a large ratio."""
_NO_SECOND_MAP = np.empty(0, np.float32)


def _spread(knots: int, samples: int) -> Floats:
    """Weights that put samples evenly along a line through some knots."""
    along = (np.arange(samples) + 0.5) * (knots - 1) / samples
    return np.asarray(np.maximum(0, 1 - np.abs(along[:, None] - np.arange(knots))), np.float32)


def _weights(down: Floats, across: Floats, first_row: int) -> Floats:
    """From the knots to a grid of samples, row by row."""
    weights = np.zeros((len(down) * len(across), len(_KNOTS)), np.float32)
    weights[:, 3 * first_row : 3 * (first_row + down.shape[1])] = np.kron(down, across)
    return weights


_ON_THE_FACE = _weights(_spread(len(_FACE), 2 * ROWS), _spread(3, 2 * COLUMNS), 0)
_IN_THE_MOUTH = _weights(_spread(2, _MOUTH_ROWS), _spread(3, _MOUTH_COLUMNS), len(_FACE))
# The middle of the lower face is lit as the mouth is, also when the head is turned.
_AROUND_THE_MOUTH = _weights(_spread(len(_FACE), ROWS)[4:], _spread(3, 2 * COLUMNS)[8:16], 0)
_IN_AND_AROUND = np.concatenate((_IN_THE_MOUTH, _AROUND_THE_MOUTH))


def knots_of(landmarks: Floats) -> Floats:
    """The points in the picture between which a face is sampled."""
    return landmarks.take(_KNOTS, axis=0)[:, :2]


def _levels(rgba: Pixels, places: Floats) -> Floats:
    samples = cv2.remap(rgba, places[None], _NO_SECOND_MAP, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(samples[0] @ _GREY + _BLACK)


def face_patches(rgba: Pixels, knots: Floats) -> Floats:
    """The levels of a coarse grid over the face."""
    levels = _levels(rgba, _ON_THE_FACE @ knots).reshape(2 * ROWS, -1)
    return np.asarray(cv2.resize(levels, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA))


def mouth_shadow(rgba: Pixels, knots: Floats) -> float:
    """The share of the mouth's height that is darker than the face around it."""
    levels, inside = _levels(rgba, _IN_AND_AROUND @ knots).tolist(), len(_IN_THE_MOUTH)
    lit = sorted(levels[inside:])[len(_AROUND_THE_MOUTH) // 2] * _MOUTH_COLUMNS
    rows = (sum(levels[start : start + _MOUTH_COLUMNS]) / lit for start in range(0, inside, _MOUTH_COLUMNS))
    return float(sum(min(1.0, (_LIT - row) / (_LIT - _HOLLOW)) for row in rows if row < _LIT) / _MOUTH_ROWS)
