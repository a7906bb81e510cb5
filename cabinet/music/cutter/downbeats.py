"""Finds the bar line: the place in the bar where the bass is strong, the harmony moves and things begin."""

from typing import NamedTuple

import numpy as np

from cabinet.music.cutter.features import (
    AIR,
    HARMONY_STEP_S,
    LOW,
    SNAP,
    STEP_S,
    Curve,
    Features,
    peaks,
    read_at,
    smoothed,
    unit_rows,
)
from cabinet.music.cutter.tempo import Metre
from cabinet.sound.synth import Samples

_PLACES_IN_A_BEAT = 4
_SAME_PLACE_S = 0.05
_BASS_BANDS = 8
_BLOOM_S = 0.04
"""A note is at its loudest about this long after it starts."""


class DownbeatEvidence(NamedTuple):
    """What speaks for a place being the bar line, over all the bars."""

    bass_level: float
    chord_changes_at_once: float
    notes_change_for_a_beat: float
    notes_change_for_two_beats: float
    chord_changes_for_a_bar: float
    bass_note_changes: float
    cymbals_on_the_beats: float
    rattle_on_the_beats: float
    backbeat: float
    timbre_changes: float
    instruments_enter: float
    bars_start_or_stop_repeating: float
    phrases_start_or_stop_repeating: float
    music_starts_here: float


WEIGHTS = DownbeatEvidence(1.56, 0.89, 0.82, 0.55, 0.54, 0.48, 0.74, 0.35, 0.54, 1.8, 5.5, 4.7, 7.0, 1.5)
"""Log odds for a unit of each clue, once `compared` has scaled it."""
_SPREAD_CLUES = DownbeatEvidence._fields.index("timbre_changes")


class _Running:
    """The sum of rows over any span, at the cost of one subtraction."""

    def __init__(self, rows: Samples, step_s: float, early_s: float) -> None:
        self._sums = np.pad(np.cumsum(rows, axis=0, dtype=np.float64), ((1, 0), (0, 0)))
        self._step_s = step_s
        self._early_s = early_s

    def either_side(self, times: Curve, span_s: float) -> tuple[Curve, Curve]:
        rows = np.rint((np.add.outer((-span_s, 0, span_s), times) - self._early_s) / self._step_s).astype(int)
        first, middle, last = self._sums.take(rows, axis=0, mode="clip")
        return middle - first, last - middle

    def turn(self, times: Curve, span_s: float) -> float:
        """How far the rows change direction at these times."""
        before, after = self.either_side(times, span_s)
        return _rms(1 - (unit_rows(before) * unit_rows(after)).sum(axis=1))

    def growth(self, times: Curve, span_s: float) -> Curve:
        before, after = self.either_side(times, span_s)
        return after - before


def _rms(values: Curve) -> float:
    return float(np.sqrt(np.mean(values**2)))


def _novelty(notes: Samples, lag_s: float) -> _Running:
    """How far the notes differ from those `lag_s` before.

    A syncopated riff accents the wrong place in every bar, but it gives way to the next riff at a bar line.
    """
    lag = min(round(lag_s / HARMONY_STEP_S), len(notes) - 1)
    differences = np.abs(notes[lag:] - notes[:-lag]).mean(axis=1, keepdims=True)
    return _Running(np.pad(differences, ((lag, 0), (0, 0)), "mean"), HARMONY_STEP_S, -HARMONY_STEP_S / 2)


def find_downbeats(features: Features, metre: Metre) -> Curve:
    """The recording must hold at least two bars."""
    places = candidates(features, metre)
    best = places[(compared(features, metre, places) @ np.array(WEIGHTS)).argmax()]
    # A bar line may be measured as just before the file's first sample.
    first = (best + _SAME_PLACE_S) % metre.bar_s - _SAME_PLACE_S
    return np.arange(first, features.seconds, metre.bar_s, dtype=np.float64)


