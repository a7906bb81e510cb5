"""How much light there is where somebody stands."""

import cv2
import numpy as np

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Place

TOO_DARK = 0.13
_REACH = 1.5
"""In faces, each way from the middle of the face."""
_CELLS, _SAMPLES = 16, 3
_BRIGHTEST = 12
"""The cell of this rank gives the level, so that one lamp does not."""


def light_at(rgba: Pixels, place: Place) -> float:
    """From 0 to 1: the brightest twentieth of the head, the clothes and what is behind them.

    The face's own mean level would call dark skin in a bright room dark. Each cell counts by its strongest
    colour, since a red or blue lamp gives enough to play by.
    """
    side = _CELLS * _SAMPLES
    reach = _REACH * place.size
    step = 2 * reach / side
    around = cv2.warpAffine(
        rgba,
        np.array([[step, 0, place.x - reach], [0, step, place.y - reach]]),
        (side, side),
        flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    cells = cv2.resize(around, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)[..., :3].max(axis=2)
    return int(np.sort(cells, axis=None)[-_BRIGHTEST]) / 255
