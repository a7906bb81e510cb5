"""The Unicode bidirectional algorithm, from the system's FriBidi."""

import ctypes
import unicodedata
from functools import cache

_BY_FIRST_LETTER = 0x40
"""FRIBIDI_PAR_ON."""


def levels_and_places(text: str) -> list[tuple[int, int]]:
    """For each character, its level, which is odd if it runs right to left, and its place from the left."""
    if not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return [(0, place) for place in range(len(text))]
    count = len(text)
    letters, direction = (ctypes.c_uint32 * count)(*map(ord, text)), ctypes.c_uint32(_BY_FIRST_LETTER)
    places, levels = (ctypes.c_int * count)(), (ctypes.c_int8 * count)()
    _fribidi().fribidi_log2vis(letters, count, ctypes.byref(direction), None, places, None, levels)
    return list(zip(levels, places, strict=True))


@cache
def _fribidi() -> ctypes.CDLL:
    return ctypes.CDLL("libfribidi.so.0")
