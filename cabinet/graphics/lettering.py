"""Measures, wraps and packs text."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from cabinet.graphics import shapes
from cabinet.graphics.geometry import CLEAR, Colour
from cabinet.graphics.glyphs import Glyphs

LINE_HEIGHT = 1.14
_MOST_LINES = 4
_SHADOW_DROP = 0.055
_GROWS = np.isin(range(shapes.FLOATS), (0, 1, 2, 3, 7))
"""The numbers in an instance that scale with the text: its place, and the length of an em."""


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


@lru_cache(maxsize=256)
def packed(
    text: str, x: float, y: float, size: float, colour: Colour, rim: float, rim_colour: Colour
) -> bytes:
    """Instances for one line, centred on `x` and `y`."""
    template = _template(text, rim)
    instances = template * np.where(_GROWS, np.float32(size), np.float32(1))
    instances[..., :2] += (x, y)
    instances[:-1, :, shapes.FILL] = rim_colour
    instances[-1, :, shapes.FILL] = colour
    return instances.tobytes()


@lru_cache(maxsize=512)
def _template(text: str, rim: float) -> NDArray[np.float32]:
    """One em high, about the origin. All rims come first, so that none covers a neighbouring letter."""
    passes = [(rim, _SHADOW_DROP * min(1.0, rim * 14)), (rim, 0.0), (0.0, 0.0)] if rim else [(0.0, 0.0)]
    instances = []
    for weight, drop in passes:
        pen = -width_of(text) / 2
        for letter in text:
            glyph = glyphs()[letter]
            if glyph.half_width:
                place = (pen + glyph.x, glyph.y + drop, glyph.half_width, glyph.half_height)
                instances.append((*place, shapes.GLYPH, 0, weight, 1, *CLEAR, *CLEAR, *glyph.corners))
            pen += glyph.advance
    return np.array(instances, np.float32).reshape(len(passes), -1, shapes.FLOATS)
