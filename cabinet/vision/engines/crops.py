"""Cuts the networks' inputs out of a picture."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from cabinet.vision.engines.colour_cast import evened
from cabinet.vision.frames import Pixels

SIDE = 192
"""Both networks take a square of this many pixels."""
MARGIN = 1.5
"""The mesh was trained on crops this much larger than the face."""
_USUAL_LEVEL, _USUAL_CONTRAST, _MOST_GAIN = 120, 50, 6
_BLUR_PIXELS = 1.7
_FACE = np.s_[40:152:4, 40:152:4, 1]
_LEVEL = math.radians(7)


class Square(NamedTuple):
    """A part of the picture, by its centre, in pixels and radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0

    def apart(self, other: "Square") -> float:
        """The distance between the centres, in sides of the larger square."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.side, other.side)


class Cut(NamedTuple):
    """A network's input, which is a copy. The rest says where it came from, in pixels of the picture."""

    rgb: Pixels
    step_x: float
    step_y: float
    """How far one of its pixels reaches along a row."""
    left: float
    top: float


def same_face(one: Square, other: Square) -> bool:
    """A face with its centre inside another is that face, or a part of it that the mesh mistook for one."""
    return one.apart(other) < 0.5 / MARGIN


def cut_window(rgba: Pixels, window: Square) -> Cut:
    """For the detector: the part of the window that is in the picture, letterboxed, and brightened if dim."""
    left, top = (max(0, round(middle - window.side / 2)) for middle in window[:2])
    left, top = min(left, rgba.shape[1] - 1), min(top, rgba.shape[0] - 1)
    part = rgba[top : top + math.ceil(window.side), left : left + math.ceil(window.side)]
    scale = max(part.shape[:2]) / SIDE
    across, down = (max(1, round(length / scale)) for length in part.shape[1::-1])
    # Halving has a fast path. Averaging over any other ratio would cost as much as the network.
    small = cv2.resize(cv2.resize(part, (2 * across, 2 * down)), (across, down), interpolation=cv2.INTER_AREA)
    even = evened(small)
    gain = min(_MOST_GAIN, max(1.0, _USUAL_LEVEL / (cv2.mean(even)[1] + 1)))
    pad_x, pad_y = (SIDE - across) // 2, (SIDE - down) // 2
    rgb = np.zeros((SIDE, SIDE, 3), np.uint8)
    rgb[pad_y : pad_y + down, pad_x : pad_x + across] = cv2.convertScaleAbs(even, alpha=gain)
    return Cut(rgb, scale, 0.0, left - pad_x * scale, top - pad_y * scale)


def cut_face(rgba: Pixels, crop: Square) -> Cut:
    """For the mesh: turned so that the eyes are level."""
    side = max(1, round(crop.side))
    x, y = round(crop.x - side / 2), round(crop.y - side / 2)
    scale = side / SIDE
    # Scaling alone costs less than turning, and the mesh does not mind a slight tilt.
    if abs(crop.angle) < _LEVEL and 0 <= x <= rgba.shape[1] - side and 0 <= y <= rgba.shape[0] - side:
        scaled = cv2.resize(rgba[y : y + side, x : x + side], (SIDE, SIDE))
        return Cut(evened(scaled), scale, 0.0, x + (scale - 1) / 2, y + (scale - 1) / 2)
    cos, sin = scale * math.cos(crop.angle), scale * math.sin(crop.angle)
    left, top = crop.x - SIDE / 2 * (cos - sin), crop.y - SIDE / 2 * (sin + cos)
    turned = cv2.warpAffine(
        rgba,
        np.array([[cos, -sin, left], [sin, cos, top]]),
        (SIDE, SIDE),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return Cut(evened(turned), cos, sin, left, top)


def clarified(cut: Cut) -> Cut:
    """With the contrast brought up, and without the noise that the cut has magnified into blotches."""
    reach = min(SIDE, 1 + 2 * round(_BLUR_PIXELS / math.hypot(cut.step_x, cut.step_y)))
    rgb = np.asarray(cv2.blur(cut.rgb, (reach, reach)), np.uint8)
    face = rgb[_FACE]
    gain = min(_MOST_GAIN, max(1.0, _USUAL_CONTRAST / (float(face.std()) + 1)))
    cv2.addWeighted(rgb, gain, rgb, 0, _USUAL_LEVEL - gain * face.mean(), dst=rgb)
    return cut._replace(rgb=rgb)
