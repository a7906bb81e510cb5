"""Bodies that slide along walls, and the little geometry that goes with them."""

import math
from dataclasses import dataclass

from cabinet.games.maze.rules.board import Board
from cabinet.kit import ZERO, Vector

LONGEST_PIECE = 0.06
SHORTEST_TURNING_MOVE = 0.001


@dataclass(slots=True)
class Body:
    board: Board
    place: Vector
    facing: float = 0.0
    travelled: float = 0.0

    def slide(self, dx: float, dy: float) -> None:
        """Move in short pieces, x and y apart, so that a wall stops only the part that runs into it."""
        pieces = math.ceil(math.hypot(dx, dy) / LONGEST_PIECE)
        if not pieces:
            return
        dx, dy = dx / pieces, dy / pieces
        x, y = from_x, from_y = self.place
        for _ in range(pieces):
            if self.board.fits(x + dx, y):
                x += dx
            if self.board.fits(x, y + dy):
                y += dy
        self.place = (x, y)
        moved = math.hypot(x - from_x, y - from_y)
        self.travelled += moved
        if moved > SHORTEST_TURNING_MOVE:
            self.facing = math.atan2(y - from_y, x - from_x)


def limited(move: Vector) -> Vector:
    """At most 1 long: a diagonal is no faster, and a half-pushed stick stays half."""
    length = math.hypot(*move)
    if not math.isfinite(length):
        return ZERO
    return (move[0] / length, move[1] / length) if length > 1 else move


def nearer(place: Vector, aim: Vector, stride: float) -> Vector:
    """One stride towards `aim`, and never past it."""
    share = stride / max(math.dist(place, aim), stride)
    return (place[0] + (aim[0] - place[0]) * share, place[1] + (aim[1] - place[1]) * share)


def bearing(start: Vector, end: Vector) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def turn_between(start: float, end: float) -> float:
    """The shorter way round, from -π to π."""
    return math.remainder(end - start, math.tau)


def within(value: float, limit: float) -> float:
    return -limit if value < -limit else value if value < limit else limit
