"""The maze, and what fits where. Cell (x, y) is centred on those whole coordinates."""

import math
from collections.abc import Iterator
from itertools import groupby

from cabinet.kit import Vector

Cell = tuple[int, int]

LAYOUT = (
    "###############",
    "#M..#......#.C#",
    "#...#......#..#",
    "#.......#..#..#",
    "#...#...#.....#",
    "#...#.C.#..#..#",
    "#...#...#..#..#",
    "#...#........C#",
    "#.......#.....#",
    "#.C.....#....*#",
    "###############",
)
COLUMNS, ROWS = len(LAYOUT[0]), len(LAYOUT)
BODY_RADIUS = 0.22


def _cells(marks: str) -> tuple[Cell, ...]:
    return tuple((x, y) for y, row in enumerate(LAYOUT) for x, mark in enumerate(row) if mark in marks)


WALLS = _cells("#")
FLOOR = _cells(".MC*")
OPEN = frozenset(FLOOR)
"""Every other cell is wall, also outside the board."""
(MOUSE_START,) = _cells("M")
(CHEESE,) = _cells("*")
CAT_STARTS = _cells("C")
DOORWAYS = tuple((x, y) for x, y in FLOOR if (x, y - 1) not in OPEN and (x, y + 1) not in OPEN)
"""The gaps that are one cell wide."""


def _inner_walls() -> Iterator[tuple[float, float, float, float]]:
    for x in range(1, COLUMNS - 1):
        for mark, run in groupby(range(1, ROWS - 1), key=[row[x] for row in LAYOUT].__getitem__):
            if mark == "#":
                rows = list(run)
                yield (x - 0.5, rows[0] - 0.5, x + 0.5, rows[-1] + 0.5)


INNER_WALLS = tuple(_inner_walls())
"""The left, top, right and bottom of each run of wall inside the border."""


def cell_of(place: Vector) -> Cell:
    return (round(place[0]), round(place[1]))


def fits(x: float, y: float) -> bool:
    """Whether a body here is clear of every wall."""
    column, row = round(x), round(y)
    if (column, row) not in OPEN:
        return False
    # A body is narrower than a cell, so it can touch only the three cells around its nearest corner.
    gap_x, gap_y = 0.5 - abs(x - column), 0.5 - abs(y - row)
    if gap_x >= BODY_RADIUS and gap_y >= BODY_RADIUS:
        return True
    next_column, next_row = column + (1 if x > column else -1), row + (1 if y > row else -1)
    return (
        (gap_x >= BODY_RADIUS or (next_column, row) in OPEN)
        and (gap_y >= BODY_RADIUS or (column, next_row) in OPEN)
        and ((next_column, next_row) in OPEN or math.hypot(gap_x, gap_y) >= BODY_RADIUS)
    )


def clear_line(start: Vector, end: Vector) -> bool:
    """Whether a body can go straight between two places where it fits."""
    (x0, y0), (x1, y1) = start, end
    west, east = (x0 - BODY_RADIUS, x1 + BODY_RADIUS) if x0 < x1 else (x1 - BODY_RADIUS, x0 + BODY_RADIUS)
    north, south = (y0 - BODY_RADIUS, y1 + BODY_RADIUS) if y0 < y1 else (y1 - BODY_RADIUS, y0 + BODY_RADIUS)
    for wall in INNER_WALLS:
        nearby = wall[0] < east and wall[2] > west and wall[1] < south and wall[3] > north
        if nearby and _brushes(wall, x0, y0, x1 - x0, y1 - y0):
            return False
    return True


def _brushes(wall: tuple[float, float, float, float], x: float, y: float, dx: float, dy: float) -> bool:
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


NEIGHBOURS: dict[Cell, tuple[tuple[Cell, float], ...]] = {
    (x, y): tuple(
        ((x + dx, y + dy), math.hypot(dx, dy))
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if (dx or dy) and (x + dx, y + dy) in OPEN and clear_line((x, y), (x + dx, y + dy))
    )
    for x, y in FLOOR
}
"""Where a body can step from each cell, and how far that is."""
