"""Turns a line of any script into placed glyphs, with HarfBuzz."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz
from icu4py.breakers import CharacterBreaker

from cabinet.graphics import fonts
from cabinet.graphics.bidi import levels_and_places
from cabinet.graphics.fonts import FINE_EM, Font, cached_by_font, font_for

_WIDER_SPACE = 1.15
"""Outlines would otherwise close the gaps between words."""
_SEPARATE_LETTERS = {None, "Latn", "Cyrl", "Grek", "Armn", "Geor", "Hani", "Hang"}


class Placed(NamedTuple):
    """In ems, from the line's left end and down from half the height of a capital."""

    font: Font
    glyph: int
    x: float
    y: float


class Shaped(NamedTuple):
    glyphs: tuple[Placed, ...]
    width: float


class _Style(NamedTuple):
    """What all the characters of a run share."""

    level: int
    script: str | None
    font: Font


@cached_by_font(1024)
def shaped(text: str) -> Shaped:
    """A letter that no font has becomes a question mark."""
    text = "".join(
        " " if it.isspace() else it if font_for(_inked(it)) else "?" for it in characters(_printable(text))
    )
    order, runs, start = levels_and_places(text), [], 0
    for style, run in groupby(_styles(text, [level for level, _ in order])):
        length = len(list(run))
        runs.append((order[start][1], start, length, style))
        start += length
    glyphs, pen, baseline = [], 0.0, fonts.capital_height() / 2
    for _, start, length, style in sorted(runs):
        buffer = _shape(text, start, length, style)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            x, y = pen + place.x_offset / FINE_EM, baseline - place.y_offset / FINE_EM
            glyphs.append(Placed(style.font, info.codepoint, x, y))
            pen += place.x_advance / FINE_EM * (_WIDER_SPACE if text[info.cluster] == " " else 1)
    return Shaped(tuple(glyphs), pen)


def width_of(text: str) -> float:
    """In ems."""
    return shaped(text).width


def missing_letters(text: str) -> list[str]:
    """Those that no font has."""
    return sorted({it for it in characters(_printable(text)) if not font_for(_inked(it))})


def characters(text: str) -> list[str]:
    """As a reader counts them: each with its accents and vowel signs."""
    return list(text if text.isascii() else CharacterBreaker(text, "und"))


def letters_stand_alone(text: str) -> bool:
    """It still reads properly if its characters are drawn one by one, from the left."""
    return all(_script(letter) in _SEPARATE_LETTERS for letter in text)


def _printable(text: str) -> str:
    # A file's name may hold control codes, or bytes that were not text.
    return "".join(" " if unicodedata.category(it) in ("Cc", "Cs") else it for it in text)


def _inked(letters: str) -> str:
    """Without spaces, joiners, direction marks and variation selectors, which need no glyph."""
    return "".join(it for it in letters if _has_ink(it))


@lru_cache(maxsize=4096)
def _has_ink(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category != "Cf" and category[0] != "Z" and "VARIATION" not in unicodedata.name(letter, "")


@lru_cache(maxsize=4096)
def _script(letter: str) -> str | None:
    """None for what all scripts share. Japanese counts as one script."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(letter)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return "Hani" if script in ("Hira", "Kana") else script


def _styles(text: str, levels: list[int]) -> Iterator[_Style]:
    """For each code point. All the letters of a script come from one font, if one has them all."""
    script, start = next(filter(None, map(_script, text)), None), 0
    letters: dict[str | None, str] = {}
    for letter in sorted(set(text)):
        letters[_script(letter)] = letters.get(_script(letter), "") + letter
    for character in characters(text):
        script, needed = _script(character[0]) or script, _inked(character)
        font = font_for(_inked(letters[script])) if script else None
        # Digits and plain punctuation look the same in every language.
        if not (font and font.has(needed)) or (character.isascii() and not character.isalpha()):
            font = font_for(needed or " ")
        yield from [_Style(levels[start], script, font or fonts.fredoka())] * len(character)
        start += len(character)


def _shape(text: str, start: int, length: int, style: _Style) -> uharfbuzz.Buffer:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, text)), start, length)
    buffer.direction = "rtl" if style.level % 2 else "ltr"
    buffer.script, buffer.language = style.script or "Latn", fonts.chosen().language
    uharfbuzz.shape(style.font.shaper, buffer, style.font.features)
    return buffer
