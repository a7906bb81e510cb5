"""Which way a text reads."""

import unicodedata

_RIGHT_TO_LEFT_MARK, _LEFT_TO_RIGHT_MARK = "\u200f", "\u200e"


def letter_directions(text: str) -> list[bool]:
    """For each letter that has a direction of its own, whether that is right to left."""
    return [kind != "L" for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]


def starts_right_to_left(text: str) -> bool:
    return any(letter_directions(text)[:1])


def directed(text: str, right_to_left: bool) -> str:
    """With an invisible mark in front, if its first letter would make it read the other way."""
    if starts_right_to_left(text) == right_to_left:
        return text
    return (_RIGHT_TO_LEFT_MARK if right_to_left else _LEFT_TO_RIGHT_MARK) + text
