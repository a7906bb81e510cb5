"""Smooth shapes, packed as instances for `shape.vert`.

They are plain bytes, so a drawing that does not change can be packed once and added every frame.
"""

import math
import struct
from functools import cache
from typing import NamedTuple

from cabinet.graphics.atlas import ATLAS
from cabinet.graphics.geometry import CLEAR, Area, Colour

VECTORS = 7
SIZE, OWN_BYTES = 16 * VECTORS, 16 * 5
"""Of an instance. A shape leaves the last two vectors empty, for a `Stamp` to fill."""

KINDS = ("BOX", "FRAME", "HALO", "OVAL", "STAR", "ARC", "GLOW", "GLYPH")
BOX, FRAME, HALO, OVAL, STAR, ARC, GLOW, GLYPH = range(len(KINDS))
pack = struct.Struct("20f32x").pack
_pack_all_but_piece = struct.Struct("19f").pack
_PIECES_OF_A_RING = 12


class Panel(NamedTuple):
    """An opaque box for `Canvas.add_panels`, in parts, as its middle needs far less work than its edge."""

    flat: bytes
    edge: bytes
    solid: Area
    """Nothing that is behind this shows."""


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
    # A field has only 256 levels, so it spreads no further than the rim needs.
    across, down, spread = ATLAS.star((points, inner, rounding, 0.09 if rim <= radius * 0.06 else 0.3))
    return pack(x, y, radius, radius, STAR, angle, across, down, *colour, *rim_colour, rim, 0, shade, spread)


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
    # Pieces that hug the curve leave the pixels inside it alone.
    count = math.ceil(min(sweep / math.tau, 1) * _PIECES_OF_A_RING) or 1
    ends = sweep < math.tau
    return _pack_all_but_piece(
        x, y, radius, thickness / 2, ARC, start, min(sweep, math.tau), count, *colour, *CLEAR, 0, blur, 0
    ).join(_pieces(-ends, count + ends))


def line(x0: float, y0: float, x1: float, y1: float, thickness: float, colour: Colour) -> bytes:
    length = math.hypot(x1 - x0, y1 - y0)
    middle = Area((x0 + x1) / 2, (y0 + y1) / 2, length + thickness, thickness)
    return box(middle, colour, thickness / 2, angle=math.atan2(y1 - y0, x1 - x0))


def glow(x: float, y: float, radius: float, colour: Colour) -> bytes:
    """Light that adds to what is under it and fades to nothing at `radius`."""
    return pack(x, y, radius, radius, GLOW, 0, 0, 0, *colour, *CLEAR, 0, 0, 0, 0)


def halo(area: Area, colour: Colour, radius: float, spread: float, *, drop: float = 0.0) -> bytes:
    """A shadow or light round a box, which fades to nothing `spread` from it. It ends `drop` lower."""
    x, y, width, height = area
    return _pack_all_but_piece(
        x, y, width / 2, height / 2, HALO, 0, radius, spread, *colour, *CLEAR, drop, 0, 0
    ).join(_pieces(0, 16))


def panel(
    area: Area, colour: Colour, radius: float, *, rim: float, rim_colour: Colour, shade: float = 0.0
) -> Panel:
    """It looks like the `box` with these arguments. Both colours must be opaque."""
    x, y, width, height = area
    depth = min(rim + max(radius - rim, 0) * (1 - math.sqrt(0.5)) + 2, area.short_side / 2)
    middle = area.inset(depth)
    edge = _pack_all_but_piece(
        x, y, width / 2, height / 2, FRAME, 0, radius, depth, *colour, *rim_colour, rim, 0, shade
    ).join(_pieces(0, 4))
    # The middle runs on under the edge, so that no crack can open between them.
    fill = middle.inset(-1)
    return Panel(box(fill, colour, shade=shade * fill.height / height), edge, middle)


@cache
def _pieces(first: int, end: int) -> list[bytes]:
    """The ends of the instances of a shape that is drawn in pieces. What they share joins them."""
    return [b"", *(struct.pack("f32x", piece) for piece in range(first, end))]
