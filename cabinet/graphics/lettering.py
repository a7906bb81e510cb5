"""Measures, wraps and packs text."""

import struct
from functools import cache, lru_cache
from typing import NamedTuple

from cabinet.graphics import shapes
from cabinet.graphics.geometry import CLEAR, Area, Colour
from cabinet.graphics.glyphs import EM, SPREAD, Glyphs

LINE_HEIGHT = 1.14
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


@cache
def glyphs() -> Glyphs:
    return Glyphs()


@lru_cache(maxsize=1024)
def width_of(text: str) -> float:
    """In ems."""
    known = glyphs()
    return sum(known[letter].advance for letter in text)


@lru_cache(maxsize=256)
def fit(text: str, width: float, height: float, size: float) -> tuple[tuple[str, ...], float]:
    """The lines and size, at most `size`, that show `text` largest in a box."""
    words = tuple(text.split(" "))
    best: tuple[tuple[str, ...], float] = ((text,), 0.0)
    for count in range(1, min(len(words), _MOST_LINES) + 1):
        lines = _balanced(words, count)
        fitting = min(size, height / (count * LINE_HEIGHT), width / max(*map(width_of, lines), 0.01))
        # Another line has to earn its place.
        if fitting > best[1] * 1.12:
            best = (lines, fitting)
    return best


@lru_cache(maxsize=1024)
def _balanced(words: tuple[str, ...], count: int) -> tuple[str, ...]:
    if count == 1:
        return (" ".join(words),)
    splits = (
        (" ".join(words[:at]), *_balanced(words[at:], count - 1)) for at in range(1, len(words) - count + 2)
    )
    return min(splits, key=lambda lines: max(map(width_of, lines)))


@lru_cache(maxsize=128)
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
) -> Label:
    """As `Canvas.text` draws it. Most text stands still from frame to frame."""
    ems = width_of(text)
    if ems * size > max_width:
        size = max_width / ems
    area = Area(x - align * ems * size / 2, y, ems * size, size)
    return Label(packed(text, area.x, y, size, colour, rim, rim_colour), text, area, bare=True)


def packed(
    text: str, x: float, y: float, size: float, colour: Colour, rim: float = 0.0, rim_colour: Colour = CLEAR
) -> bytes:
    """Instances for one line, centred on `x` and `y`. All rims come first, so that none covers a letter."""
    rims, letters = _templates(text, rim)
    line = _pack_eight(*colour, x, y, size, 0).join(letters)
    return _pack_eight(*rim_colour, x, y, size, 0).join(rims) + line if rim else line


@lru_cache(maxsize=512)
def _templates(text: str, rim: float) -> tuple[list[bytes], list[bytes]]:
    return _template(text, rim, _SHADOW_DROP * min(1.0, rim * 14)) if rim else [], _template(text, 0.0, 0.0)


def _template(text: str, weight: float, drop: float) -> list[bytes]:
    """Letters one em high about the origin, cut where each takes its colour and its line's place and size.

    The vertex shader applies those, so text that moves or fades costs one `join`. An outline is stretched
    down by `drop`, which makes it a shadow too.
    """
    pieces, pen = [b""], -width_of(text) / 2
    for letter in text:
        glyph = glyphs()[letter]
        if glyph.half_width:
            stretch = 1 + drop / 2 / (glyph.half_height - SPREAD / EM + weight)
            place = (pen + glyph.x, glyph.y + drop / 2, glyph.half_width, glyph.half_height * stretch)
            pieces[-1] += _pack_eight(*place, shapes.GLYPH, 0, weight, 0)
            pieces.append(struct.pack("4f32x", *glyph.corners))
        pen += glyph.advance
    return pieces
