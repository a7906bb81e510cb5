"""Synthesis, for a game's `sounds.py`, which may define `EFFECTS`, `LOOPS` and `THEME`."""

from cabinet.sound.effects import Recipe, fanfare
from cabinet.sound.instruments import bell, chip, horn, keys, marimba, whistle
from cabinet.sound.style import Style
from cabinet.sound.synth import (
    BRASS,
    FLUTE,
    SQUARE,
    VOWEL,
    Samples,
    envelope,
    layer,
    noise,
    note_hz,
    oscillator,
    sweep,
    tune,
    vibrato,
)

__all__ = [
    "BRASS", "FLUTE", "Recipe", "SQUARE", "Samples", "Style", "VOWEL", "bell", "chip", "envelope", "fanfare",
    "horn", "keys", "layer", "marimba", "noise", "note_hz", "oscillator", "sweep", "tune", "vibrato",
    "whistle",
]  # fmt: skip
