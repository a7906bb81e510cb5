"""How much light there is where somebody stands."""

import numpy as np

from cabinet.vision.frames import Pixels
from cabinet.vision.people.patches import Grid
from cabinet.vision.people.reading import Place

TOO_DARK = 0.13
_SURROUNDINGS = Grid(width=3.0, above=1.5, below=1.5, columns=16, rows=16, samples=3)
_BRIGHTEST = 12
"""The patch of this rank gives the level, so that one lamp does not."""


def light_at(rgba: Pixels, place: Place) -> float:
    """From 0 to 1: the brightest twentieth of the head, the clothes and what is behind them.

    The face's own mean level would call dark skin in a bright room dark. Each patch counts by its strongest
    colour, since a red or blue lamp gives enough to play by.
    """
    return float(np.sort(_SURROUNDINGS.patches(rgba, place).max(axis=2), axis=None)[-_BRIGHTEST]) / 255
