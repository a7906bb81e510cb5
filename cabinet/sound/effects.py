"""Recipes, and the cabinet's own. The tuned ones are in C major, as the themes are, so they never clash."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cabinet.play.cues import Effect
from cabinet.sound.instruments import bell, chip, cymbal, horn, marimba
from cabinet.sound.synth import (
    VOWEL,
    Samples,
    envelope,
    frames,
    gain,
    layer,
    noise,
    note_hz,
    oscillator,
    sweep,
    tune,
)

FULL_LEVEL_DB = -16.0
"""The power of an effect's loudest moment. Themes are cut to the same loudness, so buses compare fairly."""
MOMENT_S = 0.05


class Clip(NamedTuple):
    """A rendered recipe."""

    wave: Samples
    gap_s: float
    cents: float
    steps: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Recipe:
    make: Callable[[], Samples]
    level_db: float = 0.0
    """The more often a sound is heard, the quieter it is."""
    gap_s: float = 0.25
    """A repeat that comes sooner is left out."""
    cents: float = 12.0
    """Each play is out of tune by up to this much."""
    steps: tuple[int, ...] = (0,)
    """Semitones added to one play after another."""

    def clip(self) -> Clip:
        return Clip(self.render(), self.gap_s, self.cents, self.steps)

    def render(self) -> Samples:
        wave = self.make()
        energy = np.cumsum(np.pad(wave, frames(MOMENT_S)).astype(np.float64) ** 2)
        loudest = np.sqrt((energy[frames(MOMENT_S) :] - energy[: -frames(MOMENT_S)]).max() / frames(MOMENT_S))
        return wave * np.float32(gain(FULL_LEVEL_DB + self.level_db) / loudest)


def _chomp() -> Samples:
    gulp = envelope(oscillator(sweep(0.1, 330, 290, 150), VOWEL), 0.006, 0.05)
    return layer((0, gulp), (0, 0.3 * envelope(noise(0.04, 1200, 3200), 0.002, 0.008)))


def fanfare(run: str, chord: str) -> Samples:
    """Horns play the notes of `run` and land on `chord`."""
    step_s = 0.11
    landing_s = step_s * len(run.split())
    return layer(
        (0, tune(run, step_s, horn, 0.12)),
        (landing_s, 0.6 * tune(chord, 0.012, horn, 0.85)),
        (landing_s, 0.15 * cymbal()),
    )


def _high_score() -> Samples:
    sparkle = tune("C6 E6 G6 A6 G6 C7", 0.07, bell, 0.6)
    return layer((0, fanfare("G4 C5 E5 G5 E5", "C5 G5 C6")), (0.65, 0.4 * sparkle))


RECIPES = {
    Effect.JOIN: Recipe(lambda: tune("C5 E5 G5 C6", 0.07, marimba, 0.4)),
    Effect.SELECT: Recipe(lambda: marimba(note_hz("A5"), 0.2), -4, gap_s=0.06),
    Effect.PRAISE: Recipe(lambda: tune("G5 C6 E6", 0.075, bell, 0.55), -1),
    Effect.NAG: Recipe(lambda: tune("E4 C4", 0.15, chip, 0.13), -4, gap_s=1.5),
    Effect.RESULTS: Recipe(lambda: fanfare("E4 G4 A4", "E4 G4 C5"), gap_s=1),
    Effect.HIGH_SCORE: Recipe(_high_score, gap_s=1),
    Effect.COUNT: Recipe(lambda: bell(note_hz("G4"), 0.35), -1, cents=5),
    Effect.GO: Recipe(lambda: tune("C5 G5 C6", 0.012, bell, 0.9), cents=5),
    Effect.CHOMP: Recipe(_chomp, -5, gap_s=0.08, cents=60, steps=(0, -3)),
    Effect.LEFT_SPEAKER: Recipe(lambda: bell(note_hz("C5"), 0.7)),
    Effect.RIGHT_SPEAKER: Recipe(lambda: layer((0.8, tune("G5 G5", 0.2, bell, 0.5)))),
}
