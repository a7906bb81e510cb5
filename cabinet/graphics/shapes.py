"""Smooth shapes, each packed as one instance for `sprite.frag`.

They are plain bytes, so a drawing that does not change can be packed once and added every frame.
"""

import math
import struct

from cabinet.graphics.geometry import CLEAR, Area, Colour

VECTORS = 7
SIZE, OWN_BYTES = 16 * VECTORS, 16 * 5
"""Of an instance. A shape leaves the last two vectors empty, for a `Stamp` to fill."""

BOX, OVAL, STAR, ARC, GLOW, GLYPH = range(6)
pack = struct.Struct("20f32x").pack


def box(
    area: Area,
    colour: Colour,
    radius: float = 0.0,
    *,
    angle: float = 0.0,
    rim: float = 0.0,
    rim_colour: Colour = CLEAR,
    blur: float = 0.0,
    shade: float = 0.0,
) -> bytes:
    """A rounded rectangle. The rim lies inside it, angles run clockwise, and `shade` lights it from above."""
    x, y, width, height = area
    return pack(x, y, width / 2, height / 2, BOX, angle, radius, 0, *colour, *rim_colour, rim, blur, shade, 0)


def oval(
    x: float,
    y: float,
    radius: float,
    colour: Colour,
    *,
    stretch: float = 1.0,
    angle: float = 0.0,
    rim: float = 0.0,
    rim_colour: Colour = CLEAR,
    blur: float = 0.0,
    shade: float = 0.0,
) -> bytes:
    """A disc, or an ellipse whose height is `stretch` times its width."""
    return pack(x, y, radius, radius * stretch, OVAL, angle, 0, 0, *colour, *rim_colour, rim, blur, shade, 0)


def star(
    x: float,
    y: float,
    radius: float,
    colour: Colour,
    *,
    points: int = 5,
    waist: float = 0.5,
    rounding: float = 0.2,
    angle: float = 0.0,
    rim: float = 0.0,
    rim_colour: Colour = CLEAR,
    shade: float = 0.0,
) -> bytes:
    """One point is at the top. `waist` is the inner corners' share of the radius, and 1 gives a polygon."""
    inner = waist if waist < 1 else math.cos(math.pi / points)
    return pack(
        x, y, radius, radius, STAR, angle, points, inner, *colour, *rim_colour, rim, 0, shade, rounding
    )


def arc(
    x: float,
    y: float,
    radius: float,
    thickness: float,
    colour: Colour,
    *,
    start: float = 0.0,
    sweep: float = math.tau,
    blur: float = 0.0,
) -> bytes:
    """A ring, or part of one with round ends. It runs clockwise from `start`, where 0 is the top."""
    reach = radius + thickness / 2
    return pack(
        x, y, reach, reach, ARC, start + sweep / 2, thickness / 2, sweep / 2, *colour, *CLEAR, 0, blur, 0, 0
    )


def line(x0: float, y0: float, x1: float, y1: float, thickness: float, colour: Colour) -> bytes:
    length = math.hypot(x1 - x0, y1 - y0)
    middle = Area((x0 + x1) / 2, (y0 + y1) / 2, length + thickness, thickness)
    return box(middle, colour, thickness / 2, angle=math.atan2(y1 - y0, x1 - x0))


def glow(x: float, y: float, radius: float, colour: Colour) -> bytes:
    """Light that adds to what is under it and fades to nothing at `radius`."""
    return pack(x, y, radius, radius, GLOW, 0, 0, 0, *colour, *CLEAR, 0, 0, 0, 0)
