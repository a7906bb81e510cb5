"""Smooth solids made by code. Space is right-handed, with y up, and triangles run anticlockwise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Triangles = NDArray[np.int64]
X, Y, Z = range(3)


@dataclass(frozen=True, slots=True)
class Mesh:
    points: Floats
    normals: Floats
    triangles: Triangles
    rough: Triangles
    """About a quarter as many triangles over the same points: enough for a shadow, or from afar."""

    def moved(self, x: float, y: float, z: float) -> "Mesh":
        return replace(self, points=self.points + np.array((x, y, z)))

    def scaled(self, x: float, y: float, z: float) -> "Mesh":
        """An odd number of negative factors mirrors it."""
        order = slice(None, None, -1 if x * y * z < 0 else 1)
        factors = np.array((x, y, z))
        normals = _unit(self.normals / factors)
        return Mesh(self.points * factors, normals, self.triangles[:, order], self.rough[:, order])

    def turned(self, axis: int, angle: float) -> "Mesh":
        """Anticlockwise, as seen from that axis's positive end."""
        first, second = (axis + 1) % 3, (axis + 2) % 3
        turn = np.eye(3)
        turn[first, first] = turn[second, second] = math.cos(angle)
        turn[first, second], turn[second, first] = math.sin(angle), -math.sin(angle)
        return replace(self, points=self.points @ turn, normals=self.normals @ turn)


def sheet(points: Floats, normals: Floats, closed: bool = False) -> Mesh:
    """From grids of rows and columns, seen from the front with rows rising and columns running right.

    The last column of a `closed` one joins the first.
    """
    rows, columns = points.shape[:2]
    fine, rough = (_grid(rows, columns, closed, stride) for stride in (1, 2))
    return Mesh(points.reshape(-1, 3), _unit(normals.reshape(-1, 3)), fine, rough)


def lathe(profile: ArrayLike, sides: int) -> Mesh:
    """Spin (radius, height) pairs about the y axis. They run from the bottom, up the outside."""
    outline = np.asarray(profile, float)
    along = np.gradient(outline, axis=0)
    outward = np.stack([np.where(outline[:, 0] > 1e-9, along[:, 1], 0.0), -along[:, 0]], axis=1)
    angles = np.linspace(0, math.tau, sides, endpoint=False, dtype=np.float64)
    return sheet(_spun(outline, angles), _spun(outward, angles), closed=True)


@cache
def ball(sides: int) -> Mesh:
    """Of radius 1."""
    latitudes = np.linspace(0, math.pi, sides * 2 // 3 + 1)
    return lathe(np.stack([np.sin(latitudes), -np.cos(latitudes)], axis=1), sides)


def hoop(radius: float, thickness: float, sides: int) -> Mesh:
    """A ring that lies flat."""
    angles = np.linspace(-math.pi, math.pi, 7)
    return lathe(np.stack([radius + np.cos(angles) * thickness, np.sin(angles) * thickness], axis=1), sides)


def curve(controls: ArrayLike, count: int) -> Floats:
    """Points along the Bézier curve of these control points, which may have any number of coordinates."""
    points = np.asarray(controls, float)[None]
    share = np.linspace(0, 1, count)[:, None, None]
    while points.shape[1] > 1:
        points = points[:, :-1] * (1 - share) + points[:, 1:] * share
    return points[:, 0]


def tube(controls: Sequence[tuple[float, float, float, float]], rings: int, sides: int) -> Mesh:
    """Along a curve of (x, y, z, radius), with blunt ends. The curve must stay close to one plane."""
    path = curve(controls, rings)
    centres, radii = path[:, :3], path[:, 3:]
    along = _unit(np.gradient(centres, axis=0))
    least_used = np.linalg.svd(along)[2][-1]
    across = _unit(np.cross(along, least_used))
    angles = (np.arange(sides) * (math.tau / sides))[None, :, None]
    normals = across[:, None] * np.cos(angles) + np.cross(along, across)[:, None] * np.sin(angles)
    points = centres[:, None] + normals * radii[:, None]
    outward = np.stack([-along[0], along[-1]])[:, None].repeat(sides, axis=1)
    tips = centres[[0, -1], None] + outward * radii[[0, -1], None] * 0.7
    return sheet(
        np.concatenate([tips[:1], points, tips[1:]]),
        np.concatenate([outward[:1], normals, outward[1:]]),
        closed=True,
    )


def rounded_face(half: Floats, bevel: float, way: tuple[int, int, int]) -> Mesh:
    """One face of a box about the origin, with its half of each rounded edge. `way` is along an axis."""
    up = np.roll(np.abs(way), 1)
    across = np.cross(up, way)
    shares = np.linspace(-1, 1, 4)
    rows, columns = (
        np.concatenate([[-reach], shares * (reach - bevel), [reach]])
        for reach in (half @ np.abs(up), half @ np.abs(across))
    )
    sharp = half * way + rows[:, None, None] * up + columns[None, :, None] * across
    core = np.clip(sharp, bevel - half, half - bevel)
    normals = _unit(sharp - core)
    return sheet(core + normals * bevel, normals)


def slab(corners: ArrayLike, height: float) -> Mesh:
    """Sharp-edged, on a convex outline of (x, z) pairs that runs anticlockwise as seen from above."""
    starts = np.insert(np.asarray(corners, float), Y, 0.0, axis=1)
    ends = np.roll(starts, -1, axis=0)
    rim = np.stack([starts, ends], axis=1).reshape(-1, 3)
    up = np.broadcast_to((0.0, 1.0, 0.0), rim.shape)
    middle, outward = 0 * rim + rim.mean(axis=0), np.cross(ends - starts, up[0]).repeat(2, axis=0)
    points = np.stack([middle, rim, rim, rim + up * height, rim + up * height, middle + up * height])
    fine = sheet(points, np.stack([-up, -up, outward, outward, up, up]), closed=True)
    return replace(fine, rough=fine.triangles)


def _spun(outline: Floats, angles: Floats) -> Floats:
    radius, height = outline[:, :1], outline[:, 1:]
    return np.stack([radius * np.cos(angles), height + 0 * angles, -radius * np.sin(angles)], axis=2)


@cache
def _grid(rows: int, columns: int, closed: bool, stride: int) -> Triangles:
    down = [*range(0, rows - 1, stride), rows - 1]
    across = [*range(0, columns, stride), 0] if closed else [*range(0, columns - 1, stride), columns - 1]
    index = np.add.outer(np.array(down) * columns, across)
    low_left, low_right, left, right = index[:-1, :-1], index[:-1, 1:], index[1:, :-1], index[1:, 1:]
    return np.stack([low_left, low_right, right, low_left, right, left], axis=2).reshape(-1, 3)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return unit
