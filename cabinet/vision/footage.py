"""Writes video files: a copy with what the tracker saw drawn on, and the benchmark's stock scene."""

from pathlib import Path

import cv2
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.core.faces import Face
from cabinet.vision.cameras.video import quieten_opencv
from cabinet.vision.frames import Pixels
from cabinet.vision.review import TrackedFrame

_CODECS = {".mp4": "mp4v", ".mkv": "mp4v", ".mov": "mp4v", ".avi": "MJPG"}
# Blue, green, red.
_MAY_PLAY, _MAY_NOT, _GESTURE = (115, 200, 0), (170, 170, 170), (66, 228, 240)


class Footage:
    """The file is made when the first frame comes, and takes its size."""

    def __init__(self, path: Path, rate: float) -> None:
        if path.suffix.lower() not in _CODECS:
            raise CabinetError(f"the name {path} must end in one of {', '.join(_CODECS)}")
        self._path = path
        self._rate = rate
        self._writer: cv2.VideoWriter | None = None

    def add(self, bgr: Pixels) -> None:
        if self._writer is None:
            quieten_opencv()
            codec = cv2.VideoWriter.fourcc(*_CODECS[self._path.suffix.lower()])
            size = bgr.shape[1::-1]
            self._writer = cv2.VideoWriter(
                str(self._path.absolute()), cv2.CAP_FFMPEG, codec, self._rate, size
            )
            if not self._writer.isOpened():
                raise CabinetError(f"cannot write {self._path}: its folder must exist and be writable")
        self._writer.write(bgr)

    def close(self) -> None:
        if self._writer is not None:
            self._writer.release()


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
