"""Each level's board. The first is always the same, and the others are generated from a seed."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from random import Random
from typing import TypeVar

from cabinet.games.maze.rules.board import Board, Cell

FIRST = Board(
    (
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
)
SIZES = ((17, 13), (19, 13), (19, 15), (21, 15))
"""From level 2 on. A larger one would not fit a Pi 4's frame, nor be readable on the radar."""
CATS = 4
HEAD_ROOM, CHEESE_ROOM = 7.0, 3.5
"""In cells: no cat starts nearer to the mouse, or to the cheese."""
_CATS_APART = 4.0
_FIRST_WALLED, _MOST_WALLED, _WALLED_A_LEVEL = 0.33, 0.4, 0.015
"""The share of the rooms' sides that are walls."""
_FIRST_CATS, _QUICKEST_CATS, _CATS_A_LEVEL = 1.2, 1.5, 0.025

_T = TypeVar("_T")
_Rooms = dict[Cell, set[Cell]]
"""For each room, those that it opens into."""


def cats_pace(level: int) -> float:
    """A larger board leaves more room to dodge, so its cats are quicker."""
    return 1.0 if level <= 1 else min(_QUICKEST_CATS, _FIRST_CATS + _CATS_A_LEVEL * (level - 2))


@lru_cache(maxsize=4)
def board_for(level: int, seed: int) -> Board:
    """Rooms of two or three cells, so that a head can steer through them and a cat can be passed."""
    if level <= 1:
        return FIRST
    random = Random(f"maze {level} {seed}")
    columns, rows = SIZES[min(level - 2, len(SIZES) - 1)]
    xs, ys = _wall_lines(columns, random), _wall_lines(rows, random)
    cells = {
        (x, y): "#"
        for x, y in product(range(columns), range(rows))
        if x in xs[:: len(xs) - 1] or y in ys[:: len(ys) - 1]
    }
    share = min(_MOST_WALLED, _FIRST_WALLED + _WALLED_A_LEVEL * (level - 2))
    for (i, j), (other_i, other_j) in _walled_sides(len(xs) - 1, len(ys) - 1, share, random):
        wall = product(range(xs[other_i], xs[i + 1] + 1), range(ys[other_j], ys[j + 1] + 1))
        cells |= dict.fromkeys(wall, "#")
    mouse, cheese = (1, 1), (columns - 2, rows - 2)
    cells |= {mouse: "M", cheese: "*"}
    free = [cell for cell in product(range(columns), range(rows)) if cell not in cells]
    cells |= dict.fromkeys(_cat_starts(_shuffled(free, random), mouse, cheese), "C")
    return Board(tuple("".join(cells.get((x, y), ".") for x in range(columns)) for y in range(rows)))


def _shuffled(items: Iterable[_T], random: Random) -> list[_T]:
    # Only `random` itself is promised to give the same numbers in every version of Python.
    return sorted(items, key=lambda _: random.random())


def _wall_lines(length: int, random: Random) -> list[int]:
    """Where walls may stand along one side, the outer ones included."""
    rooms = math.ceil((length - 1) / 4)
    narrow = 4 * rooms - (length - 1)
    lines = [0]
    for index in _shuffled(range(rooms), random):
        lines.append(lines[-1] + (3 if index < narrow else 4))
    return lines


def _walled_sides(across: int, down: int, share: float, random: Random) -> Iterator[tuple[Cell, Cell]]:
    """Pairs of rooms, the upper left one first. Between any two rooms, two separate ways always remain."""
    rooms: _Rooms = {room: set() for room in product(range(across), range(down))}
    sides = [((i, j), other) for i, j in rooms for other in ((i + 1, j), (i, j + 1)) if other in rooms]
    for one, other in sides:
        _open(rooms, one, other)
    wanted = round(share * len(sides))
    for one, other in _shuffled(sides, random):
        rooms[one].remove(other)
        rooms[other].remove(one)
        if wanted and _has_two_ways(rooms, one, other):
            wanted -= 1
            yield one, other
        else:
            _open(rooms, one, other)


def _open(rooms: _Rooms, one: Cell, other: Cell) -> None:
    rooms[one].add(other)
    rooms[other].add(one)


def _has_two_ways(rooms: _Rooms, start: Cell, goal: Cell) -> bool:
    """Two paths with no opening in common, as a flow of two: the second may undo steps of the first."""
    used: set[tuple[Cell, Cell]] = set()
    for _ in range(2):
        came_from, queue = {start: start}, [start]
        for room in queue:
            onward = [it for it in rooms[room] if it not in came_from and (room, it) not in used]
            came_from |= dict.fromkeys(onward, room)
            queue += onward
        if goal not in came_from:
            return False
        path = [goal]
        while path[-1] != start:
            path.append(came_from[path[-1]])
        used |= set(pairwise(reversed(path)))
    return True


def _cat_starts(free: list[Cell], mouse: Cell, cheese: Cell) -> list[Cell]:
    cats: list[Cell] = []
    for cell in free:
        roomy = math.dist(cell, mouse) >= HEAD_ROOM and math.dist(cell, cheese) >= CHEESE_ROOM
        if roomy and all(math.dist(cell, cat) >= _CATS_APART for cat in cats):
            cats.append(cell)
    return cats[:CATS]
