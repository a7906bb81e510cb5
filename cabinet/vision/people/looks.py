"""A few patches of colour that tell one visitor from the next. They could not identify anybody."""

from typing import NamedTuple

import cv2
import numpy as np

from cabinet.vision.frames import Pixels
from cabinet.vision.people.patches import Grid
from cabinet.vision.people.reading import Floats, Place, Reading

_STRIP = Grid(width=0.55, above=0.7, below=1.3, columns=2, rows=10, samples=4)
"""A narrow strip from hair to shirt leaves out the background, which changes as people move."""
_BUST = Grid(width=0.9, above=0.75, below=1.15, columns=4, rows=10, samples=8)
"""From one frame to the next the background is steady, so the outline of the hair and neck can count too."""
_BUST_PATCHES = _BUST.columns * _BUST.rows
_ROOM = Grid(width=2.6, above=0.9, below=0.7, columns=4, rows=4, samples=6)
"""Only its outer columns are used: they lie beside the head."""
_LEVEL_SLACK, _LEVEL_WEIGHT = 0.2, 0.5
"""The screen lights a face more than it does the room."""
_FLOOR_LEVELS, _FLOOR_SHARE = 3.0, 0.12
"""Added to each patch, or a black one's noise would be a large ratio. The share is of their mean."""
_CHANGED_SHARE = 0.4
_JITTER = 0.15
"""In patches: how far the mesh may misplace the grid. It matters where there are edges, such as a collar."""


def looks_of(rgba: Pixels, place: Place) -> Floats:
    """For telling which of several people a face is."""
    patches = _STRIP.patches(rgba, place)
    # As shares of the whole, so that a change of exposure changes nothing.
    patches *= patches.size / (float(patches.sum()) + 1)
    return patches


def unlikeness(one: Floats, other: Floats) -> float:
    return cv2.norm(one, other, cv2.NORM_L1) / one.size


def appearance_of(rgba: Pixels, reading: Reading) -> Floats:
    """For noticing a sudden change. A row for each patch of the bust and then of the room, as logarithms."""
    x, y, size = reading.place
    # The grids hang from the forehead, since a chomp moves the middle of the face.
    place = Place(x, y - (reading.box[1] - size) / 2, size)
    room = _ROOM.patches(rgba, place)[:, (0, -1)]
    patches = np.concatenate([_BUST.patches(rgba, place).reshape(-1, 3), room.reshape(-1, 3)])
    patches += _FLOOR_LEVELS + _FLOOR_SHARE * patches.mean(axis=0)
    return np.asarray(np.log(patches))


class Change(NamedTuple):
    total: float
    level: float
    """The part of it that comes from a lighter or darker bust in the same room. No turn does that."""


def change(before: Floats, after: Floats) -> Change:
    """By how much two fifths of the bust have changed, so a mouth, a hand or a phone does not count.

    What the whole bust shares counts only if the room does not, since that is the exposure or a lamp.
    """
    ratios = after - before
    bust, room = ratios[:_BUST_PATCHES], ratios[_BUST_PATCHES:]
    shared = np.sort(bust, axis=0)[_BUST_PATCHES // 2]
    beyond_jitter = np.abs(bust - shared).sum(axis=1) - _JITTER * _edges(before)
    pattern = np.sort(beyond_jitter)[-round(_CHANGED_SHARE * _BUST_PATCHES)] / 3
    # Somebody walking behind changes one side of the room, so the side that agrees best is believed.
    level = np.sort(np.abs(room - shared).sum(axis=1))[len(room) // 4] / 3
    of_level = _LEVEL_WEIGHT * max(0.0, float(level) - _LEVEL_SLACK)
    return Change(float(pattern) + of_level, of_level)


def _edges(appearance: Floats) -> Floats:
    """By how much each patch of the bust differs from those above and below it."""
    levels = appearance[:_BUST_PATCHES].sum(axis=1).reshape(_BUST.rows, _BUST.columns)
    steps = np.abs(levels[1:] - levels[:-1])
    above, below = np.concatenate([steps[:1], steps]), np.concatenate([steps, steps[-1:]])
    return np.asarray(np.maximum(above, below)).ravel()
