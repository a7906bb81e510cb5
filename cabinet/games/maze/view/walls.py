"""Blocks of cheese with rounded edges."""

import math
from dataclasses import replace

import numpy as np

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.orbit import CELL, WALL_HEIGHT
from cabinet.games.maze.view.model import Model
from cabinet.games.maze.view.sunlight import SUN, sunlight_on
from cabinet.kit.solids import Floats, Mesh, Y, rounded_face

_BEVEL = 0.14
_TILE = 4.2
"""The side of the texture."""
_HALF = np.array((CELL, WALL_HEIGHT + _BEVEL, CELL)) / 2
"""A block's lower edges are rounded too, but lie under the floor."""
_FACES = ((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0))


def walls(board: Board, colours: tuple[int, ...]) -> Model:
    """The gloss is whether the sun reaches a point, and the marks are its place in the texture."""
    model, random = Model(), np.random.default_rng(3)
    faces = {way: _face(way) for way in _FACES}
    for x, y in board.walls:
        colour, shift = colours[random.integers(len(colours))], random.random(2)
        for way, face in faces.items():
            buried = not way[1] and (x + way[0], y + way[2]) in board.walls
            mesh = (_rim_of(face, way) if buried else face).moved(x * CELL, 0, y * CELL)
            across, up = (_on_texture(face.points, way) + shift).T
            model.add(
                mesh,
                colour,
                gloss=sunlight_on(board).reaches(mesh.points + mesh.normals * 0.12),
                marks=(across, up),
            )
    return model


def _face(way: tuple[int, int, int]) -> Mesh:
    face = rounded_face(_HALF, _BEVEL, way).moved(0, WALL_HEIGHT - _HALF[1], 0)
    above_the_floor = face.points[face.triangles][..., Y].max(axis=1) > _BEVEL / 2
    return replace(face, triangles=face.triangles[above_the_floor])


def _rim_of(face: Mesh, way: tuple[int, int, int]) -> Mesh:
    """What shows in the groove between two blocks."""
    return replace(face, triangles=face.triangles[face.normals[face.triangles].mean(axis=1) @ way < 0.999])


def _on_texture(points: Floats, way: tuple[int, int, int]) -> Floats:
    """The texture's holes are lit from above, so it is turned to have its top towards the sun."""
    up = np.subtract(SUN, np.multiply(way, np.dot(SUN, way)))
    up /= math.hypot(*up)
    return np.asarray(points @ np.stack([np.cross(up, way), up], axis=1) / _TILE)
