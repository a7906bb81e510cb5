"""Where the walls' shadows fall. The sun never moves, so this is worked out once for each board."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.orbit import CELL, WALL_HEIGHT

_SLANT_X, _SLANT_Z = -0.52, 0.34
SUN = tuple(part / math.hypot(_SLANT_X, 1, _SLANT_Z) for part in (_SLANT_X, 1.0, _SLANT_Z))
"""The direction towards it."""
_COLUMNS, _ROWS = 500, 380
"""Of each map, whatever the board's size, so that one texture serves."""
_MARGIN = 4 * CELL / 3
_STEPS = 24

Map = NDArray[np.float32]


class Sunlight:
    def __init__(self, board: Board) -> None:
        width, depth = ((cells - 1) * CELL + 2 * _MARGIN for cells in (board.columns, board.rows))
        self.covers = (-_MARGIN, -_MARGIN, width, depth)
        """The corner and size of the part of the floor that is mapped."""
        self._across, self._down = _COLUMNS / width, _ROWS / depth
        self._cells = np.pad([[mark == "#" for mark in row] for row in board.layout], 1)
        self.shadow_heights = np.zeros((_ROWS, _COLUMNS), np.float32)
        """Up to which height each point lies in the shade of a wall."""
        for climbed in np.linspace(WALL_HEIGHT, 0, _STEPS)[1:]:
            self.shadow_heights[self.walls(climbed)] = WALL_HEIGHT - climbed
        self._soft_heights = self.blurred(self.shadow_heights / WALL_HEIGHT, 0.25) * WALL_HEIGHT

    def walls(self, height: float = 0.0) -> NDArray[np.bool_]:
        """Whether the sun's ray through each point of the floor is over a wall at this height."""
        cells = self._cells
        for axis, count, density, slant in (
            (0, _ROWS, self._down, _SLANT_Z),
            (1, _COLUMNS, self._across, _SLANT_X),
        ):
            along = (np.arange(count) + 0.5) / density - _MARGIN + slant * height
            cells = cells.take(np.round(along / CELL).astype(int) + 1, axis, mode="clip")
        return cells

    def shadow_height_at(self, x: float, z: float) -> float:
        """Smoothed, so that an animal runs into the shade gradually."""
        return float(
            self._soft_heights.item(int((z + _MARGIN) * self._down), int((x + _MARGIN) * self._across))
        )

    def reaches(self, points: NDArray[np.float64]) -> NDArray[np.bool_]:
        columns, rows = ((points[:, ::2] + _MARGIN) * (self._across, self._down)).astype(int).T
        lit: NDArray[np.bool_] = points[:, 1] >= self.shadow_heights[rows, columns] - 0.2
        return lit

    def blurred(self, shares: NDArray[np.generic], units: float) -> Map:
        """`shares` run from 0 to 1."""
        levels = Image.fromarray((shares.astype(np.float32) * 255).astype(np.uint8))
        smooth = levels.filter(ImageFilter.GaussianBlur(units * self._across))
        return np.asarray(np.asarray(smooth) / 255, np.float32)


sunlight_on = lru_cache(maxsize=2)(Sunlight)
