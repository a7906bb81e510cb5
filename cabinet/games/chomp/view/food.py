"""Pellets, strawberries and power pellets."""

import math

from cabinet.art.easing import pop, settle
from cabinet.art.palette import BLUE, CREAM, GOLD, GREEN, INK, SKY
from cabinet.art.stage import Stage
from cabinet.games.chomp.rules.items import RADIUS, Item, Kind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.timing import ticks
from cabinet.games.chomp.view.layout import Layout
from cabinet.graphics import shapes
from cabinet.graphics.geometry import WHITE, faded, mixed, rgb

TAN = rgb(0xFFCF8A)
BERRY = rgb(0xF03A47)
COLOURS = {Kind.PELLET: TAN, Kind.FRUIT: BERRY, Kind.POWER: SKY}
_LEAF = mixed(GREEN, rgb(0x9BE564), 0.5)
_SHINE = faded(WHITE, 0.8)
_WARM_LIGHT = faded(GOLD, 0.4)
_SEEDS = ((-0.42, -0.08), (0.0, 0.0), (0.42, -0.08), (-0.2, 0.36), (0.2, 0.36), (0.0, 0.68))
_POP_IN = ticks(0.75)


def _pellet(x: float, y: float, radius: float) -> bytes:
    return (
        shapes.glow(x, y, radius * 2.3, _WARM_LIGHT)
        + shapes.oval(x, y, radius, TAN, rim=radius * 0.17, rim_colour=INK, shade=0.4)
        + shapes.oval(x - radius * 0.26, y - radius * 0.32, radius * 0.22, _SHINE, stretch=0.7, angle=-0.6)
    )


def _strawberry(x: float, y: float, radius: float) -> bytes:
    rim = radius * 0.13
    return b"".join(
        (
            shapes.glow(x, y, radius * 2.3, faded(BERRY, 0.6)),
            shapes.star(
                *(x, y - radius * 0.02, radius * 1.22, BERRY),
                points=3,
                waist=0.62,
                rounding=0.55,
                angle=math.pi,
                rim=rim,
                rim_colour=INK,
                shade=0.3,
            ),
            *(
                shapes.oval(x + a * radius, y + b * radius, radius * 0.07, CREAM, stretch=1.5)
                for a, b in _SEEDS
            ),
            shapes.star(
                x, y - radius * 0.8, radius * 0.66, _LEAF, waist=0.4, rounding=0.26, rim=rim, rim_colour=INK
            ),
        )
    )


def _power_pellet(x: float, y: float, radius: float, pulse: float = 0.0) -> bytes:
    """It is the one thing on the field that keeps moving, so it catches the eye."""
    return b"".join(
        (
            shapes.glow(x, y, radius * (4.2 + 0.5 * pulse), faded(SKY, 0.9)),
            shapes.arc(x, y, radius * (1.5 + 0.12 * pulse), radius * 0.1, faded(SKY, 0.8)),
            shapes.oval(x, y, radius * 1.2, INK),
            shapes.oval(x, y, radius * 1.08, BLUE, rim=radius * 0.16, rim_colour=TAN, shade=0.45),
            shapes.star(x, y, radius * 0.74, WHITE, points=4, waist=0.3, rounding=0.12, angle=pulse * 0.35),
        )
    )


def drawn(kind: Kind, x: float, y: float, slot: float, pulse: float = 0.0) -> bytes:
    radius = max(RADIUS[kind] * slot, 0.01)
    if kind is Kind.POWER:
        return _power_pellet(x, y, radius, pulse)
    return _pellet(x, y, radius) if kind is Kind.PELLET else _strawberry(x, y, radius)


class Food:
    """Draws the field's items, packing each only once after it has popped in."""

    def __init__(self) -> None:
        self._layout: Layout | None = None
        self._settled: dict[Item, bytes] = {}

    def draw(self, round_: ChompRound, stage: Stage, layout: Layout) -> None:
        before = self._settled if layout == self._layout else {}
        self._layout, self._settled = layout, {}
        now = round_.tick - 1 + stage.blend
        grow = settle if stage.reduced_motion else pop
        changing = []
        for item in round_.items.by_slot.values():
            if packed := before.get(item):
                self._settled[item] = packed
            elif (age := (now - item.appears_at) / _POP_IN) > 0:
                packed = drawn(
                    item.kind, *layout.place(item.x, item.y), layout.slot * grow(age), stage.wave(1.1)
                )
                if age >= 1 and item.kind is not Kind.POWER:
                    self._settled[item] = packed
                else:
                    changing.append(packed)
        stage.canvas.add(*self._settled.values(), *changing)
