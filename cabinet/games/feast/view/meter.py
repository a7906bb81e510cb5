"""The clock, and the meter that the table fills on its way to a cup."""

import math
from functools import cache, lru_cache

from cabinet.games.feast.rules.menu import PLAY_S
from cabinet.games.feast.rules.round import FeastRound
from cabinet.kit import Vector
from cabinet.kit.draw import (
    CREAM,
    GOLD,
    INK,
    PANEL,
    RIM,
    SKY,
    WHITE,
    Area,
    Panel,
    Stage,
    Stamp,
    box,
    faded,
    glow,
    oval,
    panel,
    rgb,
    ring,
    star,
    towards,
)

_LAST_S = 5
_FILL, _HURRY = rgb(0x6FDB55), rgb(0xFF8A5C)


class Meter:
    def __init__(self) -> None:
        self.end: Vector = (0.0, 0.0)
        """How far it is filled to, on the screen."""
        self._share = 0.0

    def draw(self, round_: FeastRound, stage: Stage, area: Area, seconds: float) -> None:
        canvas, side = stage.canvas, area.height
        self._share = towards(self._share, min(1.0, round_.eaten / round_.goal), 6.0, seconds)
        tube = Area(area.x + side * 0.32, area.y, area.width - side * 1.64, side * 0.72)
        inside = tube.inset(12)
        width = inside.height + (inside.width - inside.height - side * 0.3) * self._share
        fill = Area(inside.left + width / 2, inside.y, width, inside.height)
        self.end = (fill.right, fill.y)
        cup_x, won = area.right - side / 2, round_.won
        canvas.add_panels(_tube(tube))
        canvas.add(
            box(fill, GOLD if won else _FILL, 23, shade=0.3),
            box(Area(fill.x, fill.top + 13, width - 40, 9), faded(WHITE, 0.5), 5),
            *[glow(cup_x, area.y, side, GOLD)] * won,
            _cup().at(cup_x, area.y, side * (0.6 if won else 0.54), turn=0.15 * stage.wave(1.2) * won),
        )
        x = max(min(fill.right - 56, cup_x - side * 1.1), fill.left + fill.height / 2)
        canvas.text(str(round_.eaten), x, fill.y, 52, WHITE, rim=RIM, rim_colour=INK)
        _draw_clock(round_.left_s, stage, area.left + side / 2, area.y, side / 2)


def _draw_clock(left_s: float, stage: Stage, x: float, y: float, radius: float) -> None:
    hurry = left_s <= _LAST_S
    stage.canvas.add(
        oval(x, y, radius, INK), ring(x, y, radius * 0.82, 12, left_s / PLAY_S, _HURRY if hurry else SKY)
    )
    stage.canvas.text(
        str(math.ceil(left_s)), x, y, radius * (1.1 if hurry else 0.85), _HURRY if hurry else CREAM
    )


@lru_cache(maxsize=2)
def _tube(area: Area) -> Panel:
    return panel(area, PANEL, 34, rim=6, rim_colour=CREAM)


@cache
def _cup() -> Stamp:
    def gilt(area: Area, corner: float) -> bytes:
        return box(area, GOLD, corner, rim=0.08, rim_colour=INK, shade=0.25)

    return Stamp(
        oval(0, 0, 1.08, PANEL, rim=0.09, rim_colour=CREAM),
        *(oval(x, -0.26, 0.29, PANEL, rim=0.11, rim_colour=GOLD) for x in (-0.5, 0.5)),
        gilt(Area(0, 0.36, 0.36, 0.6), 0.08),
        gilt(Area(0, 0.62, 0.9, 0.32), 0.12),
        gilt(Area(0, -0.18, 1.06, 1.06), 0.5),
        gilt(Area(0, -0.58, 1.16, 0.32), 0.12),
        star(0, -0.1, 0.26, WHITE),
    )
