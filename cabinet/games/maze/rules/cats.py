"""How a cat hunts. There is no chance in it."""

import math

from cabinet.games.maze.rules.board import Board, Cell, cell_of
from cabinet.kit import ZERO, Vector

RENEW_S = 0.2
_ARRIVED = 0.08


class Pursuit:
    """One cat's steering: straight at the mouse when the way is clear, and else along a path."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._waypoint: Cell | None = None
        self._renew_in_s = 0.0

    def direction(self, cat: Vector, mouse: Vector, seconds: float) -> Vector:
        """A unit vector for the next `seconds`."""
        if self._board.clear_line(cat, mouse):
            self._waypoint = None
            return _towards(cat, mouse)
        self._renew_in_s -= seconds
        if self._waypoint is None or self._renew_in_s <= 0 or math.dist(cat, self._waypoint) < _ARRIVED:
            own = cell_of(cat)
            ahead = self._board.next_steps(cell_of(mouse))[own]
            # Going to its own centre first, when it need not, makes a cat twitch backwards.
            self._waypoint = ahead if self._board.clear_line(cat, ahead) else own
            self._renew_in_s = RENEW_S
        return _towards(cat, self._waypoint)


def _towards(start: Vector, end: Vector) -> Vector:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    return (dx / length, dy / length) if length else ZERO
