"""Plays a song."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cabinet.music.composer.song import BARS, Bar, compose, key_of
from cabinet.sound.instruments import bass, cymbal, hat, kick, snare
from cabinet.sound.style import Instrument, Style
from cabinet.sound.synth import Samples, frames, gain, key_hz, pan_gains

_ECHO_EIGHTHS = 3
_PEAK_DB = -3
_DRIVE = 1.4
_STRENGTHS = {"X": 1.0, "x": 0.55}


class _Hit(NamedTuple):
    eighth: float
    wave: Samples
    level: float
    pan: float = 0.0


class _Band:
    def __init__(self, style: Style) -> None:
        self._style = style
        self._eighth_s = 30 / style.bpm
        self._drums = (
            (style.kick, kick(), 0.75, 0.0),
            (style.snare, snare(), 0.4, -0.1),
            (style.hat, hat(), 0.13, 0.35),
        )
        self._note = functools.cache(self._make_note)

    def hits(self, number: int, bar: Bar) -> Iterator[_Hit]:
        yield from self._drumming(number)
        yield from self._accompaniment(bar.root)
        yield from self._melody(bar)

    def _make_note(self, instrument: Instrument, key: int, eighths: float) -> Samples:
        return instrument(key_hz(key), eighths * self._eighth_s)

    def _drumming(self, number: int) -> Iterator[_Hit]:
        for pattern, wave, level, pan in self._drums:
            for eighth, mark, _ in _marks(pattern):
                yield _Hit(eighth, wave, level * _STRENGTHS[mark], pan)
        if number % 4 == 0:
            yield _Hit(0, cymbal(), 0.07, -0.4)
        if number % 8 == 7:
            last = len(self._style.snare) - 1
            yield from (_Hit(last + part, snare(), 0.16, -0.1) for part in (0, 0.5))

    def _accompaniment(self, root: int) -> Iterator[_Hit]:
        low_root = (root - 3) % 7 + 3
        for eighth, mark, room in _marks(self._style.bass):
            yield _Hit(eighth, self._note(bass, key_of(low_root + int(mark), 1), min(room, 3) * 0.9), 0.4)
        # Each chord is voiced within the same octave, so its notes move as little as they can.
        chord = sorted((root + step + 2) % 7 - 2 for step in (0, 2, 4))
        for eighth, _, room in _marks(self._style.strum):
            for step, pan in zip(chord, (-0.6, 0.5, -0.2), strict=True):
                yield _Hit(eighth, self._note(self._style.backing, key_of(step, 4), room), 0.14, pan)

    def _melody(self, bar: Bar) -> Iterator[_Hit]:
        style = self._style
        lead = style.bridge_lead if bar.in_bridge else style.lead
        ends = [eighth for eighth, _ in bar.melody[1:]] + [len(style.kick)]
        for (eighth, step), end in zip(bar.melody, ends, strict=True):
            wave = self._note(lead, key_of(step, 5), min(end - eighth, 4) * 0.92)
            # Struck and blown instruments should carry the tune equally.
            level = min(0.17 / float(wave[: frames(0.15)].std()), 0.4)
            yield _Hit(eighth, wave, level, 0.1)
            yield _Hit(eighth + _ECHO_EIGHTHS, wave, level * 0.16, -0.7)


def _marks(pattern: str) -> list[tuple[int, str, int]]:
    """Each mark, after its eighth and before the number of eighths until the next."""
    places = [eighth for eighth, mark in enumerate(pattern) if mark != "."]
    ends = [*places[1:], len(pattern)]
    return [(eighth, pattern[eighth], end - eighth) for eighth, end in zip(places, ends, strict=False)]


def perform(style: Style, first_bar: float, bars: float) -> Samples:
    """Stereo sound of any stretch of the song, which repeats for ever."""
    band = _Band(style)
    cycle = np.zeros((frames(BARS * style.bar_s), 2), np.float32)
    for number, bar in enumerate(compose(style)):
        for eighth, wave, level, pan in band.hits(number, bar):
            swung = eighth + style.swing * (1 - abs(eighth % 2 - 1))
            start = frames(number * style.bar_s + swung * 30 / style.bpm) % len(cycle)
            sound = wave[:, None] * (pan_gains(pan) * level)
            fits = len(cycle) - start
            cycle[start:][: len(sound)] += sound[:fits]
            cycle[: len(sound[fits:])] += sound[fits:]
    # Rounding off the few highest peaks lets the theme reach the cabinet's loudness.
    cycle = np.tanh(cycle * (_DRIVE / np.abs(cycle).max())) * gain(_PEAK_DB)
    places = frames(first_bar * style.bar_s) + np.arange(frames(bars * style.bar_s))
    return np.asarray(cycle.take(places, axis=0, mode="wrap"), np.float32)
