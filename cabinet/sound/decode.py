"""Reads sound files, as stereo at the mixer's rate."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.sound.synth import RATE, Samples, frames, gain

LONGEST_SOURCE_S = 600
LONGEST_THEME_S = 180
_HOT_PEAK_DB = -1
_LONGEST_PADDING_S = 0.1
# FFmpeg is handed the open file and no protocol, so a playlist cannot open the files or addresses it names.
_OPTIONS = {"protocol_whitelist": "none"}


def read_source(path: Path) -> Samples:
    return _read(path, LONGEST_SOURCE_S)


def read_theme(path: Path) -> Samples:
    """Exactly the samples of the loop, turned down if they would clip, as a surround mix's do in stereo."""
    sound = _read(path, LONGEST_THEME_S)
    if (peak := max(sound.max(), -sound.min())) > 1:
        sound *= gain(_HOT_PEAK_DB) / peak
    return sound


def _read(path: Path, longest_s: int) -> Samples:
    if not path.is_file():
        raise CabinetError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    try:
        with path.open("rb") as file:
            return _decode(file, str(path), longest_s)
    except PermissionError as error:
        raise CabinetError(f"{path} cannot be read: {error.strerror}") from error
    except (av.FFmpegError, OSError) as error:
        raise CabinetError(f"{path} cannot be read: it is a playlist, damaged, or not sound") from error


def _decode(file: BinaryIO, name: str, longest_s: int) -> Samples:
    with av.open(file, "r", options=_OPTIONS, metadata_errors="replace") as container:
        stream = next((stream for stream in container.streams.audio if stream.codec_context), None)
        # Pages that are never written to take no memory.
        sound = np.empty((frames(longest_s), 2), np.float32)
        count = 0
        for part in _resampled(_decoded(container, stream)) if stream else ():
            if count + len(part) > len(sound):
                raise CabinetError(f"{name} is longer than the limit of {longest_s // 60} minutes")
            sound[count : count + len(part)] = np.nan_to_num(part, posinf=0, neginf=0)
            count += len(part)
        if not stream or not count:
            raise CabinetError(f"{name} has no sound in it that can be decoded")
        # The decoder skips AAC's lead-in by itself, but not the padded tail.
        if "m4a" in container.format.name and stream.duration and stream.time_base:
            stated = round(stream.duration * stream.time_base * RATE)
            if count - frames(_LONGEST_PADDING_S) < stated < count:
                count = stated
    return sound[:count]


def _decoded(container: av.container.InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    """A packet that does not decode is left out, and a container that breaks off ends there."""
    with suppress(av.FFmpegError):
        for packet in container.demux(stream):
            # An empty packet would tell the decoder that the stream is over.
            if packet.size:
                with suppress(av.FFmpegError):
                    yield from stream.decode(packet)
    with suppress(av.FFmpegError):
        yield from stream.decode(None)


def _resampled(decoded: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    """Files that were joined may change their rate or channels part-way."""
    for _, run in itertools.groupby(decoded, lambda one: (one.format.name, one.layout.name, one.sample_rate)):
        resampler = av.AudioResampler("flt", "stereo", RATE, frame_size=RATE // 4)
        for frame in itertools.chain(run, [None]):
            for part in resampler.resample(frame):
                yield part.to_ndarray().reshape(-1, 2).astype(np.float32, copy=False)
