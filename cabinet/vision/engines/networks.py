"""MediaPipe's full-range face detector and face mesh, run directly with LiteRT."""

import math
import time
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
_USUAL_LEVEL, _USUAL_CONTRAST, _MOST_GAIN = 120, 38, 6
_BLUR_PIXELS = 1.2
_FACE = np.s_[40:152:4, 40:152:4, 1]
_LEVEL = math.radians(7)
_OUTLINE = np.array(
    (33, 263, 1, 10, 109, 338, 152, 148, 377, 21, 251, 127, 356, 234, 454, 132, 361, 116, 345)
)
"""The right and the left eye, then the landmarks that can lie furthest out."""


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
        self.cpu_s = 0.0
        """Spent inside the network, which the benchmark sets against the whole."""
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
        began = time.thread_time()
        self._interpreter.invoke()
        self.cpu_s += time.thread_time() - began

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
        gain = min(_MOST_GAIN, _USUAL_LEVEL / (cv2.mean(small)[1] + 1))
        if gain > 1:
            small = cv2.convertScaleAbs(small, alpha=gain)
        self._rgba[:] = 0
        self._rgba[pad_y : pad_y + down, pad_x : pad_x + across] = small
        self._origin = (left - pad_x * scale, top - pad_y * scale, scale)

    def detect(self, least_score: float) -> list[Square]:
        """A crop for each face in the window that was loaded, the surest first. Scores are logits."""
        self._feed(2 / 255, -1.0)
        self.run()
        left, top, scale = self._origin
        stride = SIDE / _ANCHORS_ACROSS
        scores, boxes = self._scores().ravel(), self._values()[0]
        hits = np.flatnonzero(scores > least_score)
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
    def fit(self, rgba: Pixels, crop: Square, faint: bool = False) -> Fit:
        cos, sin, left, top = self._cut(rgba, crop)
        scale = math.hypot(cos, sin)
        if faint:
            self._clarify(scale)
        self._feed(1 / 255, 0.0)
        self.run()
        points = self._values().reshape(-1, 3)
        landmarks = points @ np.array(((cos, sin, 0), (-sin, cos, 0), (0, 0, scale)), np.float32)
        landmarks += np.array((left, top, 0), np.float32)
        # The box is taken in the crop, where the face is level, so that a tilt does not widen it.
        xs, ys, _ = points.take(_OUTLINE, axis=0).T.tolist()
        low_x, high_x, low_y, high_y = min(xs), max(xs), min(ys), max(ys)
        x, y = (low_x + high_x) / 2, (low_y + high_y) / 2
        following = Square(
            left + cos * x - sin * y,
            top + sin * x + cos * y,
            _MARGIN * scale * max(high_x - low_x, high_y - low_y, 1.0),
            math.atan2(sin, cos) + math.atan2(ys[1] - ys[0], xs[1] - xs[0]),
        )
        return Fit(landmarks, self._scores().item(), following)

    def _cut(self, rgba: Pixels, crop: Square) -> tuple[float, float, float, float]:
        """Fill the input. Gives the step in the picture for one input pixel across, and the first one's place."""
        side = max(1, round(crop.side))
        x, y = round(crop.x - side / 2), round(crop.y - side / 2)
        scale = side / SIDE
        # Scaling alone costs a fraction of turning, and the mesh does not mind a slight tilt.
        if abs(crop.angle) < _LEVEL and 0 <= x <= rgba.shape[1] - side and 0 <= y <= rgba.shape[0] - side:
            cv2.resize(rgba[y : y + side, x : x + side], (SIDE, SIDE), dst=self._rgba)
            return scale, 0.0, x + (scale - 1) / 2, y + (scale - 1) / 2
        cos, sin = scale * math.cos(crop.angle), scale * math.sin(crop.angle)
        left, top = crop.x - SIDE / 2 * (cos - sin), crop.y - SIDE / 2 * (sin + cos)
        cv2.warpAffine(
            rgba,
            np.array([[cos, -sin, left], [sin, cos, top]]),
            (SIDE, SIDE),
            dst=self._rgba,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cos, sin, left, top

    def _clarify(self, scale: float) -> None:
        """Smooth away noise that the crop has magnified into blotches, and bring up the contrast."""
        reach = 1 + 2 * round(_BLUR_PIXELS / scale)
        cv2.blur(self._rgba, (reach, reach), dst=self._rgba)
        face = self._rgba[_FACE]
        gain = min(_MOST_GAIN, max(1.0, _USUAL_CONTRAST / (float(face.std()) + 1)))
        cv2.addWeighted(self._rgba, gain, self._rgba, 0, _USUAL_LEVEL - gain * face.mean(), dst=self._rgba)


def same_face(one: Square, other: Square) -> bool:
    """Crops of two heads side by side are at least 0.45 of a side apart."""
    return one.apart(other) < 0.25 and max(one.side, other.side) < 2.2 * min(one.side, other.side)
