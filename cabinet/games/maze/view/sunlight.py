"""Where the walls' shadows fall. The sun never moves, so this is worked out once."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from cabinet.games.maze.rules.board import COLUMNS, ROWS, WALLS
from cabinet.games.maze.rules.orbit import CELL, WALL_HEIGHT

_SLANT_X, _SLANT_Z = -0.52, 0.34
SUN = tuple(part / math.hypot(_SLANT_X, 1, _SLANT_Z) for part in (_SLANT_X, 1.0, _SLANT_Z))
"""The direction towards it."""
TEXELS_A_UNIT = 12
_MARGIN = 4 * CELL / 3
LIGHTMAP = (-_MARGIN, -_MARGIN, (COLUMNS - 1) * CELL + 2 * _MARGIN, (ROWS - 1) * CELL + 2 * _MARGIN)
"""The corner and size of the part of the floor that the maps here cover."""
_STEPS = 24

Map = NDArray[np.float32]


def wall_map(height: float = 0.0) -> NDArray[np.bool_]:
    """Whether the sun's ray through each point of the floor is over a wall at this height."""
    cells = np.zeros((ROWS + 2, COLUMNS + 2), bool)
    columns, rows = np.array(WALLS).T
    cells[rows + 1, columns + 1] = True
    for axis, start, length, slant in ((0, *LIGHTMAP[1::2], _SLANT_Z), (1, *LIGHTMAP[::2], _SLANT_X)):
        along = start + (np.arange(round(length * TEXELS_A_UNIT)) + 0.5) / TEXELS_A_UNIT + slant * height
        cells = cells.take(np.round(along / CELL).astype(int) + 1, axis, mode="clip")
    return cells


@cache
def shadow_heights() -> Map:
    """Up to which height each point lies in the shade of a wall."""
    heights = np.zeros(wall_map().shape, np.float32)
    for climbed in np.linspace(WALL_HEIGHT, 0, _STEPS)[1:]:
        heights[wall_map(climbed)] = WALL_HEIGHT - climbed
    return heights


def shadow_height_at(x: float, z: float) -> float:
    """Smoothed, so that an animal runs into the shade gradually."""
    return _soft_heights().item(
        int((z - LIGHTMAP[1]) * TEXELS_A_UNIT), int((x - LIGHTMAP[0]) * TEXELS_A_UNIT)
    )


def in_sunlight(points: NDArray[np.float64]) -> NDArray[np.bool_]:
    columns, rows = ((points[:, ::2] - LIGHTMAP[:2]) * TEXELS_A_UNIT).astype(int).T
    lit: NDArray[np.bool_] = points[:, 1] >= shadow_heights()[rows, columns] - 0.2
    return lit


def blurred(shares: NDArray[np.generic], units: float) -> Map:
    """`shares` run from 0 to 1."""
    levels = Image.fromarray((shares.astype(np.float32) * 255).astype(np.uint8))
    smooth = levels.filter(ImageFilter.GaussianBlur(units * TEXELS_A_UNIT))
    return np.asarray(np.asarray(smooth) / 255, np.float32)


@cache
def _soft_heights() -> Map:
    return blurred(shadow_heights() / WALL_HEIGHT, 0.25) * np.float32(WALL_HEIGHT)
