"""Reads a close-up without OpenCV, which the game's process does not load.

A close-up is planar YUV 4:2:0 in video range, which is three eighths as much to copy as RGBA. Its luma is 0,
which no colour has, where another face was painted out and where the camera's picture ends.
"""

import numpy as np
from PIL import Image

from cabinet.play.faces import CLOSE_UP_SIDE
from cabinet.vision.frames import Pixels

_GREY = 40
_TO_RGB = (1.164, 0, 1.596, -222.9, 1.164, -0.392, -0.813, 135.6, 1.164, 2.017, 0, -276.8)
"""BT.601."""


def planes(yuv: Pixels) -> tuple[Pixels, Pixels, Pixels]:
    """Views of the luma, and of the two chromas that follow it."""
    height = len(yuv) * 2 // 3
    blue, red = yuv[height:].reshape(2, height // 2, -1)
    return yuv[:height], blue, red


def unpacked(close_up: bytes | memoryview) -> tuple[Pixels, Pixels]:
    """In RGB, and a mask that is 1 where it holds nothing. It is grey there."""
    luma, *chromas = planes(np.frombuffer(close_up, np.uint8).reshape(-1, CLOSE_UP_SIDE))
    bands = [Image.fromarray(each).resize(luma.shape, Image.Resampling.NEAREST) for each in (luma, *chromas)]
    rgb, hidden = np.array(Image.merge("RGB", bands).convert("RGB", _TO_RGB)), luma == 0
    rgb[hidden] = _GREY
    return rgb, hidden.view(np.uint8)
