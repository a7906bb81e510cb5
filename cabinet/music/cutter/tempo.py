"""Chooses, among the rates at which a recording repeats, the one that a musician would count."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cabinet.music.cutter.features import (
    AIR,
    BODY,
    HARMONY_STEP_S,
    LOW,
    SNAP,
    STEP_S,
    Curve,
    Features,
    likeness,
    read_at,
    unit_rows,
)
from cabinet.music.cutter.pulse import Pulse, sharpened

USUAL_BPM = 120
_CANDIDATES = 16
_HINT_SLACK = 0.11
"""A hint is a guess, so all the tempi this near to it are alike."""
_HINT_WEIGHT = 25.0
"""Enough to settle half or double time, and too little to make a tempo of a rate that the music lacks."""
_FITTING_WEIGHT = 2.0
"""People ask for a loop that their recording can hold, which settles a close call against half time."""


@dataclass(frozen=True, slots=True)
class Metre:
    beat_s: float
    beats_per_bar: int

    @property
    def bpm(self) -> float:
        return 60 / self.beat_s

    @property
    def oddness(self) -> float:
        return math.log2(self.bpm / USUAL_BPM) ** 2

    @property
    def bar_s(self) -> float:
        return self.beat_s * self.beats_per_bar


class TempoEvidence(NamedTuple):
    """What speaks for one way of counting. Most are a likeness after some number of beats or bars."""

    unusual_tempo: float
    waltz: float
    every_beat_matches: float
    beats_divide: float
    beats_divide_in_eight: float
    rattle_on_next_beat: float
    notes_outlast_a_quarter_beat: float
    notes_outlast_a_beat: float
    bass_repeats_by_bar: float
    cymbals_repeat_by_bar: float
    chords_repeat_by_phrase: float
    spectrum_repeats_by_phrase: float
    notes_repeat_by_section: float


WEIGHTS = TempoEvidence(-4.4, -1.5, 10.6, 1.2, -7.3, 6.0, 16.9, -2.8, 9.0, 3.9, 11.2, 6.4, 3.0)
"""Log odds for a unit of each clue."""


class Tempo:
    def __init__(self, features: Features) -> None:
        self.pulse = Pulse(features)
        self.candidates = self.pulse.beats(_CANDIDATES)
        self._of_register = [likeness(sharpened(rises)) for rises in features.rises.T]
        self._of_notes = likeness(unit_rows(np.sqrt(features.notes)))

    def odds(self, bars: int, beats_per_bar: int | None, bpm_hint: float | None) -> dict[Metre, float]:
        """The log odds of each way of counting. Their beats are still rough."""

        def odds(metre: Metre) -> float:
            clues = self.clues(metre)
            fits = _FITTING_WEIGHT * (bars * metre.bar_s < self.pulse.seconds)
            if bpm_hint is None:
                return float(np.dot(WEIGHTS, clues)) + fits
            doubt = _HINT_WEIGHT * max(abs(math.log(metre.bpm / bpm_hint)) - _HINT_SLACK, 0)
            return float(np.dot(WEIGHTS, clues._replace(unusual_tempo=0))) + fits - doubt

        counts = (beats_per_bar,) if beats_per_bar else (3, 4)
        metres = (Metre(beat_s, count) for beat_s in self.candidates for count in counts)
        return {metre: odds(metre) for metre in metres}

    def refined(self, metre: Metre) -> Metre:
        return Metre(self.pulse.refined(metre.beat_s), metre.beats_per_bar)

    def clues(self, metre: Metre) -> TempoEvidence:
        def after(curve: Curve, unit_s: float, *counts: float, step_s: float = STEP_S) -> float:
            lags = np.multiply(counts, unit_s)
            # Where too little of the recording overlaps, half the lag stands in.
            return float(
                read_at(curve, np.where(lags > 0.8 * self.pulse.seconds, lags / 2, lags), step_s).mean()
            )

        beat_s, bar_s, registers = metre.beat_s, metre.bar_s, self._of_register
        onsets = self.pulse.of_onsets
        return TempoEvidence(
            unusual_tempo=metre.oddness,
            waltz=metre.beats_per_bar == 3,
            every_beat_matches=float(self.pulse.strength(beat_s)),
            beats_divide=max(after(onsets, beat_s, 1 / 2), after(onsets, beat_s, 1 / 3, 2 / 3)),
            beats_divide_in_eight=after(onsets, beat_s, 1 / 8, 3 / 8),
            rattle_on_next_beat=after(registers[SNAP], beat_s, 1),
            notes_outlast_a_quarter_beat=after(self._of_notes, beat_s, 0.25, 0.75, step_s=HARMONY_STEP_S),
            notes_outlast_a_beat=after(self._of_notes, beat_s, 1, step_s=HARMONY_STEP_S),
            bass_repeats_by_bar=after(registers[LOW], bar_s, 1, 3),
            cymbals_repeat_by_bar=after(registers[AIR], bar_s, 1, 3),
            chords_repeat_by_phrase=after(registers[BODY], bar_s, 2, 4),
            spectrum_repeats_by_phrase=after(self.pulse.of_spectrum, bar_s, 2, 4),
            notes_repeat_by_section=after(self._of_notes, bar_s, 8, step_s=HARMONY_STEP_S),
        )
