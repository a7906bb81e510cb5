"""The evening sky: a dome that `sky.vert` colours, and stars."""

import math

import numpy as np

from cabinet.games.maze.view.model import Model
from cabinet.kit.solids import Mesh, lathe

_HEIGHTS = (-0.4, *np.arange(0, 0.2, 0.025), *np.arange(0.2, 0.65, 0.05), 0.8, 1.0)
_STARS, _STAR_SIDES = 700, 3


def sky() -> Model:
    """Directions from the eye. The first mark is a star's brightness."""
    model = Model()
    model.add(lathe([(math.sqrt(1 - y * y), y) for y in _HEIGHTS], 24), 0)
    random = np.random.default_rng(5)
    height, bearing = random.uniform(0.1, 0.7, _STARS), random.uniform(0, math.tau, _STARS)
    level = np.sqrt(1 - height**2)
    centres = np.stack([level * np.cos(bearing), height, level * np.sin(bearing)], axis=1)
    across = np.stack([-np.sin(bearing), 0 * bearing, np.cos(bearing)], axis=1)
    angles = np.arange(_STAR_SIDES)[:, None, None] * (math.tau / _STAR_SIDES)
    rims = centres + 0.005 * (across * np.cos(angles) + np.cross(across, centres) * np.sin(angles))
    points = np.concatenate([centres[None], rims]).transpose(1, 0, 2).reshape(-1, 3)
    fan = np.array([(0, 1 + side, 1 + (side + 1) % _STAR_SIDES) for side in range(_STAR_SIDES)])
    triangles = (fan + (np.arange(_STARS) * (_STAR_SIDES + 1))[:, None, None]).reshape(-1, 3)
    brightness = np.zeros((_STARS, _STAR_SIDES + 1))
    brightness[:, 0] = random.uniform(0.6, 1.9, _STARS) * np.interp(height, (0.06, 0.3), (0, 1))
    model.add(Mesh(points, points, triangles, triangles), 0, marks=(brightness.ravel(), 0.0))
    return model
