"""The food. Each drawing has a radius of about 1, about the origin."""

import math
from functools import cache
from typing import NamedTuple

from cabinet.games.feast.rules.menu import Kind
from cabinet.games.feast.rules.throws import Throw
from cabinet.kit.draw import (
    CREAM,
    INK,
    SKY,
    WHITE,
    Area,
    Colour,
    Stamp,
    arc,
    box,
    faded,
    line,
    mixed,
    oval,
    rgb,
    star,
)

RED = rgb(0xEE2E31)
NOODLE = rgb(0xFFDF80)
RIND, DARK_RIND, FLESH = rgb(0x5CC24A), rgb(0x1C7A3A), rgb(0xFF5468)
STEEL = rgb(0xD5DCEE)
_DOUGH, _CRUST, _COCOA = rgb(0xF2B35F), rgb(0xD98B36), rgb(0x66351F)
_ICING, _CHEESE, _MINT = rgb(0xFF8FC4), rgb(0xFFD23F), rgb(0x8CEBC0)
_SHINE = faded(WHITE, 0.65)
_EDGE = 0.1


class Food(NamedTuple):
    stamp: Stamp
    colour: Colour
    """Of its crumbs and its splash."""
    size: float = 1.0


def food_of(throw: Throw) -> Food:
    if throw.kind is Kind.SNACK:
        return snacks()[throw.flavour % len(snacks())]
    if throw.kind is Kind.MELON:
        return melon(bitten=bool(throw.bitten_by))
    return {Kind.PIE: pie, Kind.CHILLI: chilli, Kind.SPAGHETTI: spaghetti}[throw.kind]()


@cache
def snacks() -> tuple[Food, ...]:
    """None is red, which is the chilli's colour."""
    return (_doughnut(), _pizza(), _ice_cream(), _burger(), _banana(), _cookie())


def blob(
    x: float, y: float, radius: float, colour: Colour, stretch: float = 1.0, angle: float = 0.0
) -> bytes:
    """An oval with the outline that all of Feast's props have."""
    return oval(x, y, radius, colour, stretch=stretch, angle=angle, rim=_EDGE, rim_colour=INK, shade=0.22)


def slab(area: Area, colour: Colour, corner: float, angle: float = 0.0) -> bytes:
    return box(area, colour, corner, angle=angle, rim=_EDGE, rim_colour=INK, shade=0.2)


def cloud(colour: Colour, *discs: tuple[float, float, float], edge: float = _EDGE) -> bytes:
    """Discs, each an x, a y and a radius, that melt into one shape with one outline."""
    outline = (oval(x, y, radius + edge, INK) for x, y, radius in discs)
    return b"".join([*outline, *(oval(x, y, radius, colour) for x, y, radius in discs)])


def _wedge(y: float, radius: float, colour: Colour) -> bytes:
    """A triangle that points down."""
    return star(
        0, y, radius, colour, points=3, waist=1, rounding=0.2, angle=math.pi, rim=_EDGE, rim_colour=INK
    )


def _doughnut() -> Food:
    colours = (WHITE, SKY, _CHEESE)
    sprinkles = (
        box(
            Area(0.58 * math.sin(n * 0.9), 0.56 * math.cos(n * 0.9), 0.26, 0.1), colours[n % 3], 0.05, angle=n
        )
        for n in range(7)
    )
    stamp = Stamp(
        blob(0, 0, 1, _DOUGH), oval(0, -0.03, 0.79, _ICING, shade=0.15), *sprinkles, oval(0, 0, 0.3, INK)
    )
    return Food(stamp, _ICING)


def _pizza() -> Food:
    toppings = (oval(x, y, 0.18, rgb(0xD9532B)) for x, y in ((-0.3, -0.2), (0.3, -0.14), (-0.02, 0.32)))
    crust = slab(Area(0, -0.64, 2.0, 0.52), _CRUST, 0.26)
    return Food(Stamp(_wedge(-0.12, 1.25, _CHEESE), *toppings, crust), _CHEESE, 1.05)


def _ice_cream() -> Food:
    stamp = Stamp(
        _wedge(0.42, 0.84, _DOUGH),
        line(-0.22, 0.3, 0.12, 0.68, 0.07, _CRUST),
        line(0.22, 0.3, -0.12, 0.68, 0.07, _CRUST),
        cloud(_MINT, (0, -0.42, 0.56), (-0.44, -0.04, 0.22), (0, 0.02, 0.24), (0.44, -0.04, 0.22)),
        oval(-0.22, -0.62, 0.16, _SHINE, stretch=0.6, angle=-0.7),
        *(oval(x, y, 0.07, _COCOA) for x, y in ((0.22, -0.56), (-0.1, -0.24), (0.3, -0.18))),
    )
    return Food(stamp, _MINT, 1.1)


def _burger() -> Food:
    stamp = Stamp(
        slab(Area(0, 0.58, 1.8, 0.6), _DOUGH, 0.3),
        blob(0, -0.24, 0.96, _DOUGH, 0.72),
        slab(Area(0, 0.3, 2.0, 0.52), _COCOA, 0.26),
        box(Area(0.2, 0.17, 0.42, 0.42), _CHEESE, 0.06, angle=math.pi / 4),
        slab(Area(0, 0.03, 2.1, 0.38), RIND, 0.19),
        *(oval(x, y, 0.09, CREAM, stretch=0.6, angle=x) for x, y in ((-0.4, -0.46), (0, -0.6), (0.4, -0.44))),
    )
    return Food(stamp, _DOUGH)


