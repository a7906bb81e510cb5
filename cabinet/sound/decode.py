"""Reads sound files, as stereo at the mixer's rate."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.core.media import decoded, open_media
from cabinet.sound.synth import RATE, Samples, frames, gain

LONGEST_SOURCE_S = 600
LONGEST_THEME_S = 180
_HOT_PEAK_DB = -1
_LONGEST_PADDING_S = 0.1


def read_source(path: Path) -> Samples:
    return _read(path, LONGEST_SOURCE_S)


def read_theme(path: Path) -> Samples:
    """Exactly the samples of the loop, turned down if they would clip, as a surround mix's do in stereo."""
    sound = _read(path, LONGEST_THEME_S)
    if (peak := max(sound.max(), -sound.min())) > 1:
        sound *= gain(_HOT_PEAK_DB) / peak
    return sound


def _read(path: Path, longest_s: int) -> Samples:
    with open_media(path, "sound") as container:
        stream = next((stream for stream in container.streams.audio if stream.codec_context), None)
        # Pages that are never written to take no memory.
        sound = np.empty((frames(longest_s), 2), np.float32)
        count = 0
        for part in _resampled(decoded(container, stream), path) if stream else ():
            if count + len(part) > len(sound):
                raise CabinetError(f"{path} is longer than the limit of {longest_s // 60} minutes")
            sound[count : count + len(part)] = np.nan_to_num(part, posinf=0, neginf=0)
            count += len(part)
        if not stream or not count:
            raise CabinetError(f"{path} has no sound in it that can be decoded")
        # The decoder skips AAC's lead-in by itself, but not the padded tail.
        if "m4a" in container.format.name and stream.duration and stream.time_base:
            stated = round(stream.duration * stream.time_base * RATE)
            if count - frames(_LONGEST_PADDING_S) < stated < count:
                count = stated
    return sound[:count]


def _resampled(parts: Iterator[av.AudioFrame], path: Path) -> Iterator[Samples]:
    """Files that were joined may change their rate or channels part-way."""
    for _, run in itertools.groupby(parts, lambda one: (one.format.name, one.layout.name, one.sample_rate)):
        resampler = av.AudioResampler("flt", "stereo", RATE, frame_size=RATE // 4)
        for frame in itertools.chain(run, [None]):
            try:
                resampled = resampler.resample(frame)
            except av.FFmpegError as error:
                raise CabinetError(f"{path} has channels that cannot be mixed: save it as stereo") from error
            for part in resampled:
                yield part.to_ndarray().reshape(-1, 2).astype(np.float32, copy=False)
