"""The maze from above, with everything that is in it."""

import math
from functools import lru_cache

from cabinet.art.avatar import mark
from cabinet.art.palette import CREAM, GOLD, INK, PANEL, SEAT_COLOURS
from cabinet.art.stage import Stage
from cabinet.core.command import Vector
from cabinet.games.maze.rules.board import CHEESE, COLUMNS, INNER_WALLS, ROWS
from cabinet.games.maze.rules.round import MazeRound
from cabinet.games.maze.view.icons import cat_icon, cheese_icon, mouse_icon
from cabinet.games.maze.view.motion import Moment
from cabinet.graphics.geometry import Area, faded, rgb
from cabinet.graphics.shapes import arc, box, glow

_BORDER = 0.34
"""How much of the outer wall is shown, in cells."""
_ACROSS, _DOWN = COLUMNS - 2 + 2 * _BORDER, ROWS - 2 + 2 * _BORDER
SHAPE = _ACROSS / _DOWN
_WALL = rgb(0x6F74D8)
_GAZE = 1.1


def on_radar(area: Area, place: Vector) -> Vector:
    cell = area.width / _ACROSS
    return (area.x + (place[0] - (COLUMNS - 1) / 2) * cell, area.y + (place[1] - (ROWS - 1) / 2) * cell)


def draw_radar(stage: Stage, area: Area, round_: MazeRound, moment: Moment) -> None:
    """`area` has the width to height of `SHAPE`."""
    cell = area.width / _ACROSS
    size = cell * 0.22 + 10
    x, y = on_radar(area, moment.mouse.place)
    ahead = moment.yaw + math.pi / 2
    stage.canvas.add(
        _board(area, size),
        arc(x, y, size * 1.9, size * 0.36, faded(CREAM, 0.8), start=ahead - _GAZE / 2, sweep=_GAZE),
    )
    for index, cat in enumerate(moment.cats):
        at, seat = on_radar(area, cat.place), round_.drivers.get(index)
        if seat is None:
            stage.canvas.add(cat_icon(*at, size, awake=round_.cats_awake))
        else:
            colour = SEAT_COLOURS[seat]
            stage.canvas.add(
                glow(*at, size * 3, faded(colour, 0.6)),
                cat_icon(*at, size * 1.25, colour, round_.cats_awake),
                mark(seat, at[0] + size * 1.05, at[1] + size * 0.85, size * 0.6),
            )
    stage.canvas.add(mouse_icon(x, y, size))


@lru_cache(maxsize=4)
def _board(area: Area, size: float) -> bytes:
    cell = area.width / _ACROSS
    parts = [
        box(area.inset(-20).moved(y=10), faded(INK, 0.5), cell + 20, blur=40),
        box(area, faded(PANEL, 0.92), cell * 0.7, rim=_BORDER * cell, rim_colour=_WALL),
    ]
    for left, top, right, bottom in INNER_WALLS:
        # A wall that meets the border runs into it, which hides its rounded end.
        top -= _BORDER * 0.8 if top < 1 else 0.0
        bottom += _BORDER * 0.8 if bottom > ROWS - 2 else 0.0
        middle = on_radar(area, ((left + right) / 2, (top + bottom) / 2))
        parts.append(box(Area(*middle, (right - left) * cell, (bottom - top) * cell), _WALL, cell * 0.2))
    x, y = on_radar(area, CHEESE)
    return b"".join([*parts, glow(x, y, size * 3.4, faded(GOLD, 0.7)), cheese_icon(x, y, size * 1.05)])
