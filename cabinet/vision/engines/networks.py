"""MediaPipe's full-range face detector and face mesh, run directly."""

import math
import platform
import time
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from cabinet.vision.engines.crops import MARGIN, SIDE, Cut, Square, same_face
from cabinet.vision.engines.lite_runtime import LiteRuntime, optimised
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats

_ANCHORS_ACROSS = 48
_OUTLINE = np.array(
    (33, 263, 1, 10, 109, 338, 152, 148, 377, 21, 251, 127, 356, 234, 454, 132, 361, 116, 345)
)
"""The right and the left eye, then the landmarks that can lie furthest out."""


class Fit(NamedTuple):
    landmarks: Floats
    score: float
    crop: Square
    """Where to look for this face in the next frame."""


class Runtime(Protocol):
    """One thread at a time may use it."""

    def run(self, picture: Pixels | Floats) -> tuple[Floats, Floats]:
        """The values and the scores, which must be let go of before the next run. It releases the GIL."""


class Network:
    def __init__(self, model: bytes) -> None:
        self.runtime = self._open(model)
        self.runs = 0
        self.cpu_s = 0.0
        """Spent inside the network, which the benchmark sets against the whole."""

    def _open(self, model: bytes) -> Runtime:
        return LiteRuntime(model)

    def _run(self, picture: Pixels | Floats) -> tuple[Floats, Floats]:
        self.runs += 1
        began = time.thread_time()
        outputs = self.runtime.run(picture)
        self.cpu_s += time.thread_time() - began
        return outputs


class Detector(Network):
    def detect(self, cut: Cut, least_score: float) -> dict[Square, float]:
        """A crop and a score for each face in an upright cut. Scores are logits."""
        rgb, scale, _, left, top = cut
        boxes, scores = self._run(
            np.asarray(cv2.addWeighted(rgb, 2 / 255, rgb, 0, -1, dtype=cv2.CV_32F), np.float32)
        )
        stride = SIDE / _ANCHORS_ACROSS
        scores, boxes = scores.ravel(), boxes[0]
        hits = np.flatnonzero(scores > least_score)
        crops: dict[Square, float] = {}
        for anchor in hits[np.argsort(-scores[hits])].tolist():
            row, column = divmod(anchor, _ANCHORS_ACROSS)
            x, y, width, height, right_x, right_y, left_x, left_y = boxes[anchor, :8].tolist()
            crop = Square(
                left + ((column + 0.5) * stride + x) * scale,
                top + ((row + 0.5) * stride + y) * scale,
                MARGIN * max(width, height, 1.0) * scale,
                math.atan2(left_y - right_y, left_x - right_x),
            )
            if not any(same_face(crop, other) for other in crops):
                crops[crop] = float(scores[anchor])
        return crops


class Mesh(Network):
    def fit(self, cut: Cut) -> Fit:
        values, score = self._run(cut.rgb)
        return _fit(cut, values, score.item())

    def _open(self, model: bytes) -> Runtime:
        # Both take the picture as bytes. On a PC, LiteRT is the quicker.
        if platform.machine() != "aarch64":
            return LiteRuntime(optimised(model))
        from cabinet.vision.engines.ncnn_runtime import NcnnRuntime

        return NcnnRuntime(model)


def _fit(cut: Cut, values: Floats, score: float) -> Fit:
    _, cos, sin, left, top = cut
    scale = math.hypot(cos, sin)
    points = values.reshape(-1, 3)
    move = np.array(((cos, -sin, 0, left), (sin, cos, 0, top), (0, 0, scale, 0)))
    landmarks = np.asarray(cv2.transform(points[None], move)[0])
    # The box is taken in the crop, where the face is level, so that a tilt does not widen it.
    xs, ys, _ = points.take(_OUTLINE, axis=0).T.tolist()
    low_x, high_x, low_y, high_y = min(xs), max(xs), min(ys), max(ys)
    x, y = (low_x + high_x) / 2, (low_y + high_y) / 2
    following = Square(
        left + cos * x - sin * y,
        top + sin * x + cos * y,
        MARGIN * scale * max(high_x - low_x, high_y - low_y, 1.0),
        math.atan2(sin, cos) + math.atan2(ys[1] - ys[0], xs[1] - xs[0]),
    )
    return Fit(landmarks, score, following)
