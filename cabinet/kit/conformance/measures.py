"""Measures of what was drawn."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cabinet.graphics.canvas import Canvas

SIZES = [(1920, 1080), (1080, 1920), (1024, 768), (800, 480)]


def text_faults(canvas: Canvas, smallest: float = 20) -> list[str]:
    """Lines of the last frame that cross the 5% margin, overlap or are too small to read."""
    safe = canvas.safe.inset(-1)
    lines = [(text, area) for text, area in canvas.written or () if text]
    return (
        [
            f"{text!r} is outside the margin"
            for text, area in lines
            if area.left < safe.left
            or area.right > safe.right
            or area.top < safe.top
            or area.bottom > safe.bottom
        ]
        + [f"{text!r} is only {area.height:.0f} high" for text, area in lines if area.height < smallest]
        + [
            f"{a!r} overlaps {b!r}"
            for (a, here), (b, there) in combinations(lines, 2)
            if here.overlaps(there)
        ]
    )


def _turning_points(luminances: Sequence[float]) -> list[int]:
    """Where each rise or fall of a tenth is complete. One that goes further the same way is still one."""
    turns, way, low, high = [], 0, luminances[0], luminances[0]
    for index, value in enumerate(luminances):
        low, high = min(low, value), max(high, value)
        now = 1 if way != 1 and value - low >= 0.1 else -1 if way != -1 and high - value >= 0.1 else 0
        if now:
            turns.append(index)
            way, low, high = now, value, value
    return turns


def flashes(frames: Sequence[NDArray[np.uint8]], per_second: int) -> float:
    """The most flashes in any second, after WCAG 2.3.1.

    A flash is a rise and a fall of a tenth of full luminance, over a quarter of a 10° field, which is a
    ninth of the screen. So patches of a sixth of the screen's width and height are measured.
    """
    linear = (np.array(frames) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    count, height, width = linear.shape
    patches = linear.reshape(count, 6, height // 6, 6, width // 6).mean(axis=(2, 4)).reshape(count, -1)
    most = 0
    for turns in map(_turning_points, patches.T.tolist()):
        most = max([most, *(sum(start <= turn < start + per_second for turn in turns) for start in turns)])
    return most / 2
