"""Recordings with a known bar grid, in styles that the built-in themes do not have."""

import functools
from dataclasses import replace
from fractions import Fraction

import av
import numpy as np

from cabinet.music.composer.band import perform
from cabinet.music.composer.styles import styles
from cabinet.sound.instruments import horn, keys, whistle
from cabinet.sound.synth import RATE, VOWEL, envelope, layer, oscillator, sweep

_BASE = styles()["chomp"]
PIECES = {
    "ballad": replace(
        _BASE, seed=21, bpm=81.37, lead=whistle, backing=keys, strum="x...x...", bass="0.....4.", hat="x" * 8
    ),
    "shuffle": replace(_BASE, seed=22, bpm=126.43, lead=horn, bass="0.2.4.5.", kick="X...X...", swing=0.33),
    "no drums": replace(
        _BASE, seed=23, bpm=108.91, backing=keys, bass="0...4...", kick="." * 8, snare="." * 8, hat="." * 8
    ),
    "punk": replace(_BASE, seed=24, bpm=171.19, strum="x.x.x.x.", bass="00000000", kick="X...XX.."),
    "waltz": replace(
        _BASE,
        seed=25,
        bpm=144.77,
        rhythms=("x...x.", "x.x.x.", "x..xx.", "x.xxx."),
        strum="..x.x.",
        bass="0.....",
        kick="X.....",
        snare="..x.x.",
        hat="x.x.x.",
    ),
    "five four": replace(
        _BASE,
        seed=26,
        bpm=152.3,
        rhythms=("x..x..x.x.", "x.xx..x...", "x...x.x.x.", "xx.x..x.x."),
        strum=".x..x.x.x.",
        bass="0.....4.4.",
        kick="X.....X...",
        snare="....X...X.",
        hat="x.x.x.x.x.",
    ),
}
FIRST_BAR = -0.6
"""Every piece begins in the middle of a bar."""


@functools.cache
def piece(name, bars=18):
    return perform(PIECES[name], FIRST_BAR, bars)


def downbeat_error_s(name, start_s):
    bars = start_s / PIECES[name].bar_s + FIRST_BAR
    return abs(bars - round(bars)) * PIECES[name].bar_s


def babble(seconds, seed=0):
    """Syllables of uneven length and pitch, as in speech."""
    dice, syllables, at_s = np.random.default_rng(seed), [], 0.0
    while at_s < seconds:
        length_s = dice.uniform(0.08, 0.3)
        voice = oscillator(sweep(length_s, *dice.uniform(100, 220, 2)), VOWEL)
        syllables.append((at_s, 0.1 * envelope(voice, 0.015)))
        at_s += length_s + dice.exponential(0.06)
    return np.outer(layer(*syllables), np.ones(2, np.float32))


def write(path, stereo, rate=RATE, layout="stereo", codec=None):
    """In the format that the name asks for."""
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(stereo.T, np.float32), "fltp", "stereo")
    frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), 0
    with av.open(str(path), "w") as container:
        stream = container.add_stream(
            codec or container.default_audio_codec, rate, layout=layout, bit_rate=min(128_000, 4 * rate)
        )
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path
