"""The parts that effects and instruments are made of. Signals are mono unless they say otherwise."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
TOP_HZ = 10_000.0
"""Overtones fade away toward here, so nothing aliases and nothing is shrill."""

Samples = NDArray[np.float32]
Track = NDArray[np.int16]
"""Stereo sound in 16 bits, which halves what a theme costs in memory."""
FULL_SCALE = 32767
Timbre = Sequence[float]
"""The strength of each harmonic, from the fundamental up."""

SINE: Timbre = (1.0,)
FLUTE: Timbre = (1.0, 0.25, 0.12, 0.04)
SQUARE: Timbre = tuple(n % 2 / n**1.3 for n in range(1, 12))
BRASS: Timbre = tuple(1 / n**1.2 for n in range(1, 13))
VOWEL: Timbre = (0.7, 1.0, 0.8, 0.3, 0.15, 0.2, 0.08)


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def to_track(stereo: Samples) -> Track:
    return np.rint(np.clip(stereo, -1, 1) * FULL_SCALE).astype(np.int16)


def key_hz(key: float) -> float:
    """The frequency of a MIDI key number."""
    return float(440 * 2 ** ((key - 69) / 12))


def note_hz(name: str) -> float:
    """The frequency of a note such as "C5" or "F#4"."""
    return key_hz("C D EF G A B".index(name[0]) + ("#" in name) + 12 * (int(name[-1]) + 1))


def sweep(seconds: float, *stops_hz: float) -> Samples:
    """A frequency for each sample, gliding evenly in pitch through the stops."""
    places = np.linspace(0, len(stops_hz) - 1, frames(seconds))
    return np.exp(np.interp(places, range(len(stops_hz)), np.log(stops_hz))).astype(np.float32)


def vibrato(hz: Samples, rate_hz: float, semitones: float) -> Samples:
    swing = np.sin(2 * np.pi * rate_hz / RATE * np.arange(len(hz)))
    return np.asarray(hz * 2 ** (semitones / 12 * swing), np.float32)


def oscillator(hz: Samples, timbre: Timbre = SINE) -> Samples:
    phase = (2 * np.pi * (np.cumsum(hz, dtype=np.float64) / RATE % 1)).astype(np.float32)
    wave = np.zeros_like(hz)
    for harmonic, strength in enumerate(timbre, 1):
        if strength:
            wave += strength * np.clip(2 - 2 * harmonic / TOP_HZ * hz, 0, 1) * np.sin(harmonic * phase)
    return wave


def noise(seconds: float, low_hz: float, high_hz: float) -> Samples:
    """Noise in a band, as strong as a sine. It repeats without a seam."""
    count = frames(seconds)
    hz = np.fft.rfftfreq(count, 1 / RATE) + 1
    band = 1 / np.sqrt((1 + (low_hz / hz) ** 6) * (1 + (hz / high_hz) ** 16))
    hiss = np.fft.irfft(band * np.exp(2j * np.pi * np.random.default_rng(count).random(len(hz))), count)
    return np.asarray(hiss / hiss.std() * 0.7, np.float32)


def envelope(
    wave: Samples, attack_s: float = 0.004, half_life_s: float = np.inf, release_s: float = 0.03
) -> Samples:
    """Rises from silence, decays, and returns to silence, with no corner that would click."""
    age_s = np.arange(len(wave), dtype=np.float32) / RATE
    rise = np.sin(np.pi / 2 * np.minimum(age_s / attack_s, 1))
    fall = np.sin(np.pi / 2 * np.minimum(age_s[::-1] / release_s, 1))
    return np.asarray(wave * (rise * fall) ** 2 * 0.5 ** (age_s / half_life_s), np.float32)


def layer(*parts: tuple[float, Samples]) -> Samples:
    """The sum of sounds, each given with the second at which it starts."""
    total = np.zeros(max(frames(start_s) + len(wave) for start_s, wave in parts), np.float32)
    for start_s, wave in parts:
        total[frames(start_s) :][: len(wave)] += wave
    return total


def tune(notes: str, step_s: float, voice: Callable[[float, float], Samples], ring_s: float) -> Samples:
    """Named notes, one each step, from a `voice(hz, seconds)`."""
    return layer(*((n * step_s, voice(note_hz(name), ring_s)) for n, name in enumerate(notes.split())))


def pan_gains(pan: float) -> Samples:
    """Left and right at equal power, for a place from -1 to 1."""
    angle = (min(max(pan, -1.0), 1.0) + 1) * np.pi / 4
    return np.array([np.cos(angle), np.sin(angle)], np.float32)
