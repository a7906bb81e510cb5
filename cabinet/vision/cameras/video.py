"""Video files, frame by frame or standing in for a camera."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer

from cabinet.core.errors import CabinetError
from cabinet.core.media import decoded, open_media
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.frames import Pixels

_USUAL_RATE = 30.0
_LENGTH_SLACK_S = 0.5
"""A container's length is an estimate, and counts sound that outlasts the picture."""
_LENGTH_SLACK = 0.03
_LONGEST_LAG_S = 0.5
_TEXT = {"ansi", "bintext", "xbin", "idf"}
"""FFmpeg would play a text file as a picture of a terminal."""


class Header(NamedTuple):
    """What a file says of itself."""

    rate: float
    length_s: float

    def is_cut_short(self, last_at: float) -> bool:
        missing_s = self.length_s - (last_at + 1 / self.rate)
        return missing_s > max(_LENGTH_SLACK_S, _LENGTH_SLACK * self.length_s)


@contextmanager
def _open(path: Path) -> Iterator[tuple[InputContainer, av.VideoStream]]:
    with open_media(path, "a video") as container:
        stream = container.streams.best("video")
        if (
            not isinstance(stream, av.VideoStream)
            or not stream.codec_context
            or stream.codec_context.name in _TEXT
            or av.stream.Disposition.attached_pic in stream.disposition
        ):
            raise CabinetError(f"{path} is not a video that can be played")
        # More threads would have their work billed to the tracker.
        stream.codec_context.thread_count = 1
        yield container, stream


def _rate(stream: av.VideoStream) -> float:
    rate = float(stream.guessed_rate or 0)
    return rate if 0 < rate <= 1000 else _USUAL_RATE


def read_header(path: Path) -> Header:
    with _open(path) as (container, stream):
        # FFmpeg shortens an AVI's duration to fit the file, but not its count of frames.
        counted_s = stream.frames / stream.average_rate if stream.average_rate else 0
        return Header(_rate(stream), max(float(counted_s), (container.duration or 0) / av.time_base))


def read_video(path: Path) -> Iterator[Shot]:
    """Every frame that decodes, upright and in order, each later than the last. There is at least one."""
    at = None
    with _open(path) as (container, stream):
        frame_s = 1 / _rate(stream)
        converter = av.video.reformatter.VideoReformatter()
        for frame in decoded(container, stream):
            # AVI stores only the times of decoding, and some formats leave frames without any.
            ticks = frame.dts if container.format.name == "avi" else frame.pts
            stamp = float((ticks or 0) * (stream.time_base or 0))
            if at is None:
                at, first_stamp = 0.0, stamp
            else:
                at = stamp - first_stamp if stamp - first_stamp > at else at + frame_s
            bgr = converter.reformat(frame, format="bgr24", threads=1).to_ndarray()
            yield Shot(_as_shown(np.asarray(bgr, np.uint8), frame), at)
    if at is None:
        raise CabinetError(f"the video {path} holds no picture: it is cut short or damaged")


def _as_shown(bgr: Pixels, frame: av.VideoFrame) -> Pixels:
    """Phones store the sensor's picture, with a matrix that tells players how to turn or mirror it."""
    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is not None:
        (across, to_down, _), (to_across, down, _), _ = np.frombuffer(matrix, np.int32).reshape(3, 3).tolist()
        if abs(to_down) > abs(across):
            bgr, across, down = bgr.swapaxes(0, 1), to_across, to_down
        bgr = bgr[:: -1 if down < 0 else 1, :: -1 if across < 0 else 1]
    return np.ascontiguousarray(bgr)


class VideoCamera:
    """Plays a file at its own speed, again and again."""

    live = False

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._shots = self._repeat(path, 1 / read_header(path).rate)
        self._began: float | None = None

    def read(self) -> Shot:
        shot = next(self._shots)
        now = time.monotonic()
        # After a stall, carry on from here and do not race to catch up.
        if self._began is None or now - self._began - shot.taken_at > _LONGEST_LAG_S:
            self._began = now - shot.taken_at
        due = self._began + shot.taken_at
        time.sleep(max(0.0, due - now))
        return Shot(shot.bgr, due)

    def expose(self, stops: float) -> None:
        """A recording's exposure is fixed."""

    def close(self) -> None:
        """The file closes with the process."""

    @staticmethod
    def _repeat(path: Path, frame_s: float) -> Iterator[Shot]:
        start = end = 0.0
        while True:
            for shot in read_video(path):
                end = start + shot.taken_at
                yield Shot(shot.bgr, end)
            start = end + frame_s
