"""Signs around the mouse for what the camera may not show: a cat that is close, and the cheese."""

import math

from cabinet.art.easing import clamped
from cabinet.art.palette import GOLD, INK
from cabinet.art.stage import Stage
from cabinet.games.maze.rules.board import CHEESE
from cabinet.games.maze.rules.round import CALM_BEYOND, MazeRound
from cabinet.games.maze.view.icons import ALARM, cat_icon, cheese_icon
from cabinet.graphics.geometry import Area, Colour, faded
from cabinet.graphics.shapes import glow, oval, star

_RADIUS = 52.0
_IN_SIGHT = 0.55
"""What is within this angle of straight ahead needs no sign."""
_NEAR_AND_IN_SIGHT, _WIDE_SCENE = 1.45, 1400.0
"""A wide scene also shows a cat that is level with the mouse."""


def draw_pointers(stage: Stage, round_: MazeRound, scene: Area, alarm: float) -> None:
    """They lie on a ring round the mouse, with straight ahead at its top."""
    ring = Area(scene.x, scene.y + 215, min(scene.width * 0.7, 900), 450)
    angle = round_.seen_at(CHEESE)
    if (size := _size(angle, _IN_SIGHT)) > 1:
        x, y = _on(ring, angle)
        stage.canvas.add(_sign(x, y, size, angle, GOLD), cheese_icon(x, y + size * 0.08, size * 0.52))
    in_sight = _NEAR_AND_IN_SIGHT if scene.width > _WIDE_SCENE else _IN_SIGHT
    for cat in round_.cats if alarm > 0.05 else ():
        angle, gap = round_.seen_at(cat.place), math.dist(cat.place, round_.mouse.place)
        if (size := _size(angle, in_sight) * alarm * clamped((CALM_BEYOND - gap) * 1.5)) > 1:
            x, y = _on(ring, angle)
            stage.canvas.add(
                glow(x, y, size * 2.4, faded(ALARM, 0.7)),
                _sign(x, y, size, angle, ALARM),
                cat_icon(x, y + size * 0.1, size * 0.6),
            )


def _size(angle: float, in_sight: float) -> float:
    return _RADIUS * clamped((abs(angle) - in_sight) * 5)


def _on(ring: Area, angle: float) -> tuple[float, float]:
    return (ring.x + math.sin(angle) * ring.width / 2, ring.y - math.cos(angle) * ring.height / 2)


def _sign(x: float, y: float, radius: float, angle: float, colour: Colour) -> bytes:
    tip = (x + math.sin(angle) * radius * 1.1, y - math.cos(angle) * radius * 1.1)
    arrow = star(*tip, radius * 0.6, colour, points=3, waist=1.0, angle=angle, rim=3, rim_colour=INK)
    return arrow + oval(x, y, radius, INK, rim=radius * 0.13, rim_colour=colour)