def candidates(features: Features, metre: Metre) -> Curve:
    """The places in the first bar at which notes tend to start."""
    beat_s = metre.beat_s
    offsets = np.arange(0, beat_s, 0.001)
    beats = np.arange(0, features.seconds - beat_s, beat_s)
    folded = read_at(smoothed(features.onsets, 0.01), np.add.outer(offsets, beats)).mean(axis=1)
    chosen: list[float] = []
    for offset in offsets[peaks(folded)]:
        if all(_SAME_PLACE_S < abs(offset - other) < beat_s - _SAME_PLACE_S for other in chosen):
            chosen.append(offset)
    places: Curve = np.add.outer(chosen[:_PLACES_IN_A_BEAT], np.arange(metre.beats_per_bar) * beat_s)
    return places.ravel()


def compared(features: Features, metre: Metre, places: Curve) -> Curve:
    """A row of clues for each place, scaled against the other places so that any music is judged alike."""
    table = np.array(_gather(features, metre, places), np.float64)
    spread, ratios = table[:, :_SPREAD_CLUES], table[:, _SPREAD_CLUES:-1]
    spread[:] = (spread - spread.mean(axis=0)) / (spread.std(axis=0) + 1e-9)
    # These differ little between places unless the music has sections, and then they are telling.
    ratios /= ratios.mean(axis=0) + 1e-9
    return table


def _gather(features: Features, metre: Metre, places: Curve) -> list[DownbeatEvidence]:
    beat_s, bar_s = metre.beat_s, metre.bar_s
    bass, rattle, cymbals = features.level(LOW), features.level(SNAP), smoothed(features.rises[:, AIR], 0.03)
    notes = _Running(features.notes, HARMONY_STEP_S, -HARMONY_STEP_S / 2)
    chords = _Running(features.notes.reshape(-1, 3, 12).sum(axis=1), HARMONY_STEP_S, -HARMONY_STEP_S / 2)
    spectrum = _Running(features.spectrum, STEP_S, 4 * STEP_S)
    bass_notes = _Running(np.expm1(features.spectrum[:, :_BASS_BANDS]), STEP_S, 4 * STEP_S)
    new_in_bar, new_in_phrase = (_novelty(features.notes, bars * bar_s) for bars in (1, 4))
    begins_s, ends_s = features.sounding_s
    counts = np.arange(metre.beats_per_bar)
    weak = counts % 2 == 1 if metre.beats_per_bar % 2 == 0 else counts > 0

    def clues_at(place: float) -> DownbeatEvidence:
        lines = np.arange(place, features.seconds - beat_s, bar_s)
        beats = np.add.outer(lines, counts * beat_s)
        # The recording's own two ends would outweigh every change within it.
        inner = lines[(lines > begins_s + bar_s) & (lines < ends_s - bar_s)]
        inner = inner if len(inner) else lines
        struck = read_at(cymbals, beats).mean(axis=0)
        return DownbeatEvidence(
            bass_level=read_at(bass, lines + _BLOOM_S).mean(),
            chord_changes_at_once=chords.turn(inner, beat_s / 2),
            notes_change_for_a_beat=notes.turn(inner, beat_s),
            notes_change_for_two_beats=notes.turn(inner, 2 * beat_s),
            chord_changes_for_a_bar=chords.turn(inner, bar_s),
            bass_note_changes=bass_notes.turn(inner, beat_s),
            cymbals_on_the_beats=struck.mean(),
            rattle_on_the_beats=read_at(rattle, beats + _BLOOM_S).mean(),
            backbeat=struck[weak].mean() - struck[~weak].mean(),
            timbre_changes=_rms(spectrum.growth(inner, beat_s)),
            instruments_enter=_rms(np.maximum(spectrum.growth(inner, bar_s), 0)),
            bars_start_or_stop_repeating=_rms(new_in_bar.growth(inner, bar_s)),
            phrases_start_or_stop_repeating=_rms(new_in_phrase.growth(inner, bar_s)),
            music_starts_here=begins_s > 0 and abs((begins_s - place + bar_s / 2) % bar_s - bar_s / 2) < 0.08,
        )

    return [clues_at(place) for place in places]
