"""A recipe for each sound. The tuned ones are in C major, as the themes are, so they never clash."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cabinet.play.cues import Effect, Loop
from cabinet.sound.instruments import bell, chip, cymbal, horn, marimba
from cabinet.sound.synth import (
    BRASS,
    FLUTE,
    SQUARE,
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
    vibrato,
)

FULL_LEVEL_DB = -16.0
"""The power of an effect's loudest moment. Themes are cut to the same loudness, so buses compare fairly."""
MOMENT_S = 0.05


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

    def render(self) -> Samples:
        wave = self.make()
        energy = np.cumsum(np.pad(wave, frames(MOMENT_S)).astype(np.float64) ** 2)
        loudest = np.sqrt((energy[frames(MOMENT_S) :] - energy[: -frames(MOMENT_S)]).max() / frames(MOMENT_S))
        return wave * np.float32(gain(FULL_LEVEL_DB + self.level_db) / loudest)


def _chomp() -> Samples:
    gulp = envelope(oscillator(sweep(0.1, 330, 290, 150), VOWEL), 0.006, 0.05)
    return layer((0, gulp), (0, 0.3 * envelope(noise(0.04, 1200, 3200), 0.002, 0.008)))


def _pellet() -> Samples:
    c5 = note_hz("C5")
    return envelope(oscillator(sweep(0.09, 0.7 * c5, c5, c5, c5, c5), FLUTE), 0.003, 0.025)


def _power() -> Samples:
    rise = envelope(oscillator(vibrato(sweep(0.5, 196, 784), 18, 1.5), SQUARE), 0.02, release_s=0.1)
    return layer((0, 0.8 * rise), (0.4, tune("C6 E6 G6", 0.05, bell, 0.5)))


def _eaten() -> Samples:
    gulp = envelope(oscillator(sweep(0.16, 420, 110, 260), VOWEL))
    slide_whistle = envelope(
        oscillator(vibrato(sweep(0.5, 1100, 900, 260), 11, 0.7), FLUTE), 0.02, 0.35, 0.15
    )
    return layer((0, gulp), (0.12, slide_whistle))


def _fanfare(run: str, chord: str) -> Samples:
    step_s = 0.11
    landing_s = step_s * len(run.split())
    return layer(
        (0, tune(run, step_s, horn, 0.12)),
        (landing_s, 0.6 * tune(chord, 0.012, horn, 0.85)),
        (landing_s, 0.15 * cymbal()),
    )


def _high_score() -> Samples:
    sparkle = tune("C6 E6 G6 A6 G6 C7", 0.07, bell, 0.6)
    return layer((0, _fanfare("G4 C5 E5 G5 E5", "C5 G5 C6")), (0.65, 0.4 * sparkle))


def _meow(hz: float, seconds: float) -> Samples:
    """The mouth opens and closes: a thin "ee", a full "ah", then a round "oo"."""
    pitch = vibrato(sweep(seconds, 0.8 * hz, 1.2 * hz, 1.15 * hz, hz, 0.72 * hz), 7, 0.15)
    mouth = sweep(seconds, 0.05, 0.8, 1, 0.3, 0.02)
    return envelope(oscillator(pitch, VOWEL) * mouth + 0.5 * oscillator(pitch), 0.04, release_s=0.15)


def _lose() -> Samples:
    droop = envelope(oscillator(vibrato(sweep(0.8, 330, 330, 300), 6, 0.4), BRASS), 0.02, 0.7, 0.3)
    return layer((0, tune("G4 F#4 F4", 0.24, horn, 0.22)), (0.72, droop))


def _step() -> Samples:
    pad = envelope(oscillator(sweep(0.05, 520, 300)), 0.002, 0.012)
    return pad + 0.3 * envelope(noise(0.05, 900, 2800), 0.002, 0.008)


def _dash() -> Samples:
    """A purr of air. Whole cycles in one second let it repeat without a seam."""
    flutter = 1 + 0.6 * oscillator(sweep(1, 12))
    hum_hz = vibrato(sweep(1, 196), 6, 0.5)
    return flutter * (0.6 * noise(1, 350, 1100) + oscillator(hum_hz - hum_hz.mean() + 196, FLUTE))


RECIPES = {
    Effect.JOIN: Recipe(lambda: tune("C5 E5 G5 C6", 0.07, marimba, 0.4)),
    Effect.SELECT: Recipe(lambda: marimba(note_hz("A5"), 0.2), -4, gap_s=0.06),
    Effect.PRAISE: Recipe(lambda: tune("G5 C6 E6", 0.075, bell, 0.55), -1),
    Effect.NAG: Recipe(lambda: tune("E4 C4", 0.15, chip, 0.13), -4, gap_s=1.5),
    Effect.RESULTS: Recipe(lambda: _fanfare("E4 G4 A4", "E4 G4 C5"), gap_s=1),
    Effect.HIGH_SCORE: Recipe(_high_score, gap_s=1),
    Effect.COUNT: Recipe(lambda: bell(note_hz("G4"), 0.35), -1, cents=5),
    Effect.GO: Recipe(lambda: tune("C5 G5 C6", 0.012, bell, 0.9), cents=5),
    Effect.CHOMP: Recipe(_chomp, -5, gap_s=0.08, cents=60, steps=(0, -3)),
    Effect.PELLET: Recipe(_pellet, -6, gap_s=0.06, steps=(0, 2, 4, 7, 9, 12, 9, 7, 4, 2)),
    Effect.FRUIT: Recipe(lambda: tune("G5 E6", 0.06, bell, 0.3), -2, gap_s=0.1, steps=(0, 5, -7)),
    Effect.POWER: Recipe(_power),
    Effect.EATEN: Recipe(_eaten, gap_s=0.15, cents=100),
    Effect.TIME_UP: Recipe(lambda: tune("C6 G5 E5 C5", 0.1, bell, 0.7), gap_s=1),
    Effect.START: Recipe(lambda: tune("A4 C5 E5 A5", 0.08, chip, 0.12), -1),
    Effect.CATS: Recipe(
        lambda: layer((0, _meow(620, 0.6)), (0.3, 0.7 * _meow(470, 0.65))), gap_s=1, cents=80
    ),
    Effect.STEP: Recipe(_step, -11, gap_s=0.09, cents=90, steps=(0, -2)),
    Effect.WARNING: Recipe(lambda: tune("E5 F5 E5 F5", 0.08, chip, 0.08), -1, gap_s=0.6),
    Effect.TICK: Recipe(lambda: marimba(note_hz("E6"), 0.09), -2, cents=5),
    Effect.WIN: Recipe(lambda: _fanfare("C5 E5 G5 A5 G5", "E5 G5 C6"), gap_s=1),
    Effect.LOSE: Recipe(_lose, -1, gap_s=1),
    Effect.LEFT_SPEAKER: Recipe(lambda: bell(note_hz("C5"), 0.7)),
    Effect.RIGHT_SPEAKER: Recipe(lambda: layer((0.8, tune("G5 G5", 0.2, bell, 0.5)))),
}

LOOP_RECIPES = {Loop.DASH: Recipe(_dash, -3)}
