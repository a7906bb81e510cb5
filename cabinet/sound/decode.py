"""Reads sound files, as stereo at the mixer's rate."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.sound.synth import RATE, Samples, frames

LONGEST_SOURCE_S = 600
LONGEST_THEME_S = 180
# A playlist or a concat script could name other files or addresses, so only these containers are opened.
_OPTIONS = {"format_whitelist": "wav,w64,aiff,flac,mp3,ogg,mov"}


def read_source(path: Path) -> Samples:
    return _read(path, LONGEST_SOURCE_S)[0]


def read_theme(path: Path) -> Samples:
    """Exactly the samples of the loop. The decoder skips AAC's lead-in by itself, but not the padded tail."""
    sound, stated = _read(path, LONGEST_THEME_S)
    if stated and len(sound) < stated - frames(0.1):
        raise CabinetError(f"{path} is cut short")
    return sound[:stated]


def _read(path: Path, longest_s: int) -> tuple[Samples, int | None]:
    if not path.is_file():
        raise CabinetError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    try:
        with path.open("rb") as file:
            return _decode(file, str(path), longest_s)
    except (av.FFmpegError, OSError) as error:
        cause = error.strerror if isinstance(error, PermissionError) else "it is damaged, or not sound"
        raise CabinetError(f"{path} cannot be read as WAV, FLAC, MP3, Ogg or M4A: {cause}") from error
    except ValueError as error:
        raise CabinetError(f"{path} changes its rate or channels part-way: export it again") from error


def _decode(file: BinaryIO, name: str, longest_s: int) -> tuple[Samples, int | None]:
    """The sound, and the number of frames that the file says it has, if its format is exact about that."""
    too_long = CabinetError(f"{name} is longer than the limit of {longest_s // 60} minutes")
    with av.open(file, "r", options=_OPTIONS, metadata_errors="replace") as container:
        if not container.streams.audio:
            raise CabinetError(f"{name} has no sound in it")
        stream = container.streams.audio[0]
        stated = (
            round(stream.duration * stream.time_base * RATE) if stream.duration and stream.time_base else None
        )
        if stated and stated > frames(longest_s):
            raise too_long
        # Pages that are never written to take no memory.
        sound = np.empty((frames(longest_s), 2), np.float32)
        count = 0
        for part in _resampled(container.decode(stream)):
            if count + len(part) > len(sound):
                raise too_long
            sound[count : count + len(part)] = part
            count += len(part)
        exact = "m4a" in container.format.name
    if not count:
        raise CabinetError(f"{name} has no sound in it")
    if not np.isfinite(sound[:count]).all():
        raise CabinetError(f"{name} is damaged: some samples are not numbers")
    return sound[:count], stated if exact else None


def _resampled(decoded: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    resampler = av.AudioResampler("flt", "stereo", RATE, frame_size=RATE // 4)
    for frame in itertools.chain(decoded, [None]):
        for part in resampler.resample(frame):
            yield part.to_ndarray().reshape(-1, 2).astype(np.float32, copy=False)
