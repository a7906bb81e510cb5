"""Chompers: a live or drawn face in a round body, with ears that tell the seats apart without colour."""

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass

from cabinet.art.backdrop import CAMERA
from cabinet.art.palette import INK, SEAT_COLOURS
from cabinet.art.stage import Stage
from cabinet.core.faces import Face
from cabinet.graphics import shapes
from cabinet.graphics.geometry import Area, Colour, faded
from cabinet.graphics.painter import Material

_MATERIAL = Material("chomper", CAMERA)
_pack = struct.Struct("28f").pack
_SHUT_HALF_WEDGE = math.radians(15)
_OPEN_HALF_WEDGE = math.radians(50)
_EAR_ANGLES = (-0.72, 0.72)


@dataclass(slots=True)
class Chomper:
    seat: int
    x: float
    y: float
    radius: float
    heading: float | None = None
    """Radians clockwise from the right. With none it faces us, and has no wedge."""
    mouth: float = 0.0
    """From 0, shut, to 1, wide open."""
    face: Face | None = None
    """Whose live face fills it. `stage.face_of(seat)` gives the seated one."""
    colour: Colour | None = None
    """In place of the seat's."""
    rim_colour: Colour = INK
    tint: float = 0.55
    """How strongly a live face takes the colour."""
    squash: float = 0.0
    """Above 0 it is wider and lower; below, taller."""
    tilt: float = 0.0
    smile: float = 1.0
    """-1 is a frown."""
    opacity: float = 1.0


def mark(
    seat: int, x: float, y: float, radius: float, colour: Colour | None = None, angle: float = 0.0
) -> bytes:
    """The seat's own shape: a disc, triangle, square or star."""
    colour = colour or SEAT_COLOURS[seat]
    rim, ink = radius * 0.2, faded(INK, colour[3])
    if seat == 0:
        return shapes.oval(x, y, radius * 0.92, colour, rim=rim, rim_colour=ink, shade=0.25)
    if seat == 2:
        square = Area(x, y, radius * 1.65, radius * 1.65)
        return shapes.box(square, colour, radius * 0.36, angle=angle, rim=rim, rim_colour=ink, shade=0.25)
    points, waist = (3, 1.0) if seat == 1 else (5, 0.5)
    return shapes.star(
        x,
        y,
        radius * 1.18,
        colour,
        points=points,
        waist=waist,
        rounding=0.28,
        angle=angle,
        rim=rim,
        rim_colour=ink,
    )


def draw_chompers(stage: Stage, chompers: Iterable[Chomper]) -> None:
    """Give them all at once: any number then takes one draw call, besides the shapes behind them."""
    chompers = [chomper for chomper in chompers if chomper.radius > 0.5]
    if chompers:
        stage.canvas.add(*map(ears, chompers))
        stage.canvas.batch(_MATERIAL).extend(_body(chomper, stage) for chomper in chompers)


def ears(chomper: Chomper) -> bytes:
    x, y, radius = chomper.x, chomper.y, chomper.radius
    colour = faded(chomper.colour or SEAT_COLOURS[chomper.seat], chomper.opacity)
    # The ears lean back, and part to let an upturned mouth open between them.
    heading = chomper.heading
    lean = chomper.tilt - (0.0 if heading is None else 0.42 * math.cos(heading))
    parting = 1.0 if heading is None else 1 + 0.95 * max(0.0, -math.sin(heading))
    wide, high = radius * 1.04 * (1 + chomper.squash), radius * 1.04 * (1 - chomper.squash)
    return b"".join(
        mark(
            chomper.seat, x + wide * math.sin(angle), y - high * math.cos(angle), radius * 0.33, colour, angle
        )
        for angle in (lean + side * parting for side in _EAR_ANGLES)
    )


def _body(chomper: Chomper, stage: Stage) -> bytes:
    heading, mouth = chomper.heading, min(max(chomper.mouth, 0.0), 1.0)
    half_wedge = 0.0 if heading is None else _SHUT_HALF_WEDGE + (_OPEN_HALF_WEDGE - _SHUT_HALF_WEDGE) * mouth
    face = chomper.face if stage.backdrop.has_picture else None
    blinking = (stage.time_s + chomper.seat * 1.13) % 3.7 < 0.12
    return _pack(
        *(chomper.x, chomper.y, chomper.radius * (1 + chomper.squash), chomper.radius * (1 - chomper.squash)),
        *(heading or 0.0, chomper.tilt, half_wedge, max(chomper.tint, 0.01) if face else 0.0),
        *(chomper.colour or SEAT_COLOURS[chomper.seat]),
        *chomper.rim_colour,
        *(_crop(face, stage.backdrop.shape) if face else (0.0, 0.0, 0.0, 0.0)),
        *_eyes(heading, half_wedge),
        *(0.12 if blinking else 1.0, chomper.smile, mouth, chomper.opacity),
    )


def _crop(face: Face, shape: float) -> tuple[float, float, float, float]:
    """A square that takes in brow and chin. The texture is not mirrored, so it runs backwards."""
    (x, y), half = face.centre, face.size[1] * 0.63
    return (1 - x + half / shape, y - half, 1 - x - half / shape, y + half)


def _eyes(heading: float | None, half_wedge: float) -> tuple[float, float, float, float]:
    """Side by side, and always clear of the wedge."""
    if heading is None:
        return (-0.3, -0.22, 0.3, -0.22)
    across, down = math.cos(heading), math.sin(heading)
    up = max(0.0, -down)
    x = -across * (half_wedge * 0.3 - 0.06)
    y = -0.47 + up * (0.18 + half_wedge * 0.42) + max(0.0, down) * 0.08
    apart = 0.22 + up * 0.29 + max(0.0, down) * 0.06
    return (x - apart, y + 0.04 * across, x + apart, y - 0.04 * across)