def _banana() -> Food:
    bend = {"start": 1.75, "sweep": 2.2}
    stamp = Stamp(
        line(0.72, -0.4, 0.8, -0.86, 0.3, INK),
        arc(-0.1, -0.45, 0.85, 0.72, INK, **bend),
        arc(-0.1, -0.45, 0.85, 0.52, _CHEESE, **bend),
        arc(-0.1, -0.45, 0.92, 0.07, _CRUST, start=2.0, sweep=1.7),
        line(0.76, -0.6, 0.8, -0.86, 0.13, RIND),
        oval(-0.9, -0.02, 0.12, _COCOA),
    )
    return Food(stamp, _CHEESE, 1.05)


def _cookie() -> Food:
    places = ((-0.42, -0.3), (0.14, -0.52), (0.5, -0.04), (-0.02, 0.02), (-0.42, 0.36), (0.22, 0.5))
    chips = (box(Area(x, y, 0.27, 0.23), _COCOA, 0.08, angle=x * 5) for x, y in places)
    return Food(Stamp(blob(0, 0, 0.95, _DOUGH), *chips), _DOUGH)


@cache
def pie() -> Food:
    stamp = Stamp(
        slab(Area(0, 0.48, 1.6, 0.66), SKY, 0.28),
        cloud(WHITE, (-0.54, -0.02, 0.32), (0.54, -0.02, 0.32), (0, -0.2, 0.48), edge=0.08),
        slab(Area(0, 0.24, 2.05, 0.42), _DOUGH, 0.21),
        blob(0, -0.76, 0.24, FLESH),
    )
    return Food(stamp, WHITE, 1.45)


@cache
def chilli() -> Food:
    spine = [n / 9 for n in range(10)]
    discs = [
        (0.1 - 0.85 * t**2.4 + 0.25 * t, -0.42 + 1.6 * t - 0.25 * t**3, 0.46 - 0.38 * t**1.5) for t in spine
    ]
    eyes = (
        oval(0.1 + side * 0.19, -0.24, 0.15, WHITE)
        + oval(0.1 + side * 0.16, -0.21, 0.075, INK)
        + line(0.1 + side * 0.36, -0.46, 0.1 + side * 0.05, -0.32, 0.09, INK)
        for side in (-1, 1)
    )
    stamp = Stamp(
        slab(Area(0.2, -1.08, 0.28, 0.56), RIND, 0.14, 0.4),
        cloud(RED, *discs, edge=0.08),
        blob(0.1, -0.8, 0.46, RIND, 0.5),
        *eyes,
        arc(0.14, -0.06, 0.22, 0.07, INK, start=2.3, sweep=1.6),
    )
    return Food(stamp, RED, 1.45)


@cache
def spaghetti() -> Food:
    """A forkful. Its loose end is drawn apart, as it hangs to a mouth."""
    coils = (
        slab(Area(x, y, width, 0.42), NOODLE, 0.21, angle)
        for x, y, width, angle in (
            (0, 0.52, 1.3, -0.1),
            (0, -0.44, 1.4, 0.1),
            (0, 0.26, 1.85, 0.14),
            (0, -0.2, 1.9, -0.16),
            (0, 0.04, 2.0, 0.05),
        )
    )
    stamp = Stamp(
        slab(Area(0, -1.2, 0.34, 1.5), STEEL, 0.17),
        *(slab(Area(x, 0.74, 0.28, 0.7), STEEL, 0.14) for x in (-0.26, 0, 0.26)),
        *coils,
        cloud(RED, (-0.3, -0.46, 0.24), (0.05, -0.4, 0.3), (-0.12, -0.12, 0.13), edge=0.06),
        blob(0.42, -0.58, 0.38, rgb(0x9A5230)),
        oval(0.32, -0.68, 0.08, _SHINE),
    )
    return Food(stamp, RED, 1.5)


@cache
def melon(bitten: bool) -> Food:
    seeds = (
        oval(0.46 * math.sin(turn), -0.46 * math.cos(turn), 0.05, INK, stretch=1.8, angle=turn)
        for turn in (n * math.tau / 9 for n in range(9))
    )
    bite = (
        oval(x, y, 0.27, CREAM) for x, y in ((-0.4, 0.3), (0, 0.2), (0.4, 0.3), (-0.18, 0.48), (0.18, 0.48))
    )
    stamp = Stamp(
        oval(0, 0, 1, mixed(RIND, DARK_RIND, 0.5), rim=0.05, rim_colour=INK),
        oval(0, 0, 0.84, FLESH, rim=0.08, rim_colour=CREAM, shade=0.15),
        *seeds,
        *(bite if bitten else ()),
    )
    return Food(stamp, FLESH, 2.0)


@cache
def balloon(colour: Colour) -> Stamp:
    """Its string ends at the origin."""
    return Stamp(
        line(0, 0, 0, -1.3, 0.05, CREAM),
        oval(0, -1.3, 0.12, colour),
        blob(0, -2.0, 0.62, colour, 1.15),
        oval(-0.22, -2.26, 0.1, _SHINE, stretch=1.7, angle=0.5),
    )
