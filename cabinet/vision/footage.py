"""Writes video files: a copy with what the tracker saw drawn on, and the benchmark's stock scene."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import cv2
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.play.faces import Face
from cabinet.vision.frames import Pixels
from cabinet.vision.review import TrackedFrame

_MPEG4, _MJPEG = ("mpeg4", "yuv420p"), ("mjpeg", "yuvj420p")
_FORMATS = {
    ".mp4": ("mp4", *_MPEG4),
    ".mkv": ("matroska", *_MPEG4),
    ".mov": ("mov", *_MPEG4),
    ".avi": ("avi", *_MJPEG),
}
_QUALITY = {"qmin": "3", "qmax": "3"}
_MOST_TICKS = 65535
"""In a second of MPEG-4."""
# Blue, green, red.
_MAY_PLAY, _MAY_NOT, _GESTURE = (115, 200, 0), (170, 170, 170), (66, 228, 240)


class Footage:
    """The video takes its size from the first frame, and gets its name only once it is whole."""

    def __init__(self, path: Path, rate: float) -> None:
        if path.suffix.lower() not in _FORMATS:
            raise CabinetError(f"the name {path} must end in one of {', '.join(_FORMATS)}")
        self._path = path
        self._draft = path.absolute().with_name(f".{path.name}.new")
        container, codec, pixels = _FORMATS[path.suffix.lower()]
        self._container = av.open(str(self._draft), "w", container)
        ticks = 1 / Fraction(1 / rate).limit_denominator(_MOST_TICKS)
        stream = self._container.add_stream(codec, ticks, _QUALITY, pix_fmt=pixels)
        assert isinstance(stream, av.VideoStream)
        self._stream = stream
        self._frames = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            self._discard()
        else:
            self.close()

    def add(self, bgr: Pixels) -> None:
        frame = av.VideoFrame.from_ndarray(bgr, "bgr24")
        if not self._frames:
            self._stream.width, self._stream.height = frame.width, frame.height
        frame.pts = self._frames
        self._frames += 1
        with self._writing():
            self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        with self._writing():
            self._container.mux(self._stream.encode())
            self._container.close()
            # Some disks say only now that they are full.
            with self._draft.open("rb") as file:
                os.fsync(file.fileno())
            self._draft.replace(self._path)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (av.FFmpegError, OSError) as error:
            self._discard()
            raise CabinetError(f"cannot write {self._path}: {error.strerror}") from error

    def _discard(self) -> None:
        with suppress(av.FFmpegError, OSError):
            self._container.close()
        with suppress(OSError):
            self._draft.unlink()


def marked(frame: TrackedFrame) -> Pixels:
    """The frame mirrored, as the cabinet shows it, with a box, a label and an arrow for each face."""
    bgr = np.asarray(cv2.flip(cv2.cvtColor(frame.rgba, cv2.COLOR_RGBA2BGR), 1), np.uint8)
    for face in frame.faces:
        _mark(bgr, face)
    return bgr


def _mark(bgr: Pixels, face: Face) -> None:
    picture = np.array(bgr.shape[1::-1])
    centre, half = picture * face.centre, picture * face.size / 2
    line = max(1, round(picture[1] / 360))
    left, top = (centre - half).astype(int).tolist()
    colour = _MAY_PLAY if face.may_play else _MAY_NOT
    cv2.rectangle(bgr, (left, top), (centre + half).astype(int).tolist(), colour, line)
    if face.steer:
        start, end = ((centre + reach * half * face.steer.value).astype(int).tolist() for reach in (1, 1.9))
        cv2.arrowedLine(bgr, start, end, _GESTURE, 2 * line, cv2.LINE_AA, tipLength=0.4)
    mouth = "join" if face.joining else "chomp" if face.mouth_open else ""
    label = " ".join(filter(None, (str(face.id), mouth, "too far" if face.too_far else "")))
    for ink, weight in (((0, 0, 0), 3 * line), (_GESTURE if mouth else colour, line)):
        cv2.putText(
            bgr,
            label,
            (left, top - 4 * line),
            cv2.FONT_HERSHEY_SIMPLEX,
            0.45 * line,
            ink,
            weight,
            cv2.LINE_AA,
        )
