"""Flat pictures of the mouse, a cat and the cheese. Each has a colour and an outline of its own."""

from cabinet.art.palette import CREAM, GOLD, INK
from cabinet.graphics.geometry import Colour, rgb
from cabinet.graphics.shapes import oval, star

ALARM = rgb(0xFF6A4D)
_PINK = rgb(0xFF9DB4)
_HOLE = rgb(0xB85F00)
_SIDES = (-1, 1)


def mouse_icon(x: float, y: float, radius: float) -> bytes:
    rim = radius * 0.16
    ears = [(x + side * radius * 0.78, y - radius * 0.72) for side in _SIDES]
    return b"".join(
        [
            *(oval(*ear, radius * 0.66, _PINK, rim=rim, rim_colour=INK) for ear in ears),
            oval(x, y, radius, CREAM, rim=rim, rim_colour=INK, shade=0.15),
            *(oval(x + side * radius * 0.32, y - radius * 0.08, radius * 0.14, INK) for side in _SIDES),
            oval(x, y + radius * 0.34, radius * 0.18, _PINK),
        ]
    )


def cat_icon(x: float, y: float, radius: float, colour: Colour = ALARM, awake: bool = True) -> bytes:
    rim = radius * 0.16
    ears = (
        star(
            x + side * radius * 0.58,
            y - radius * 0.6,
            radius * 0.72,
            colour,
            points=3,
            waist=1.0,
            angle=side * 0.4,
            rim=rim,
            rim_colour=INK,
        )
        for side in _SIDES
    )
    eyes = (
        oval(
            x + side * radius * 0.4,
            y,
            radius * 0.25,
            INK,
            stretch=0.7 if awake else 0.25,
            angle=-side * 0.45 if awake else 0.0,
        )
        for side in _SIDES
    )
    head = oval(x, y, radius * 1.08, colour, stretch=0.88, rim=rim, rim_colour=INK, shade=0.2)
    return b"".join([*ears, head, *eyes])


def cheese_icon(x: float, y: float, radius: float) -> bytes:
    """A wedge with holes."""
    holes = ((-0.42, 0.3, 0.24), (0.36, 0.32, 0.19), (0.05, -0.3, 0.22))
    wedge = star(
        x,
        y,
        radius * 1.5,
        GOLD,
        points=3,
        waist=1.0,
        angle=0.12,
        rim=radius * 0.16,
        rim_colour=INK,
        shade=0.2,
    )
    return wedge + b"".join(
        oval(x + dx * radius, y + dy * radius, size * radius, _HOLE) for dx, dy, size in holes
    )
