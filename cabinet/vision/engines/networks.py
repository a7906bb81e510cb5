"""MediaPipe's full-range face detector and face mesh, run directly with LiteRT."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats

SIDE = 192
"""Both networks take a square of this many pixels."""
_MARGIN = 1.5
"""The mesh was trained on crops this much larger than the face."""
_ANCHORS_ACROSS = 48
_LEAST_DETECTION = -0.4
"""A logit, as are the mesh's scores. The mesh has the last word on each detection."""
_RIGHT_EYE, _LEFT_EYE = 33, 263


class Square(NamedTuple):
    """A part of the picture, by its centre, in pixels and radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0

    def apart(self, other: "Square") -> float:
        """The distance between the centres, in sides of the larger square."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.side, other.side)


class Fit(NamedTuple):
    landmarks: Floats
    score: float
    crop: Square
    """Where to look for this face in the next frame."""


class Network:
    """One thread at a time may use it. `run` lets go of the GIL."""

    def __init__(self, model: bytes) -> None:
        self.runs = 0
        self._interpreter = Interpreter(model_content=model, num_threads=1)
        self._interpreter.allocate_tensors()
        # These give views of the network's own memory, which must be let go of before it runs.
        self._input = self._interpreter.tensor(self._interpreter.get_input_details()[0]["index"])
        self._values, self._scores = (
            self._interpreter.tensor(output["index"]) for output in self._interpreter.get_output_details()
        )
        self._rgba = np.zeros((SIDE, SIDE, 4), np.uint8)
        self._rgb = np.zeros((SIDE, SIDE, 3), np.uint8)

    def run(self) -> None:
        self.runs += 1
        self._interpreter.invoke()

    def _feed(self, scale: float, offset: float) -> None:
        cv2.cvtColor(self._rgba, cv2.COLOR_RGBA2RGB, dst=self._rgb)
        cv2.addWeighted(self._rgb, scale, self._rgb, 0, offset, dst=self._input()[0], dtype=cv2.CV_32F)


class Detector(Network):
    def load(self, rgba: Pixels, window: Square) -> None:
        """Take a copy of the window, so that `detect` can run while the picture is overwritten."""
        height, width = rgba.shape[:2]
        left, top = (max(0, round(middle - window.side / 2)) for middle in window[:2])
        part = rgba[top : min(height, top + round(window.side)), left : min(width, left + round(window.side))]
        scale = max(part.shape[:2]) / SIDE
        across, down = (max(1, round(length / scale)) for length in part.shape[1::-1])
        # Halving has a fast path. Averaging over any other ratio would cost as much as the network.
        small = cv2.resize(
            cv2.resize(part, (2 * across, 2 * down)), (across, down), interpolation=cv2.INTER_AREA
        )
        pad_x, pad_y = (SIDE - across) // 2, (SIDE - down) // 2
        self._rgba[:] = 0
        self._rgba[pad_y : pad_y + down, pad_x : pad_x + across] = small
        self._origin = (left - pad_x * scale, top - pad_y * scale, scale)

    def detect(self) -> list[Square]:
        """A crop for each face in the window that was loaded, the surest first."""
        self._feed(2 / 255, -1.0)
        self.run()
        left, top, scale = self._origin
        stride = SIDE / _ANCHORS_ACROSS
        scores, boxes = self._scores().ravel(), self._values()[0]
        hits = np.flatnonzero(scores > _LEAST_DETECTION)
        crops: list[Square] = []
        for anchor in hits[np.argsort(-scores[hits])].tolist():
            row, column = divmod(anchor, _ANCHORS_ACROSS)
            x, y, width, height, right_x, right_y, left_x, left_y = boxes[anchor, :8].tolist()
            crop = Square(
                left + ((column + 0.5) * stride + x) * scale,
                top + ((row + 0.5) * stride + y) * scale,
                _MARGIN * max(width, height, 1.0) * scale,
                math.atan2(left_y - right_y, left_x - right_x),
            )
            if not any(same_face(crop, other) for other in crops):
                crops.append(crop)
        return crops


class Mesh(Network):
    def fit(self, rgba: Pixels, crop: Square) -> Fit:
        scale = crop.side / SIDE
        cos, sin = scale * math.cos(crop.angle), scale * math.sin(crop.angle)
        half = SIDE / 2
        left, top = crop.x - half * (cos - sin), crop.y - half * (sin + cos)
        cv2.warpAffine(
            rgba,
            np.array([[cos, -sin, left], [sin, cos, top]]),
            (SIDE, SIDE),
            dst=self._rgba,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        self._feed(1 / 255, 0.0)
        self.run()
        points = self._values().reshape(-1, 1, 3)
        to_picture = np.array([[cos, -sin, 0, left], [sin, cos, 0, top], [0, 0, scale, 0]])
        landmarks = np.asarray(cv2.transform(points, to_picture)).reshape(-1, 3)
        # The box is taken in the crop, where the face is level, so that a tilt does not widen it.
        xs, ys = points[:, 0, 0], points[:, 0, 1]
        low_x, high_x, low_y, high_y = float(xs.min()), float(xs.max()), float(ys.min()), float(ys.max())
        x, y = (low_x + high_x) / 2, (low_y + high_y) / 2
        across, down, _ = (landmarks[_LEFT_EYE] - landmarks[_RIGHT_EYE]).tolist()
        following = Square(
            left + cos * x - sin * y,
            top + sin * x + cos * y,
            _MARGIN * scale * max(high_x - low_x, high_y - low_y, 1.0),
            math.atan2(down, across),
        )
        return Fit(landmarks, self._scores().item(), following)


def same_face(one: Square, other: Square) -> bool:
    """Crops of two heads side by side are at least 0.45 of a side apart."""
    return one.apart(other) < 0.25 and max(one.side, other.side) < 2.2 * min(one.side, other.side)
