"""Chompers: a live or drawn face in a round body, with ears that tell the seats apart without colour."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin

from cabinet.art.backdrop import CAMERA
from cabinet.art.easing import clamped
from cabinet.art.palette import INK, SEAT_COLOURS
from cabinet.art.stage import Stage
from cabinet.graphics import shapes
from cabinet.graphics.geometry import Area, Colour, faded
from cabinet.graphics.painter import Material
from cabinet.graphics.stamps import Stamp
from cabinet.play.faces import Face

_MATERIALS = {
    (live, wedge): Material(
        "chomper",
        "chomper",
        CAMERA if live else None,
        ("LIVE",) * live + ("WEDGE",) * wedge,
        vertices=8,
        blend="straight",
        batches=5,
    )
    for live in (False, True)
    for wedge in (False, True)
}
"""A shader for each kind, since a Pi pays for every branch of one in every pixel."""
_pack = struct.Struct("28f").pack
_SHUT_HALF_WEDGE = radians(15)
_OPEN_HALF_WEDGE = radians(50)
_EAR_ANGLE = 0.72
_EAR_STEP = radians(22.5)
"""Ears follow a heading in steps, which a turn is too quick to show."""
_NOWHERE = (0.0, 0.0, 0.0, 0.0)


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
    throat: bool = False
    """Its open jaws show the rim's colour, and not what is behind them."""


def mark(
    seat: int, x: float, y: float, radius: float, colour: Colour | None = None, angle: float = 0.0
) -> bytes:
    """The seat's own shape: a disc, triangle, square or star."""
    colour = colour or SEAT_COLOURS[seat]
    rim, ink = radius * 0.2, faded(INK, colour[3])
    if seat == 0:
        return shapes.oval(x, y, radius * 0.92, colour, angle=angle, rim=rim, rim_colour=ink, shade=0.25)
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
    """Give them all at once: neighbours of a kind then share a draw call, as do the shapes behind them."""
    shown = [chomper for chomper in chompers if chomper.radius > 0.5]
    if shown:
        stage.canvas.add(*map(ears, shown))
    live = stage.backdrop.has_picture
    for chomper in shown:
        face = chomper.face if live else None
        material = _MATERIALS[face is not None, chomper.heading is not None]
        stage.canvas.batch(material).append(_body(chomper, face, stage))


def ears(chomper: Chomper) -> bytes:
    heading = chomper.heading and round(chomper.heading / _EAR_STEP) * _EAR_STEP
    pair = _ears(chomper.seat, chomper.colour, heading)
    return pair.at(chomper.x, chomper.y, chomper.radius, chomper.opacity, 0.0, chomper.tilt, chomper.squash)


@lru_cache(maxsize=256)
def _ears(seat: int, colour: Colour | None, heading: float | None) -> Stamp:
    lean, apart = 0.0, _EAR_ANGLE
    if heading is not None:
        # The ears lean back, and part to let an upturned mouth open between them.
        lean = -0.42 * cos(heading)
        apart *= 1 + 0.95 * max(0.0, -sin(heading))
    sides = (lean - apart, lean + apart)
    return Stamp(*(mark(seat, 1.04 * sin(it), -1.04 * cos(it), 0.33, colour, it) for it in sides))


def _body(chomper: Chomper, face: Face | None, stage: Stage) -> bytes:
    """See `chomper.vert`."""
    heading, mouth, radius, squash = chomper.heading, clamped(chomper.mouth), chomper.radius, chomper.squash
    half_wedge = 0.0 if heading is None else _SHUT_HALF_WEDGE + (_OPEN_HALF_WEDGE - _SHUT_HALF_WEDGE) * mouth
    if face:
        crop, brightness = stage.backdrop.cut_out(face)
        # A face in shadow is lifted until its features show, but not so far that dark skin turns pale.
        features = (0.6 * clamped((0.41 - brightness) / 0.16), 0.0, 0.0, 0.0)
    else:
        crop, features = _NOWHERE, _eyes(heading, half_wedge)
    place = (chomper.x, chomper.y, radius * (1 + squash), radius * (1 - squash))
    form = (heading or 0.0, chomper.tilt, half_wedge, chomper.tint)
    blinking = (stage.time_s + chomper.seat * 1.13) % 3.7 < 0.12
    rim = (*chomper.rim_colour[:3], 0.94 if chomper.throat else -1.0)
    rest = (blinking, chomper.smile, mouth, chomper.opacity)
    return _pack(
        *place, *form, *(chomper.colour or SEAT_COLOURS[chomper.seat]), *rim, *crop, *features, *rest
    )


def _eyes(heading: float | None, half_wedge: float) -> tuple[float, float, float, float]:
    """The point between them, and the way from there to the right one. They stay clear of the wedge."""
    if heading is None:
        return (0.0, -0.22, 0.3, 0.0)
    across, down = cos(heading), sin(heading)
    up = max(0.0, -down)
    x = -across * (half_wedge * 0.3 - 0.06)
    y = -0.47 + up * (0.18 + half_wedge * 0.42) + max(0.0, down) * 0.08
    apart = 0.22 + up * 0.29 + max(0.0, down) * 0.06
    return (x, y, apart, -0.04 * across)
