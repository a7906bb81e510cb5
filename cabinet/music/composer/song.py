"""Composes sixteen bars that lead back to their start: verse, answer, bridge, and the answer again."""

import random
from dataclasses import dataclass

from cabinet.sound.style import Style

BARS = 16
_LETTERS = "CDEFGAB"
_SEMITONES = (0, 2, 4, 5, 7, 9, 11)
_LOWEST, _HIGHEST = -3, 9
_MOVES = (-2, -1, -1, -1, 1, 1, 1, 2, 2, 0)

Figure = list[tuple[int, int]]
"""Each note's eighth in the bar, and its step of the scale. Step 0 is a C."""


@dataclass(frozen=True, slots=True)
class Bar:
    root: int
    melody: Figure
    in_bridge: bool


def key_of(step: int, octave: int) -> int:
    """The MIDI key of a step of the scale, counted from the C of an octave."""
    return 12 * (octave + 1 + step // 7) + _SEMITONES[step % 7]


def compose(style: Style) -> list[Bar]:
    dice = random.Random(style.seed)
    verse, bridge = (
        [_LETTERS.index(letter) for letter in dice.choice(runs)] for runs in (style.verses, style.bridges)
    )
    hook, reply, turn, contrast = (_shape(rhythm, dice) for rhythm in dice.sample(style.rhythms, 4))
    # A phrase ends on a long note, so that the tune breathes.
    pause, close = [(0, 0), (2, -1)], [(0, 0), (1, -1), (2, -2)]
    answer = _phrase(verse, (hook, reply, turn, close), (2, 3, 5, 3))
    return [
        *_phrase(verse, (hook, reply, hook, pause), (2, 3, 3, 2)),
        *answer,
        *_phrase(bridge, (contrast, pause, contrast, turn), (5, 6, 6, 4), in_bridge=True),
        *answer,
    ]


def _shape(rhythm: str, dice: random.Random) -> Figure:
    """A short walk, mostly by single steps, which turns back before it strays."""
    figure, step = [], 0
    for eighth, mark in enumerate(rhythm):
        if mark != ".":
            figure.append((eighth, step))
            move = dice.choice(_MOVES)
            step += move if abs(step + move) <= 3 else -move
    return figure


def _phrase(
    roots: list[int], shapes: tuple[Figure, ...], heights: tuple[int, ...], in_bridge: bool = False
) -> list[Bar]:
    return [
        Bar(root, _fitted(shape, root, height), in_bridge)
        for root, shape, height in zip(roots, shapes, heights, strict=True)
    ]


def _fitted(shape: Figure, root: int, height: int) -> Figure:
    """The same shape over a new chord. Only a quick note on a weak beat may be foreign to the chord."""
    chord = [step for step in range(_LOWEST, _HIGHEST + 1) if (step - root) % 7 in (0, 2, 4)]

    def nearest(step: float) -> int:
        return min(chord, key=lambda tone: abs(tone - step))

    first = nearest(height)
    eighths = {eighth for eighth, _ in shape}
    figure = []
    for eighth, step in shape:
        passing = eighth % 4 and eighth + 1 in eighths
        # A tie between two chord notes goes the way that the shape is heading.
        figure.append((eighth, first + step if passing else nearest(first + step * 1.01)))
    return figure
