"""Pellets, strawberries and power pellets."""

import math
from functools import cache

from cabinet.games.chomp.rules.items import RADIUS, Item, Kind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.view.layout import Layout
from cabinet.kit import TICK_S
from cabinet.kit.draw import (
    BLUE,
    CREAM,
    GOLD,
    GREEN,
    INK,
    SKY,
    WHITE,
    Life,
    Stage,
    Stamp,
    arc,
    faded,
    glow,
    mixed,
    oval,
    rgb,
    star,
)

TAN = rgb(0xFFCF8A)
BERRY = rgb(0xF03A47)
COLOURS = {Kind.PELLET: TAN, Kind.FRUIT: BERRY, Kind.POWER: SKY}
_LEAF = mixed(GREEN, rgb(0x9BE564), 0.5)
_SEEDS = ((-0.42, -0.08), (0.0, 0.0), (0.42, -0.08), (-0.2, 0.36), (0.2, 0.36), (0.0, 0.68))
_POP_IN_S = 0.75
_PULSE_STEPS = 16

_PELLET = Stamp(
    oval(0, 0, 1, TAN, rim=0.17, rim_colour=INK, shade=0.4),
    oval(-0.26, -0.32, 0.22, faded(WHITE, 0.8), stretch=0.7, angle=-0.6),
)
_STRAWBERRY = Stamp(
    star(
        0,
        -0.02,
        1.22,
        BERRY,
        points=3,
        waist=0.62,
        rounding=0.55,
        angle=math.pi,
        rim=0.13,
        rim_colour=INK,
        shade=0.3,
    ),
    *(oval(x, y, 0.07, CREAM, stretch=1.5) for x, y in _SEEDS),
    star(0, -0.8, 0.66, _LEAF, waist=0.4, rounding=0.26, rim=0.13, rim_colour=INK),
)
_STILL = {Kind.PELLET: _PELLET, Kind.FRUIT: _STRAWBERRY}
_GLOWS = {
    Kind.PELLET: Stamp(glow(0, 0, 2.0, faded(GOLD, 0.52))),
    Kind.FRUIT: Stamp(glow(0, 0, 2.3, faded(BERRY, 0.6))),
    Kind.POWER: Stamp(glow(0, 0, 3.8, faded(SKY, 1.0))),
}


@cache
def _power_pellet(step: int) -> Stamp:
    """It is the one thing on the field that keeps moving, so it catches the eye."""
    pulse = step / _PULSE_STEPS
    return Stamp(
        arc(0, 0, 1.5 + 0.12 * pulse, 0.1, faded(SKY, 0.8)),
        oval(0, 0, 1.2, INK),
        oval(0, 0, 1.08, BLUE, rim=0.16, rim_colour=TAN, shade=0.45),
        star(0, 0, 0.74, WHITE, points=4, waist=0.3, rounding=0.12, angle=pulse * 0.35),
    )


def drawn(kind: Kind, x: float, y: float, slot: float) -> bytes:
    radius = RADIUS[kind] * slot
    return _GLOWS[kind].at(x, y, radius) + (_STILL.get(kind) or _power_pellet(0)).at(x, y, radius)


class Food:
    """Draws the field's items. Packing each only once saves about 100 µs a frame."""

    def __init__(self) -> None:
        self._layout: Layout | None = None
        self._items: list[Item] = []
        self._glows: dict[Item, bytes] = {}
        self._bodies: dict[Item, bytes] = {}
        """A power pellet pulses, so it has none here."""

    def draw_glows(self, round_: ChompRound, stage: Stage, layout: Layout) -> None:
        """Call it before `draw`."""
        if layout != self._layout:
            self._layout, self._items, self._glows, self._bodies = layout, [], {}, {}
        if (items := list(round_.items.by_slot.values())) != self._items:
            self._items = items
            self._glows = self._packed(_GLOWS, self._glows, round_, stage, layout)
            self._bodies = self._packed(_STILL, self._bodies, round_, stage, layout)
        stage.canvas.add_round(*self._glows.values())

    def draw(self, round_: ChompRound, stage: Stage, layout: Layout) -> None:
        stage.add_living(*self._bodies.values())
        for item in self._items if len(self._bodies) < len(self._items) else ():
            if item.kind is Kind.POWER:
                pellet = _power_pellet(round(stage.wave(1.1) * _PULSE_STEPS))
                stage.add_living(_appearing(pellet, item, round_, stage, layout))

    def _packed(
        self,
        stamps: dict[Kind, Stamp],
        known: dict[Item, bytes],
        round_: ChompRound,
        stage: Stage,
        layout: Layout,
    ) -> dict[Item, bytes]:
        """Each item that has a stamp. Only those that are not `known` are packed anew."""
        return {
            item: known.get(item) or _appearing(stamps[item.kind], item, round_, stage, layout)
            for item in self._items
            if item.kind in stamps
        }


def _appearing(stamp: Stamp, item: Item, round_: ChompRound, stage: Stage, layout: Layout) -> bytes:
    age_s = (round_.tick - 1 + stage.blend - item.appears_at) * TICK_S
    life, (x, y) = Life.EASE_IN if stage.reduced_motion else Life.POP_IN, layout.place(item.x, item.y)
    return stamp.living(life, stage.time_s - age_s, _POP_IN_S, x, y, RADIUS[item.kind] * layout.slot)
