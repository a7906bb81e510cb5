"""Flat pictures of the mouse, a cat and the cheese, of radius 1. Each has its own colour and outline."""

from functools import cache

from cabinet.kit.draw import CREAM, GOLD, INK, Colour, Stamp, oval, rgb, star

ALARM = rgb(0xFF6A4D)
_PINK = rgb(0xFF9DB4)
_HOLE = rgb(0xB85F00)
_SIDES = (-1, 1)
_RIM = 0.16

MOUSE_ICON = Stamp(
    *(oval(side * 0.78, -0.72, 0.66, _PINK, rim=_RIM, rim_colour=INK) for side in _SIDES),
    oval(0, 0, 1, CREAM, rim=_RIM, rim_colour=INK, shade=0.15),
    *(oval(side * 0.32, -0.08, 0.14, INK) for side in _SIDES),
    oval(0, 0.34, 0.18, _PINK),
)
CHEESE_ICON = Stamp(
    star(0, 0, 1.5, GOLD, points=3, waist=1.0, angle=0.12, rim=_RIM, rim_colour=INK, shade=0.2),
    *(oval(*hole, _HOLE) for hole in ((-0.42, 0.3, 0.24), (0.36, 0.32, 0.19), (0.05, -0.3, 0.22))),
)


@cache
def cat_icon(colour: Colour = ALARM, awake: bool = True) -> Stamp:
    return Stamp(cat_shapes(1.0, colour, awake))


def cat_shapes(radius: float, colour: Colour, awake: bool) -> bytes:
    (openness, slant), rim = (0.7, 0.45) if awake else (0.25, 0.0), radius * _RIM
    ears, eyes = b"", b""
    for side in _SIDES:
        ear = (side * radius * 0.58, -radius * 0.6, radius * 0.72)
        ears += star(*ear, colour, points=3, waist=1, angle=side * 0.4, rim=rim, rim_colour=INK)
        eyes += oval(side * radius * 0.4, 0, radius * 0.25, INK, stretch=openness, angle=-side * slant)
    return ears + oval(0, 0, radius * 1.08, colour, stretch=0.88, rim=rim, rim_colour=INK, shade=0.2) + eyes
