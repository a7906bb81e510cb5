"""Video files, frame by frame or standing in for a camera."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras.camera import Shot

_SILENT = 0
_USUAL_RATE = 30.0
_LENGTH_SLACK_S = 0.5
"""A container's length is an estimate, and counts sound that outlasts the picture."""
_LENGTH_SLACK = 0.03
_LONGEST_LAG_S = 0.5


def quieten_opencv() -> None:
    """OpenCV and its FFmpeg print their own complaints, which would bury our one clear message."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # OpenCV 4.11, which Bookworm needs, has this in `cv2` itself.
    getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)


def _open(path: Path) -> cv2.VideoCapture:
    try:
        if path.exists() and not path.is_file():
            raise CabinetError(f"{path} is not a file")
        with path.open("rb") as file:
            if not file.read(1):
                raise CabinetError(f"the video {path} is empty")
    except OSError as error:
        raise CabinetError(f"cannot read the video {path}: {error.strerror}") from error
    quieten_opencv()
    # An absolute path is never taken for a URL. One thread, or its work would be billed to the tracker.
    capture = cv2.VideoCapture(os.fspath(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    # FFmpeg would play a text file as a picture of a terminal.
    if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
        raise CabinetError(f"{path} is not a video, or is cut short or damaged")
    return capture


def _rate(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if 0 < rate <= 1000 else _USUAL_RATE


def frame_rate(path: Path) -> float:
    return _rate(_open(path))


def read_video(path: Path) -> Iterator[Shot]:
    """Every frame in order, each later than the one before. There is at least one."""
    capture = _open(path)
    frame_s = 1 / _rate(capture)
    length_s = capture.get(cv2.CAP_PROP_FRAME_COUNT) * frame_s
    at = None
    while (frame := capture.read())[0]:
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if at is None:
            at, first_stamp = 0.0, stamp
        else:
            # Some formats leave frames without a stamp.
            at = stamp - first_stamp if stamp - first_stamp > at else at + frame_s
        yield Shot(np.asarray(frame[1]), at)
    if at is None:
        raise CabinetError(f"the video {path} holds no picture: it is cut short or damaged")
    if length_s - (at + frame_s) > max(_LENGTH_SLACK_S, _LENGTH_SLACK * length_s):
        raise CabinetError(f"the video {path} is cut short: it ends after {at:.1f} of {length_s:.1f} s")


class VideoCamera:
    """Plays a file at its own speed, again and again."""

    live = False

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._shots = self._repeat(path, 1 / frame_rate(path))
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
