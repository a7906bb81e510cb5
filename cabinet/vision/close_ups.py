"""Cuts faces out of a picture, for GIFs and portraits. Nothing else may, so consent is checked here."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from cabinet.play.faces import CLOSE_UP_SIDE, Face
from cabinet.vision.frames import Pixels

_BROW, _CHIN = 0.05, 0.1
"""How far the face's box is grown upward and downward, in shares of its height."""
_NEIGHBOUR, _OWN = 1.15, 0.85
"""The sizes of the oval that is painted out around another face, and of the one that is spared."""
_PAINT = (40, 40, 40, 255)


def close_ups(rgba: Pixels, filmed: Iterable[Face], everyone: Sequence[Face]) -> dict[int, memoryview]:
    """A face has none without consent, while it is in doubt, or if it is wholly outside the picture."""
    squares = {}
    for face in filmed:
        rows, columns = _box(rgba, face)
        if face.consent and not face.in_doubt and (box := rgba[rows, columns]).size:
            square = _square(box)
            for other in everyone:
                if other.id != face.id and _overlap(face, other):
                    # A smaller face is behind this one, and is seen only beside it.
                    behind = other.size[1] < face.size[1]
                    spared = _oval(face, _OWN, rgba, rows, columns) if behind else 0
                    square[_oval(other, _NEIGHBOUR, rgba, rows, columns) > spared] = _PAINT
            squares[face.id] = square.ravel().data
    return squares


def _square(box: Pixels) -> cv2.typing.MatLike:
    """By way of twice the size, which averages out a dim room's noise more cheaply than one exact step."""
    double = cv2.resize(box, (2 * CLOSE_UP_SIDE, 2 * CLOSE_UP_SIDE), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(double, (CLOSE_UP_SIDE, CLOSE_UP_SIDE), interpolation=cv2.INTER_AREA)


def _box(rgba: Pixels, face: Face) -> tuple[slice, slice]:
    (x, y), (width, height) = face.centre, face.size
    rows, columns = rgba.shape[:2]
    top, bottom = int((y - height * (0.5 + _BROW)) * rows), int((y + height * (0.5 + _CHIN)) * rows)
    left, right = int((1 - x - width / 2) * columns), int((1 - x + width / 2) * columns)
    return slice(max(0, top), max(0, bottom)), slice(max(0, left), max(0, right))


def _overlap(face: Face, other: Face) -> bool:
    return all(
        abs(face.centre[axis] - other.centre[axis]) < (0.5 + _CHIN) * (face.size[axis] + other.size[axis])
        for axis in (0, 1)
    )


def _oval(face: Face, scale: float, rgba: Pixels, rows: slice, columns: slice) -> Pixels:
    """1 where a face is, in the square that was made from these rows and columns."""
    (height, width), (high, wide) = rgba.shape[:2], rgba[rows, columns].shape[:2]
    across, down = CLOSE_UP_SIDE / wide, CLOSE_UP_SIDE / high
    x, y = (1 - face.centre[0]) * width - columns.start, face.centre[1] * height - rows.start
    size = (scale * face.size[0] * width * across, scale * face.size[1] * height * down)
    mask = np.zeros((CLOSE_UP_SIDE, CLOSE_UP_SIDE), np.uint8)
    cv2.ellipse(mask, ((x * across, y * down), size, 0), (1,), -1)
    return mask
