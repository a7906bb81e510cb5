"""What a diner wears and holds. Each drawing is in the radii of a head that is at the origin."""

import math
from functools import cache

from cabinet.games.feast.view.food import DARK_RIND, FLESH, RED, RIND, STEEL, cloud
from cabinet.games.feast.view.layout import MOUTH
from cabinet.kit.draw import (
    CREAM,
    GOLD,
    INK,
    SEAT_COLOURS,
    WHITE,
    Area,
    Colour,
    Stamp,
    arc,
    box,
    lettering,
    line,
    mark,
    mixed,
    oval,
    rgb,
)

_EDGE = 0.055
_THROAT, _FIRE = rgb(0x4A0D2A), rgb(0xFF7A1F)


def _patch(area: Area, colour: Colour, corner: float) -> bytes:
    return box(area, colour, corner, rim=_EDGE, rim_colour=INK, shade=0.15)


@cache
def body(seat: int) -> Stamp:
    shirt = mixed(SEAT_COLOURS[seat], INK, 0.25)
    return Stamp(_patch(Area(0, 1.18, 1.6, 0.9), shirt, 0.4), _patch(Area(0, 1.08, 0.86, 0.7), CREAM, 0.28))


@cache
def hand(seat: int, side: int) -> Stamp:
    """A fist at the origin, with a fork on the left and a spoon on the right."""
    handle = _patch(Area(0, -0.2, 0.19, 0.8), STEEL, 0.09)
    if side < 0:
        prongs = b"".join(_patch(Area(x, -0.74, 0.16, 0.4), STEEL, 0.08) for x in (-0.12, 0, 0.12))
        tip = prongs + _patch(Area(0, -0.58, 0.4, 0.22), STEEL, 0.11)
    else:
        tip = oval(0, -0.68, 0.2, STEEL, stretch=1.35, rim=_EDGE, rim_colour=INK, shade=0.3)
    return Stamp(handle, tip, oval(0, 0, 0.23, SEAT_COLOURS[seat], rim=_EDGE, rim_colour=INK, shade=0.25))


@cache
def jaws() -> Stamp:
    """A wide-open mouth about the origin. It shows that the game has seen the real one open."""
    return Stamp(
        oval(0, 0, 0.6, _THROAT, stretch=0.78, rim=0.07, rim_colour=INK),
        oval(0, 0.23, 0.31, FLESH, stretch=0.55, shade=0.2),
        *(
            box(
                Area(x, -0.3 + x * x * 0.62, 0.21, 0.23), WHITE, 0.07, angle=x * 0.6, rim=0.02, rim_colour=INK
            )
            for x in (-0.3, 0.3, -0.105, 0.105)
        ),
    )


@cache
def mouthful(colour: Colour) -> Stamp:
    """What blocks a mouth that has not shut to swallow."""
    return Stamp(cloud(colour, (-0.24, 0.08, 0.2), (0.24, 0.08, 0.2), (0, 0.02, 0.25), edge=0.04))


@cache
def chefs_hat() -> Stamp:
    puffs = ((-0.38, -1.34, 0.29), (0.38, -1.34, 0.29), (0, -1.42, 0.35))
    return Stamp(
        *(oval(x, y, radius, WHITE, rim=_EDGE, rim_colour=INK) for x, y, radius in puffs),
        _patch(Area(0, -1.04, 1.0, 0.44), WHITE, 0.1),
        lettering.packed("×2", 0, -1.05, 0.4, RED),
    )


@cache
def melon_helmet() -> Stamp:
    over = {"start": -1.25, "sweep": 2.5}
    stripes = (
        line(
            0.8 * math.sin(it),
            -0.8 * math.cos(it),
            1.04 * math.sin(it),
            -1.04 * math.cos(it),
            0.13,
            DARK_RIND,
        )
        for it in (-1.1, -0.66, -0.22, 0.22, 0.66, 1.1)
    )
    return Stamp(
        arc(0, 0, 0.88, 0.58, INK, **over),
        arc(0, 0, 0.88, 0.47, RIND, **over),
        *stripes,
        arc(0, 0, 0.68, 0.09, FLESH, **over),
    )


@cache
def cream_mask() -> Stamp:
    """A pie in the face, with two eyes that peer out and the cherry for a nose."""
    splat = [
        (0.62 * math.sin(n * 0.9), 0.56 * math.cos(n * 0.9) - 0.12, 0.25 + n % 3 * 0.03) for n in range(7)
    ]
    eyes = (
        oval(x, -0.26, 0.18, WHITE, rim=0.04, rim_colour=INK) + oval(x * 0.8, -0.24, 0.075, INK)
        for x in (-0.26, 0.26)
    )
    return Stamp(
        *(
            oval(*it, CREAM, rim=0.035, rim_colour=INK)
            for it in (*splat, (-0.42, 0.7, 0.12), (0.52, 0.62, 0.1))
        ),
        oval(0, -0.12, 0.68, CREAM, stretch=0.92),
        *eyes,
        oval(0, 0.04, 0.16, RED, rim=0.035, rim_colour=INK, shade=0.3),
    )


@cache
def moustache(colour: Colour) -> Stamp:
    curl = (
        (0.11, 0.0, 0.11),
        (0.25, 0.03, 0.1),
        (0.38, 0.02, 0.075),
        (0.48, -0.04, 0.06),
        (0.52, -0.12, 0.05),
    )
    discs = ((side * x, MOUTH - 0.2 + y, radius) for side in (-1, 1) for x, y, radius in curl)
    return Stamp(cloud(colour, *discs, edge=0.03))


@cache
def flame() -> Stamp:
    """It starts at the origin and points up."""
    return Stamp(
        *(
            oval(
                math.sin(way) * long * size,
                -math.cos(way) * long * size,
                0.2 * size,
                colour,
                stretch=long / 0.2,
                angle=way,
                rim=0.04,
                rim_colour=edge,
            )
            for colour, edge, size in ((_FIRE, RED, 1.0), (CREAM, GOLD, 0.55))
            for way, long in ((-0.42, 0.46), (0.42, 0.46), (0.0, 0.64))
        )
    )


@cache
def streak_marks(seat: int, lit: int, count: int) -> Stamp:
    unlit = mixed(CREAM, INK, 0.6)
    return Stamp(
        box(Area(0, 0, count * 0.3 + 0.16, 0.38), INK, 0.19),
        *(
            mark(seat, (n - (count - 1) / 2) * 0.3, 0, 0.135, None if n < lit else unlit)
            for n in range(count)
        ),
    )
