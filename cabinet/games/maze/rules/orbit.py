"""The third-person camera: where the player points it, and how far back the walls let it stand."""

import math
from dataclasses import dataclass

from cabinet.games.maze.rules.board import Board
from cabinet.kit import Vector

Point = tuple[float, float, float]
"""In scene units: x as on the radar, y up, and z down the radar."""

CELL = 3.0
WALL_HEIGHT = 2.8
TARGET_HEIGHT = 1.3
FULL_DISTANCE = 5.2
LOWEST_PITCH, HIGHEST_PITCH = 0.18, 1.05
EASE_OUT_RATE = 5.0
HIDE_NEARER_THAN, SHOW_BEYOND = 0.95, 1.3

_CLEARANCE = 0.2
"""Kept between the camera and a wall, so that the near plane never cuts into one."""
_CASTS = ((0, 0), (-1, 0), (1, 0), (-1, -1), (1, -1), (0, 1))
"""To the right of the centre and above it, in clearances. Walls come at the camera from below."""


@dataclass(slots=True)
class Orbit:
    yaw: float = 0.66
    """The way it looks. At first that is towards the nearest doorway, with the beacon beyond."""
    pitch: float = 0.56

    def turn(self, look: Vector) -> None:
        if math.isfinite(look[0] + look[1]):
            self.yaw = math.remainder(self.yaw + look[0], math.tau)
            self.pitch = min(max(self.pitch + look[1], LOWEST_PITCH), HIGHEST_PITCH)

    def on_board(self, move: Vector) -> Vector:
        """Up on the stick is away from the camera."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return (-move[1] * cos - move[0] * sin, -move[1] * sin + move[0] * cos)


def stick_for(off_ahead: float) -> Vector:
    """The move that runs at this angle to the right of where the camera looks."""
    return (math.sin(off_ahead), -math.cos(off_ahead))


class Boom:
    """The camera's distance. It is worked out for each frame, as a place between two ticks may be a wall."""

    def __init__(self) -> None:
        self.distance = FULL_DISTANCE
        self.hides_mouse = False

    def follow(self, board: Board, place: Vector, yaw: float, pitch: float, seconds: float) -> Point:
        """Where the camera stands to look at a mouse at `place`."""
        room = room_behind(board, place, yaw, pitch)
        self.distance = min(room, room + (self.distance - room) * math.exp(-EASE_OUT_RATE * seconds))
        self.hides_mouse = (
            self.distance <= SHOW_BEYOND if self.hides_mouse else self.distance < HIDE_NEARER_THAN
        )
        back = self.distance * math.cos(pitch)
        return (
            place[0] * CELL - back * math.cos(yaw),
            TARGET_HEIGHT + self.distance * math.sin(pitch),
            place[1] * CELL - back * math.sin(yaw),
        )


def room_behind(board: Board, place: Vector, yaw: float, pitch: float) -> float:
    """How far the camera can back away from the mouse, in scene units."""
    cos, sin, level, rise = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    nearest = FULL_DISTANCE + _CLEARANCE
    for right, up in _CASTS:
        aside, ahead = right * _CLEARANCE / CELL, up * rise * _CLEARANCE / CELL
        start = (place[0] + ahead * cos - aside * sin, place[1] + ahead * sin + aside * cos)
        over_the_walls = (WALL_HEIGHT - TARGET_HEIGHT - up * level * _CLEARANCE) / rise
        hit = _cells_to_wall(board, start, -cos, -sin, min(nearest, over_the_walls) * level / CELL)
        nearest = min(nearest, hit * CELL / level)
    return min(FULL_DISTANCE, nearest - _CLEARANCE)


def _cells_to_wall(board: Board, start: Vector, dx: float, dy: float, reach: float) -> float:
    """Walks the grid along a unit vector. Infinite if there is no wall within `reach`."""
    column, row = round(start[0]), round(start[1])
    step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    while True:
        to_column = (column + step_x / 2 - start[0]) / dx if dx else math.inf
        to_row = (row + step_y / 2 - start[1]) / dy if dy else math.inf
        gone = min(to_column, to_row)
        if gone > reach:
            return math.inf
        column, row = (column + step_x, row) if to_column < to_row else (column, row + step_y)
        if (column, row) not in board.open:
            return gone
