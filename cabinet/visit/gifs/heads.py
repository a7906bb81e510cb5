"""Turns a player's snapshots into pictures of their head alone: steady, well lit and mirrored."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from cabinet.play.faces import CLOSE_UP_FACE, CLOSE_UP_SIDE
from cabinet.vision.close_up_format import unpacked
from cabinet.vision.frames import Pixels
from cabinet.visit.gifs.messages import Snapshot
from cabinet.visit.gifs.outline import head_masks

_SIDE = CLOSE_UP_SIDE * 3 // 2
"""Room for the head to move in."""
_FOLLOW_FRAMES = 2.5
_BRIGHT, _MOST_GAIN = 215, 2.5


def heads(snapshots: Sequence[Snapshot], model_dir: str) -> list[Image.Image]:
    """RGBA, all cropped alike to what they show. Nothing is left under transparent pixels."""
    pictures, hidden = zip(*(unpacked(each.close_up) for each in snapshots), strict=True)
    pictures = _brightened(pictures)
    masks = head_masks(pictures, hidden, snapshots, model_dir)
    cut = [
        cv2.warpAffine(_premultiplied(picture, mask), move, (_SIDE, _SIDE))
        for picture, mask, move in zip(pictures, masks, _steadied(snapshots), strict=True)
    ]
    left, top, width, height = cv2.boundingRect(np.max([each[..., 3] for each in cut], axis=0))
    size = (max(width, 1), max(height, 1))
    return [
        Image.frombytes("RGBa", size, each[top : top + size[1], left : left + size[0]].tobytes())
        .convert("RGBA")
        .transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        for each in cut
    ]


def _brightened(pictures: Sequence[Pixels]) -> tuple[Pixels, ...]:
    """A dim room is made up for. It goes by the brightest things in sight, so that skin keeps its shade."""
    gain = float(np.clip(_BRIGHT / max(np.percentile(pictures[-1].max(axis=2), 99), 1), 1, _MOST_GAIN))
    return tuple(np.asarray(cv2.convertScaleAbs(each, alpha=gain), np.uint8) for each in pictures)


def _premultiplied(rgb: Pixels, mask: Pixels) -> Pixels:
    rgb = np.asarray(cv2.bilateralFilter(rgb, 5, 14, 2), np.uint8)
    return np.asarray(cv2.cvtColor(np.dstack((rgb, mask)), cv2.COLOR_RGBA2mRGBA), np.uint8)


def _steadied(snapshots: Sequence[Snapshot]) -> list[cv2.typing.MatLike]:
    """Each close-up's way into a view that follows the brow smoothly, and does not zoom as the jaw drops."""
    x, y, _, height = np.array([each.box for each in snapshots]).T
    frames = np.arange(len(snapshots))
    weights = np.exp(-0.5 * ((frames[:, None] - frames) / _FOLLOW_FRAMES) ** 2)
    weights /= weights.sum(axis=1, keepdims=True)
    zoom, scales = CLOSE_UP_FACE.height / height.max(), height / height.max()
    # After a gap in the filming the face may be anywhere, and the view jumps with it.
    slack = 0.08 * height.max()
    across, down = (np.clip(each - weights @ each, -slack, slack) for each in (x, y - height / 2))
    lefts = _SIDE / 2 + across * zoom - scales * CLOSE_UP_FACE.x
    tops = _SIDE * 0.4 + (down + height / 2) * zoom - scales * CLOSE_UP_FACE.y
    return [np.array([[k, 0, left], [0, k, top]]) for k, left, top in zip(scales, lefts, tops, strict=True)]
