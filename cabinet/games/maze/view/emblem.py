"""Maze in one small picture: a cat chases the mouse round a wall, with the cheese in the middle."""

import math

from cabinet.games.maze.view.icons import CHEESE_ICON, MOUSE_ICON, cat_icon
from cabinet.kit.draw import GOLD, INK, ORANGE, Area, Stage, arc, faded, glow

_LAP_S = 5.0
_WALLS = ((0.23, 0.5, 5.0), (0.47, 3.6, 2.5), (0.47, 0.3, 2.7))
"""The radius, as a share of the emblem, and the start and sweep of each."""
_LANE = 0.35


def draw_emblem(stage: Stage, area: Area) -> None:
    x, y, side = area.x, area.y, area.short_side
    lap = 4.3 + (0.0 if stage.reduced_motion else stage.time_s / _LAP_S * math.tau)

    def runner(angle: float, phase: float) -> tuple[float, float]:
        bob = side * 0.012 * stage.wave(2.5, phase)
        return (x + _LANE * side * math.sin(angle), y - _LANE * side * math.cos(angle) + bob)

    stage.canvas.add(
        *(
            arc(x, y, radius * side, width * side, colour, start=start, sweep=sweep)
            for width, colour in ((0.06, INK), (0.04, ORANGE))
            for radius, start, sweep in _WALLS
        ),
        glow(x, y, side * 0.3, faded(GOLD, 0.6)),
        CHEESE_ICON.at(x, y + side * 0.02, side * (0.12 + 0.006 * stage.wave(1.0))),
        cat_icon().at(*runner(lap - 1.15, 0.3), side * 0.125),
        MOUSE_ICON.at(*runner(lap, 0.0), side * 0.1),
    )
