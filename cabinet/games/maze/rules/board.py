"""A maze, what fits where in it, and the paths through it. Cell (x, y) is centred on those coordinates."""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby

from cabinet.kit import Vector

Cell = tuple[int, int]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

BODY_RADIUS = 0.22


def cell_of(place: Vector) -> Cell:
    return (round(place[0]), round(place[1]))


class Board:
    def __init__(self, layout: tuple[str, ...]) -> None:
        """In `layout`, # is a wall, M the mouse, C a cat and * the cheese."""
        self.layout = layout
        self.columns, self.rows = len(layout[0]), len(layout)
        self.walls, self.floor, self.cat_starts = self._cells("#"), self._cells(".MC*"), self._cells("C")
        (self.mouse_start,), (self.cheese,) = self._cells("M"), self._cells("*")
        self.to_the_cheese = math.atan2(
            self.cheese[1] - self.mouse_start[1], self.cheese[0] - self.mouse_start[0]
        )
        self.open = frozenset(self.floor)
        """Every other cell is wall, also outside the board."""
        self.doorways = [(x, y) for x, y in self.floor if self.open.isdisjoint(((x, y - 1), (x, y + 1)))]
        """The gaps that are one cell wide."""
        self.inner_walls = tuple(self._runs())
        """Each straight run of wall inside the border."""
        # The caches go with the board.
        self.next_steps = cache(self._next_steps)
        self.furthest_in_sight = cache(self._furthest_in_sight)
        self.detours = cache(self._detours)

    @cached_property
    def neighbours(self) -> dict[Cell, list[tuple[Cell, float]]]:
        """Where a body can step from each cell, and how far that is."""
        return {
            (x, y): [
                ((x + dx, y + dy), math.hypot(dx, dy))
                for dx in (-1, 0, 1)
                for dy in (-1, 0, 1)
                if (dx or dy) and self.open.issuperset(((x + dx, y + dy), (x + dx, y), (x, y + dy)))
            ]
            for x, y in self.floor
        }

    def fits(self, x: float, y: float) -> bool:
        """Whether a body here is clear of every wall."""
        column, row = round(x), round(y)
        if (column, row) not in self.open:
            return False
        # A body is narrower than a cell, so it can touch only the three cells around its nearest corner.
        gap_x, gap_y = 0.5 - abs(x - column), 0.5 - abs(y - row)
        if gap_x >= BODY_RADIUS and gap_y >= BODY_RADIUS:
            return True
        next_column, next_row = column + (1 if x > column else -1), row + (1 if y > row else -1)
        return (
            (gap_x >= BODY_RADIUS or (next_column, row) in self.open)
            and (gap_y >= BODY_RADIUS or (column, next_row) in self.open)
            and ((next_column, next_row) in self.open or math.hypot(gap_x, gap_y) >= BODY_RADIUS)
        )

    def clear_line(self, start: Vector, end: Vector) -> bool:
        """Whether a body can go straight between two places where it fits."""
        (x0, y0), (x1, y1) = start, end
        west, east = (x0 - BODY_RADIUS, x1 + BODY_RADIUS) if x0 < x1 else (x1 - BODY_RADIUS, x0 + BODY_RADIUS)
        north, south = (
            (y0 - BODY_RADIUS, y1 + BODY_RADIUS) if y0 < y1 else (y1 - BODY_RADIUS, y0 + BODY_RADIUS)
        )
        for wall in self.inner_walls:
            nearby = wall[0] < east and wall[2] > west and wall[1] < south and wall[3] > north
            if nearby and _brushes(wall, x0, y0, x1 - x0, y1 - y0):
                return False
        return True

    def _cells(self, marks: str) -> tuple[Cell, ...]:
        return tuple(
            (x, y) for y, row in enumerate(self.layout) for x, mark in enumerate(row) if mark in marks
        )

    def _runs(self) -> Iterator[Box]:
        inside = [row[1:-1] for row in self.layout[1:-1]]
        for upright, lines in ((True, ["".join(it) for it in zip(*inside, strict=True)]), (False, inside)):
            for at, line in enumerate(lines, start=1):
                start = 0.5
                for mark, run in groupby(line):
                    end = start + len([*run])
                    if mark == "#" and end - start > 1:
                        yield (
                            (at - 0.5, start, at + 0.5, end) if upright else (start, at - 0.5, end, at + 0.5)
                        )
                    start = end

    def _next_steps(self, goal: Cell) -> dict[Cell, Cell]:
        """For every cell, the next on a breadth-first path to `goal`.

        Of paths with equally few steps the shortest is taken, or cats would zigzag across open floor.
        """
        steps, lengths = {goal: goal}, {goal: 0.0}
        ring = [goal]
        while ring:
            reached: dict[Cell, float] = {}
            for cell in ring:
                for neighbour, length in self.neighbours[cell]:
                    if neighbour not in lengths and lengths[cell] + length < reached.get(neighbour, math.inf):
                        reached[neighbour], steps[neighbour] = lengths[cell] + length, cell
            lengths |= reached
            ring = list(reached)
        return steps

    def _furthest_in_sight(self, start: Cell, goal: Cell) -> Cell:
        steps = self.next_steps(goal)
        cell = steps[start]
        while cell != goal and self.clear_line(start, steps[cell]):
            cell = steps[cell]
        return cell

    def _detours(self, goal: Cell) -> dict[Cell, Cell]:
        """The next step from each cell that cannot see `goal`."""
        return {cell: step for cell, step in self.next_steps(goal).items() if not self.clear_line(cell, goal)}


def _brushes(wall: Box, x: float, y: float, dx: float, dy: float) -> bool:
    """With both ends clear, a sweep can meet a wall only by crossing it or by passing near a corner."""
    left, top, right, bottom = wall[0] - x, wall[1] - y, wall[2] - x, wall[3] - y
    half_width, half_height = (right - left) / 2, (bottom - top) / 2
    middle_x, middle_y = left + half_width, top + half_height
    length = math.hypot(dx, dy)
    off_line = abs(middle_x * dy - middle_y * dx) - half_width * abs(dy) - half_height * abs(dx)
    if off_line >= BODY_RADIUS * length:
        return False
    if (
        off_line < 0
        and abs(middle_x - dx / 2) < half_width + abs(dx) / 2
        and abs(middle_y - dy / 2) < half_height + abs(dy) / 2
    ):
        return True
    return any(
        0 < corner_x * dx + corner_y * dy < length * length
        and abs(corner_x * dy - corner_y * dx) < BODY_RADIUS * length
        for corner_x, corner_y in ((left, top), (right, top), (left, bottom), (right, bottom))
    )
