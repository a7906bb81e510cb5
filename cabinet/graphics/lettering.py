"""Measures, wraps and packs text."""

import struct
from typing import NamedTuple

from cabinet.graphics import shapes
from cabinet.graphics.fonts import cached_by_font
from cabinet.graphics.geometry import CLEAR, Area, Colour
from cabinet.graphics.glyphs import SPREAD, cell_of
from cabinet.graphics.shaping import letters_stand_alone, shaped
from cabinet.graphics.shaping import width_of as width_of
from cabinet.graphics.wrapping import balanced, pieces_of

LINE_HEIGHT = 1.14
_TALL_LINE_HEIGHT = 1.32
"""For scripts with marks above and below their letters."""
_MOST_LINES = 4
_SHADOW_DROP = 0.055
_pack_eight = struct.Struct("8f").pack


class Label(NamedTuple):
    """A line of text on any plate, packed for `Canvas.label`. Keep it for as long as it says the same."""

    shapes: bytes
    text: str
    area: Area
    bare: bool = False
    """It has no plate."""


def label(
    plate: bytes, text: str, x: float, y: float, size: float, colour: Colour, max_width: float
) -> Label:
    letters, _, area, _ = line(text, x, y, size, colour, 0.0, max_width, 0.0, CLEAR)
    return Label(plate + letters, text, area)


def line_height(text: str) -> float:
    """In ems."""
    return LINE_HEIGHT if text.isascii() or letters_stand_alone(text) else _TALL_LINE_HEIGHT


@cached_by_font(256)
def fit(text: str, width: float, height: float, size: float) -> tuple[tuple[str, ...], float]:
    """The lines and size, at most `size`, that show `text` largest in a box."""
    best: tuple[tuple[str, ...], float] = ((text,), 0.0)
    for lines, ems in _wrappings(text):
        fitting = min(size, height / (len(lines) * line_height(text)), width / ems)
        # Another line has to earn its place.
        if fitting > best[1] * 1.12:
            best = (lines, fitting)
    return best


@cached_by_font(256)
def _wrappings(text: str) -> list[tuple[tuple[str, ...], float]]:
    """On one line, on two and so on, each with its width."""
    pieces = pieces_of(text)
    ways = (balanced(pieces, count) for count in range(1, min(len(pieces), _MOST_LINES) + 1))
    return [(lines, max(*map(width_of, lines), 0.01)) for lines in ways]


@cached_by_font(128)
def line(
    text: str,
    x: float,
    y: float,
    size: float,
    colour: Colour,
    align: float,
    max_width: float,
    rim: float,
    rim_colour: Colour,
    kept: bool = True,
) -> Label:
    """As `Canvas.text` draws it. Most text stands still from frame to frame."""
    ems = width_of(text)
    if ems * size > max_width:
        size = max_width / ems
    area = Area(x - align * ems * size / 2, y, ems * size, size)
    return Label(packed(text, area.x, y, size, colour, rim, rim_colour, kept), text, area, bare=True)


def packed(
    text: str,
    x: float,
    y: float,
    size: float,
    colour: Colour,
    rim: float = 0.0,
    rim_colour: Colour = CLEAR,
    kept: bool = True,
) -> bytes:
    """Instances for one line, centred on `x` and `y`. All rims come first, so that none covers a letter.

    They stay good for ever if they are `kept`. If not, only `cached_by_font` may hold them past this frame.
    """
    rims, letters = _templates(text, rim, kept)
    line = _pack_eight(*colour, x, y, size, 0).join(letters)
    return _pack_eight(*rim_colour, x, y, size, 0).join(rims) + line if rim else line


@cached_by_font(512)
def _templates(text: str, rim: float, kept: bool) -> tuple[list[bytes], list[bytes]]:
    rims = _template(text, rim, _SHADOW_DROP * min(1.0, rim * 14), kept) if rim else []
    return rims, _template(text, 0.0, 0.0, kept)


def _template(text: str, weight: float, drop: float, kept: bool) -> list[bytes]:
    """Letters one em high about the origin, cut where each takes its colour and its line's place and size.

    The vertex shader applies those, so text that moves or fades costs one `join`. An outline is stretched
    down by `drop`, which makes it a shadow too.
    """
    pieces, (glyphs, width) = [b""], shaped(text)
    for font, glyph, x, y in glyphs:
        if cell := cell_of(font, glyph, kept):
            stretch = 1 + drop / 2 / (cell.half_height - SPREAD + weight) if drop else 1
            centre = (x + cell.x - width / 2, y + cell.y + drop / 2)
            size = (cell.half_width, cell.half_height * stretch)
            pieces[-1] += _pack_eight(*centre, *size, shapes.GLYPH, 0, weight, 0)
            pieces.append(struct.pack("4f32x", *cell.corners))
    return pieces
