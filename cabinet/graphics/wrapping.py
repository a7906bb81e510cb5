"""Breaks text into lines of even length, where Unicode's rules and ICU's dictionaries allow."""

import re
from functools import cache
from itertools import accumulate, pairwise

from icu4py.breakers import LineBreaker

from cabinet.graphics.shaping import width_of
from cabinet.play.direction import directed, starts_right_to_left

_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\u30ff\u3400-\u9fff\uff00-\uffef"
"""Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese."""
_MAY_BREAK = re.compile(f" .|[{_UNSPACED}].|.[{_UNSPACED}]")
"""Of the two characters round a break. A name such as Wi-Fi, or an address, stays whole."""
_INFLECTION = re.compile("[\u4e00-\u9fff][\u3041-\u3096]")
"""A kanji and the kana after it are one word, which ICU's dictionary does not always know."""


def pieces_of(text: str) -> list[str]:
    """The parts between the places where a line may end."""
    ends = accumulate(map(len, LineBreaker(text, "ja@lw=phrase")))
    breaks = [at for at in ends if _MAY_BREAK.match(text, at - 1) and not _INFLECTION.match(text, at - 1)]
    return [text[start:end] for start, end in pairwise([0, *breaks, len(text)])]


def balanced(pieces: list[str], count: int) -> tuple[str, ...]:
    """So many lines, of which the longest is as short as can be."""
    if count == 1:
        return ("".join(pieces),)
    starts = [0.0, *accumulate(map(width_of, pieces))]
    ends = [0.0, *(start + width_of(piece.rstrip(" ")) for start, piece in zip(starts, pieces, strict=False))]

    @cache
    def best(first: int, lines: int) -> tuple[float, tuple[int, ...]]:
        if lines == 1:
            return ends[-1] - starts[first], (len(pieces),)
        splits = ((at, *best(at, lines - 1)) for at in range(first + 1, len(pieces) - lines + 2))
        return min((round(max(ends[at] - starts[first], rest), 6), (at, *cuts)) for at, rest, cuts in splits)

    # Each line is ordered by itself, so it must be told the direction of the whole.
    right_to_left = starts_right_to_left("".join(pieces))
    return tuple(
        directed("".join(pieces[start:end]).rstrip(" "), right_to_left)
        for start, end in pairwise((0, *best(0, count)[1]))
    )
