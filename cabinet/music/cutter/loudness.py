"""Brings a loop to the cabinet's loudness with one gain, as measured after encoding."""

import itertools
import math
from contextlib import suppress
from dataclasses import dataclass

import av
import av.filter

from cabinet.music.cutter.aac import Encoded, audio_frames, encode_loop
from cabinet.sound.synth import RATE, Samples, frames, gain

TARGET_LUFS = -16.0
PEAK_LIMIT_DB = -1.0
_METER_DOUBT_DB = 0.05
"""True-peak meters differ by about this much."""
_MARGIN_DB = 0.2
_NEAR_ENOUGH_DB = 0.3
_TRIES_FOR_MORE = 3


@dataclass(frozen=True, slots=True)
class Level:
    lufs: float
    true_peak_db: float

    @property
    def peak_limited(self) -> bool:
        return self.lufs < TARGET_LUFS - _NEAR_ENOUGH_DB

    def room_db(self, margin_db: float) -> float:
        return min(TARGET_LUFS - self.lufs, PEAK_LIMIT_DB - margin_db - self.true_peak_db)


@dataclass(frozen=True, slots=True)
class Master:
    encoded: Encoded
    level: Level
    gain_db: float


def measure(loop: Samples) -> Level:
    """By EBU R 128, across the wrap as well."""
    # The meter prints peaks to three places and ignores what is very quiet, so it is fed at full scale.
    peak = max(float(loop.max()), -float(loop.min()))
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="fltp", layout="stereo")
    graph.link_nodes(
        source, graph.add("ebur128", "peak=true:metadata=1"), graph.add("abuffersink")
    ).configure()
    readings: dict[str, str] = {}
    # It reports on whole tenths of a second only.
    for frame in audio_frames(loop, range(len(loop) + frames(0.11)), 1 / peak):
        graph.push(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                readings |= graph.pull().metadata
    return Level(
        float(readings["lavfi.r128.I"]) + 20 * math.log10(peak),
        20 * math.log10(float(readings["lavfi.r128.true_peak"]) * peak),
    )


def master(loop: Samples) -> Master:
    """Encoding moves the peak by up to a decibel, so the gain may take a few tries."""
    gain_db = measure(loop).room_db(_MARGIN_DB)
    safe: list[Master] = []
    for tries in itertools.count(1):
        encoded = encode_loop(loop, gain(gain_db))
        level = measure(encoded.heard)
        change_db = level.room_db(_MARGIN_DB * tries)
        if level.true_peak_db <= PEAK_LIMIT_DB - _METER_DOUBT_DB:
            safe.append(Master(encoded, level, gain_db))
            if abs(change_db) < _NEAR_ENOUGH_DB:
                break
        if safe and tries >= _TRIES_FOR_MORE:
            break
        gain_db += change_db
    return min(safe, key=lambda tried: abs(tried.level.lufs - TARGET_LUFS))
