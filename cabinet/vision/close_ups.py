"""Cuts heads out of a picture, for GIFs and portraits. Nothing else may, so consent is checked here.

`close_up_format.py` says what a close-up holds.
"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from cabinet.play.faces import CLOSE_UP_FACE, CLOSE_UP_SIDE, Face, FaceBox
from cabinet.vision.close_up_format import planes
from cabinet.vision.frames import Pixels

_NEIGHBOUR, _OWN = 1.15, 0.85
"""The sizes of the oval that is painted out around another face, and of the one that is spared."""
_LEAST_HEIGHT = 8.0


def close_ups(rgba: Pixels, filmed: Iterable[Face], everyone: Sequence[Face]) -> dict[int, memoryview]:
    """A face has none without consent, while it is in doubt, or if its middle is outside the picture."""
    return {
        face.id: _close_up(rgba, face, [other for other in everyone if other.id != face.id]).ravel().data
        for face in filmed
        if face.consent and not face.in_doubt and all(0 <= share <= 1 for share in face.centre)
    }


def _close_up(rgba: Pixels, face: Face, others: Sequence[Face]) -> Pixels:
    own = face.box_in(rgba)
    scale = CLOSE_UP_FACE.height / max(own.height, _LEAST_HEIGHT)

    def placed(box: FaceBox, grown: float) -> FaceBox:
        x, y = CLOSE_UP_FACE.x + (box.x - own.x) * scale, CLOSE_UP_FACE.y + (box.y - own.y) * scale
        return FaceBox(x, y, box.width * scale * grown, box.height * scale * grown)

    rows, (top, bottom) = _span(own.y - CLOSE_UP_FACE.y / scale, scale, rgba.shape[0])
    columns, (left, right) = _span(own.x - CLOSE_UP_FACE.x / scale, scale, rgba.shape[1])
    # Converting first leaves three eighths as much to resize.
    found = np.asarray(cv2.cvtColor(rgba[rows, columns], cv2.COLOR_RGBA2YUV_I420), np.uint8)
    yuv = np.zeros((CLOSE_UP_SIDE * 3 // 2, CLOSE_UP_SIDE), np.uint8)
    for source, plane, step in zip(planes(found), planes(yuv), (2, 1, 1), strict=True):
        part = plane[top * step : bottom * step, left * step : right * step]
        cv2.resize(source, part.shape[::-1], part)
    if near := [box for other in others if _reaches_in(box := placed(other.box_in(rgba), _NEIGHBOUR))]:
        _paint_out(yuv, near, placed(own, _OWN))
    return yuv


def _span(start: float, scale: float, length: int) -> tuple[slice, list[int]]:
    """Along one axis: the part of the picture that a close-up holds, and where, in pairs of pixels."""
    first, last = round(start / 2), round((start + CLOSE_UP_SIDE / scale) / 2)
    inside, step = (max(first, 0), min(last, length // 2)), CLOSE_UP_SIDE / 2 / (last - first)
    return slice(2 * inside[0], 2 * inside[1]), [round((edge - first) * step) for edge in inside]


def _paint_out(yuv: Pixels, others: Sequence[FaceBox], own: FaceBox) -> None:
    kept = np.full((CLOSE_UP_SIDE // 2, CLOSE_UP_SIDE // 2), 255, np.uint8)
    # A smaller face is behind this one, and is seen only beside it.
    behind = [box for box in others if box.height / _NEIGHBOUR < own.height / _OWN]
    for box in behind:
        _fill(kept, box, 0)
    if behind:
        _fill(kept, own, 255)
    for box in set(others) - set(behind):
        _fill(kept, box, 0)
    luma, blue, red = planes(yuv)
    luma &= np.asarray(cv2.resize(kept, luma.shape, interpolation=cv2.INTER_NEAREST_EXACT), np.uint8)
    blue &= kept
    red &= kept


def _reaches_in(box: FaceBox) -> bool:
    middle = CLOSE_UP_SIDE / 2
    return abs(box.x - middle) < middle + box.width / 2 and abs(box.y - middle) < middle + box.height / 2


def _fill(mask: Pixels, box: FaceBox, level: int) -> None:
    """The mask is half a close-up's size."""
    cv2.ellipse(mask, ((box.x / 2, box.y / 2), (box.width / 2, box.height / 2), 0), (level,), -1)
