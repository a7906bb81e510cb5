"""Cuts faces out of a picture, for the GIFs. The game would need a tenth of its frame for that."""

from collections.abc import Iterable

import cv2

from cabinet.core.faces import CLOSE_UP_SIDE, Face
from cabinet.vision.frames import Pixels

_BROW, _CHIN = 0.05, 0.1
"""How far the face's box is grown upward and downward, in shares of its height."""


def close_ups(rgba: Pixels, faces: Iterable[Face]) -> dict[int, memoryview]:
    """A face that is wholly outside the picture has none."""
    boxes = {face.id: _box(rgba, face) for face in faces}
    return {face_id: _square(box).ravel().data for face_id, box in boxes.items() if box.size}


def _square(box: Pixels) -> cv2.typing.MatLike:
    """By way of twice the size, which averages out a dim room's noise more cheaply than one exact step."""
    double = cv2.resize(box, (2 * CLOSE_UP_SIDE, 2 * CLOSE_UP_SIDE), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(double, (CLOSE_UP_SIDE, CLOSE_UP_SIDE), interpolation=cv2.INTER_AREA)


def _box(rgba: Pixels, face: Face) -> Pixels:
    (x, y), (width, height) = face.centre, face.size
    rows, columns = rgba.shape[:2]
    top, bottom = int((y - height * (0.5 + _BROW)) * rows), int((y + height * (0.5 + _CHIN)) * rows)
    left, right = int((1 - x - width / 2) * columns), int((1 - x + width / 2) * columns)
    return rgba[max(0, top) : max(0, bottom), max(0, left) : max(0, right)]
