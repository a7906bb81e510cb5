"""The texture of the walls, with the light in its holes baked in."""

import numpy as np
from numpy.typing import NDArray

SIDE = 512
_TRIES = 65
_HOLE = np.array((1.0, 0.8, 0.5), np.float32)
"""Light that has been through cheese is deeper in colour."""


def cheese_holes() -> NDArray[np.uint8]:
    """A tile. Its colour multiplies the wall's, and alpha is its relief, lit from the last row."""
    random = np.random.default_rng(11)
    wave = np.arange(SIDE, dtype=np.float32) * (2 * np.pi / SIDE)
    mottle = sum(
        np.outer(np.sin(wave * across + shift), np.sin(wave * down + 2 * shift)) / (across + down)
        for across, down, shift in ((1, 2, 0.3), (3, 2, 1.7), (5, 7, 4.0), (13, 11, 2.2))
    )
    tile = np.ones((SIDE, SIDE, 4), np.float32)
    tile[..., 3] = 0.5 + 0.3 * mottle
    holes = np.empty((0, 3))
    for radius in 3 + 50 * np.linspace(1, 0, _TRIES) ** 3.5:
        centre = random.integers(SIDE, size=2)
        apart = np.linalg.norm((holes[:, :2] - centre + SIDE / 2) % SIDE - SIDE / 2, axis=1)
        if np.all(apart > (holes[:, 2] + radius) * 1.15 + 8):
            holes = np.vstack([holes, (*centre, radius)])
            _scoop(tile, centre, radius)
    return (np.clip(tile, 0, 1) * 255 + 0.5).astype(np.uint8)


def _scoop(tile: NDArray[np.float32], centre: NDArray[np.int64], radius: float) -> None:
    steps = np.arange(-int(radius * 1.2) - 2, int(radius * 1.2) + 3)
    across, up = np.meshgrid(steps / radius, steps / radius)
    out = np.hypot(across, up)
    inside = np.clip((1 - out) * radius / 1.5 + 0.5, 0, 1)
    lip = np.clip((1.16 - out) / 0.16, 0, 1) ** 2
    depth = inside * (0.62 + 0.38 * np.sqrt(np.clip(1 - out * out, 0, 1)))
    # The side of a hole that is nearer the sun overhangs it, and the far side catches the light.
    relief = inside * (0.38 - 0.88 * np.clip(0.62 + 0.95 * up, 0, 1)) - 0.35 * up * lip * (1 - inside)
    rows, columns = np.ix_((centre[1] + steps) % SIDE, (centre[0] + steps) % SIDE)
    tile[rows, columns] += np.dstack([depth[..., None] * (_HOLE - 1), relief])
