"""How a cat hunts. There is no chance in it."""

import math
from functools import cache

from cabinet.games.maze.rules.board import FLOOR, NEIGHBOURS, Cell, cell_of, clear_line
from cabinet.kit import ZERO, Vector

RENEW_S = 0.2
_ARRIVED = 0.08


@cache
def next_steps(goal: Cell) -> dict[Cell, Cell]:
    """For every cell, the next on a breadth-first path to `goal`.

    Of paths with equally few steps the shortest is taken, or cats would zigzag across open floor.
    """
    steps, lengths = {goal: goal}, {goal: 0.0}
    ring = [goal]
    while ring:
        reached: dict[Cell, float] = {}
        for cell in ring:
            for neighbour, length in NEIGHBOURS[cell]:
                if neighbour not in lengths and lengths[cell] + length < reached.get(neighbour, math.inf):
                    reached[neighbour], steps[neighbour] = lengths[cell] + length, cell
        lengths |= reached
        ring = list(reached)
    return steps


def learn_the_paths() -> None:
    """All at once before play, as each one would be a bump in the frame that first needs it."""
    for goal in FLOOR:
        next_steps(goal)


class Pursuit:
    """One cat's mind: straight at the mouse when the way is clear, and else along a path."""

    def __init__(self) -> None:
        self._waypoint: Cell | None = None
        self._renew_in_s = 0.0

    def direction(self, cat: Vector, mouse: Vector, seconds: float) -> Vector:
        """A unit vector for the next `seconds`."""
        if clear_line(cat, mouse):
            self._waypoint = None
            return _towards(cat, mouse)
        self._renew_in_s -= seconds
        if self._waypoint is None or self._renew_in_s <= 0 or math.dist(cat, self._waypoint) < _ARRIVED:
            own = cell_of(cat)
            ahead = next_steps(cell_of(mouse))[own]
            # Going to its own centre first, when it need not, makes a cat twitch backwards.
            self._waypoint = ahead if clear_line(cat, ahead) else own
            self._renew_in_s = RENEW_S
        return _towards(cat, self._waypoint)


def _towards(start: Vector, end: Vector) -> Vector:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    return (dx / length, dy / length) if length else ZERO
