"""The maze from above, with everything that is in it."""

import math
from functools import cache, lru_cache

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.levels import FIRST
from cabinet.games.maze.rules.round import MazeRound
from cabinet.games.maze.view.icons import CHEESE_ICON, MOUSE_ICON, cat_icon, cat_shapes
from cabinet.games.maze.view.motion import Moment
from cabinet.kit import ZERO, Vector
from cabinet.kit.draw import (
    CREAM,
    GOLD,
    PANEL,
    SEAT_COLOURS,
    Area,
    Panel,
    Stage,
    Stamp,
    arc,
    box,
    faded,
    glow,
    mark,
    panel,
    rgb,
    shadow,
)

_BORDER = 0.34
"""How much of the outer wall is shown, in cells."""
SHAPE = (FIRST.columns - 2 + 2 * _BORDER) / (FIRST.rows - 2 + 2 * _BORDER)
_WALL = rgb(0x6F74D8)
_GAZE = Stamp(arc(0, 0, 1.9, 0.36, faded(CREAM, 0.8), start=-0.55, sweep=1.1))


def _cell(board: Board, area: Area) -> float:
    return min(area.width / (board.columns - 2 + 2 * _BORDER), area.height / (board.rows - 2 + 2 * _BORDER))


def on_radar(board: Board, area: Area, place: Vector) -> Vector:
    cell = _cell(board, area)
    return (
        area.x + (place[0] - (board.columns - 1) / 2) * cell,
        area.y + (place[1] - (board.rows - 1) / 2) * cell,
    )


def draw_radar(stage: Stage, area: Area, round_: MazeRound, moment: Moment) -> None:
    plan, left, top, cell, size = _plan(round_.board, area)
    x, y = left + moment.mouse.x * cell, top + moment.mouse.y * cell
    stage.canvas.add_panels(plan)
    parts = [_GAZE.at(x, y, size, turn=moment.yaw + math.pi / 2)]
    for index, cat in enumerate(moment.cats):
        blip = _cat_blip(round_.drivers.get(index), round_.cats_awake)
        parts.append(blip.at(left + cat.x * cell, top + cat.y * cell, size))
    stage.canvas.add(*parts, MOUSE_ICON.at(x, y, size))


@cache
def _cat_blip(driver: int | None, awake: bool) -> Stamp:
    if driver is None:
        return cat_icon(awake=awake)
    colour = SEAT_COLOURS[driver]
    cat = cat_shapes(1.25, colour, awake)
    return Stamp(glow(0, 0, 3, faded(colour, 0.6)), cat, mark(driver, 1.05, 0.85, 0.6))


@lru_cache(maxsize=4)
def _plan(board: Board, area: Area) -> tuple[Panel, float, float, float, float]:
    """With the place of the first cell, a cell's side and an icon's size."""
    cell = _cell(board, area)
    area = Area(area.x, area.y, *((cells - 2 + 2 * _BORDER) * cell for cells in (board.columns, board.rows)))
    size = cell * 0.22 + 10
    plate = panel(area, PANEL, cell * 0.7, rim=_BORDER * cell, rim_colour=_WALL)
    parts = [plate.edge]
    for left, top, right, bottom in board.inner_walls:
        # A wall that meets the border runs into it, which hides its rounded end.
        top -= _BORDER * 0.8 if top < 1 else 0.0
        bottom += _BORDER * 0.8 if bottom > board.rows - 2 else 0.0
        left -= _BORDER * 0.8 if left < 1 else 0.0
        right += _BORDER * 0.8 if right > board.columns - 2 else 0.0
        middle = on_radar(board, area, ((left + right) / 2, (top + bottom) / 2))
        parts.append(box(Area(*middle, (right - left) * cell, (bottom - top) * cell), _WALL, cell * 0.2))
    x, y = on_radar(board, area, board.cheese)
    parts += [glow(x, y, size * 3.4, faded(GOLD, 0.7)), CHEESE_ICON.at(x, y, size * 1.05)]
    plan = Panel(shadow(area, cell * 0.7) + plate.flat, b"".join(parts), plate.solid)
    return plan, *on_radar(board, area, ZERO), cell, size
