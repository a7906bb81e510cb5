"""The floor: a gingham cloth, with the walls' shadows baked into a lightmap."""

import numpy as np
from numpy.typing import NDArray

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.orbit import CELL
from cabinet.games.maze.view.model import Model
from cabinet.games.maze.view.sunlight import Sunlight
from cabinet.kit.solids import Floats, Point, sheet

CHECK = 2.0
"""The length of the pattern."""
_THREADS, _TEXELS_A_THREAD = 16, 16
# The checks pass five times a second under a running mouse, so they differ in hue and hardly in brightness.
_LINEN = (0.70, 0.675, 0.755)
_SHADE = (0.75, 0.795, 0.93)
_BEYOND = np.geomspace(2, 250, 13)
"""Fog is worked out at the vertices, so they go on past the walls."""


def floor(board: Board) -> Model:
    xs, zs = (_lines(cells) for cells in (board.columns, board.rows))
    x, z = np.meshgrid(xs, zs[::-1])
    points = np.stack([x, 0 * x, z], axis=2)
    mesh = sheet(points, np.broadcast_to((0.0, 1.0, 0.0), points.shape))
    last = np.array((board.columns - 1, board.rows - 1))
    outside = (np.abs(mesh.points[:, ::2] / CELL - last / 2) > last / 2).any(axis=1)
    to_cheese = np.linalg.norm(mesh.points[:, ::2] - np.array(board.cheese) * CELL, axis=1)
    model = Model()
    model.add(mesh, 0, marks=(np.where(outside, 0.0, 0.8 / (1 + 0.02 * to_cheese**4)), 0.0))
    return model


def stripe(dye: Point) -> NDArray[np.uint8]:
    """One row of RGBA across the pattern. The cloth is the mean of two such stripes that cross."""
    along = (np.arange(_THREADS * _TEXELS_A_THREAD) + 0.5) / (_THREADS * _TEXELS_A_THREAD)
    colours = np.where((np.abs(along - 0.5) > 0.25)[:, None], dye, _LINEN)
    weave = 1 + 0.032 * np.sign(np.cos(along * _THREADS * 2 * np.pi))
    return _levels(colours * weave[:, None], np.ones(len(along)))[None]


def lightmap(sunlight: Sunlight) -> NDArray[np.uint8]:
    """Rows of the light that falls on the cloth. Alpha is how much of it is the sun's."""
    lit = sunlight.blurred(sunlight.shadow_heights == 0, 0.07)
    sky = 1 - 0.18 * np.minimum(sunlight.blurred(sunlight.walls(), 0.6), 0.5)
    return _levels((_SHADE + np.subtract(1, _SHADE) * lit[..., None]) * sky[..., None], lit)


def _lines(cells: int) -> Floats:
    end = (cells - 1) * CELL
    return np.concatenate([-_BEYOND[::-1], np.linspace(0, end, (cells - 1) * 2 + 1), end + _BEYOND])


def _levels(colours: Floats, alpha: NDArray[np.floating]) -> NDArray[np.uint8]:
    return np.asarray(np.concatenate([colours, alpha[..., None]], axis=-1).clip(0, 1) * 255 + 0.5, np.uint8)
