"""Signs around the mouse for what the camera may not show: a cat that is close, and the cheese."""

import math

from cabinet.games.maze.rules.round import CALM_BEYOND, MazeRound
from cabinet.games.maze.view.icons import ALARM, CHEESE_ICON, cat_icon
from cabinet.kit.draw import GOLD, INK, Area, Colour, Stage, Stamp, clamped, faded, glow, oval, star

_RADIUS = 52.0
_IN_SIGHT = 0.55
"""What is within this angle of straight ahead needs no sign."""
_NEAR_AND_IN_SIGHT, _WIDE_SCENE = 1.45, 1400.0
"""A wide scene also shows a cat that is level with the mouse."""


def _sign(colour: Colour) -> bytes:
    arrow = star(0, -1.1, 0.6, colour, points=3, waist=1.0, rim=0.06, rim_colour=INK)
    return arrow + oval(0, 0, 1, INK, rim=0.13, rim_colour=colour)


_TO_CHEESE = Stamp(_sign(GOLD))
_TO_CAT = Stamp(glow(0, 0, 2.4, faded(ALARM, 0.7)), _sign(ALARM))


def draw_pointers(stage: Stage, round_: MazeRound, scene: Area, alarm: float) -> None:
    """They lie on a ring round the mouse, with straight ahead at its top."""
    angle = round_.seen_at(round_.board.cheese)
    if (size := _size(angle, _IN_SIGHT)) > 1:
        x, y = _on_ring(scene, angle)
        stage.canvas.add(
            _TO_CHEESE.at(x, y, size, turn=angle), CHEESE_ICON.at(x, y + size * 0.08, size * 0.52)
        )
    in_sight = _NEAR_AND_IN_SIGHT if scene.width > _WIDE_SCENE else _IN_SIGHT
    for cat in round_.cats if alarm > 0.05 else ():
        if (gap := math.dist(cat.place, round_.mouse.place)) >= CALM_BEYOND:
            continue
        angle = round_.seen_at(cat.place)
        if (size := _size(angle, in_sight) * alarm * clamped((CALM_BEYOND - gap) * 1.5)) > 1:
            x, y = _on_ring(scene, angle)
            stage.canvas.add(_TO_CAT.at(x, y, size, turn=angle), cat_icon().at(x, y + size * 0.1, size * 0.6))


def _size(angle: float, in_sight: float) -> float:
    return _RADIUS * clamped((abs(angle) - in_sight) * 5)


def _on_ring(scene: Area, angle: float) -> tuple[float, float]:
    x, y, width, _ = scene
    return (x + math.sin(angle) * min(width * 0.35, 450), y + 215 - math.cos(angle) * 225)
