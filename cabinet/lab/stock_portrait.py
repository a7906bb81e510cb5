"""A real face for benchmarks and tests: matplotlib's public-domain portrait of Grace Hopper, made to move."""

import importlib.util
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.vision.footage import Footage
from cabinet.vision.frames import Pixels

RATE = 30
CHOMP_EVERY_S = 2.0
CHOMP_FOR_S = 0.9
"""Each chomp takes up the end of its period, so the video starts with the mouth at rest.

It outlasts the hold that joins, with time to spare for a slow machine.
"""
_WALL = 110
# In pixels of the portrait.
_LIPS = (268, 278)
_MOUTH_HALF_WIDTH = 34
_JAW_HALF_WIDTH = 95
_JAW_DROP = 46
_TEETH, _THROAT = (185, 200, 215), (28, 22, 48)


@cache
def portrait(chomping: bool = False) -> Pixels:
    """512 wide and 600 high, in BGR."""
    if chomping:
        return _with_open_mouth(portrait())
    # mediapipe requires matplotlib, so an installed cabinet has it. Importing it would take a second.
    package = importlib.util.find_spec("matplotlib")
    path = Path(package.origin or "").parent / "mpl-data/sample_data/grace_hopper.jpg" if package else None
    if not (path and path.is_file()):
        raise CabinetError("matplotlib's stock portrait is not installed, so a video with faces is needed")
    return np.asarray(cv2.imread(str(path)))


def _with_open_mouth(closed: Pixels) -> Pixels:
    grid = np.indices(closed.shape[:2], np.float32)
    ys, xs = np.asarray(grid[0]), np.asarray(grid[1])
    aside, below = np.abs(xs - _LIPS[0]), ys - _LIPS[1]
    # The drop is as wide as the mouth at the lips, and as wide as the jaw further down.
    reach = np.interp(below, (_JAW_DROP, 2 * _JAW_DROP), (_MOUTH_HALF_WIDTH, _JAW_HALF_WIDTH))
    drop = _JAW_DROP * np.sqrt(np.clip(1 - (aside / reach) ** 2, 0, 1)) * np.interp(below, (130, 260), (1, 0))
    moved = cv2.remap(closed, xs, (ys - np.clip(below, 0, drop)).astype(np.float32), cv2.INTER_LINEAR)
    hole = cv2.GaussianBlur(((below > 0) & (below < drop)).astype(np.float32), (5, 5), 0)[..., None]
    inside = np.where(((below < 8) & (aside < 20))[..., None], _TEETH, _THROAT)
    return np.asarray(moved * (1 - hole) + hole * inside, np.uint8)


def place_portrait(bgr: Pixels, x: float, height: float, chomping: bool = False) -> None:
    """Paint the portrait with its middle at `x`. Both are in pixels."""
    source = portrait(chomping)
    scale = height / source.shape[0]
    move = np.array([[scale, 0, x - scale * source.shape[1] / 2], [0, scale, (bgr.shape[0] - height) / 2]])
    cv2.warpAffine(source, move, bgr.shape[1::-1], dst=bgr, borderMode=cv2.BORDER_TRANSPARENT)


def portrait_frames(
    seconds: float, people: int = 1, size: tuple[int, int] = (640, 360), alive: bool = True
) -> Iterator[Pixels]:
    """People side by side who sway and chomp, or posters of them, in BGR at `RATE` frames a second."""
    width, height = size
    # Shoulders may overlap, so that the faces are large enough for either engine.
    tall = min(height, 1.6 * width / people)
    for number in range(round(seconds * RATE)):
        phase = number / RATE % CHOMP_EVERY_S if alive else 0.0
        bgr = np.full((height, width, 3), _WALL, np.uint8)
        sway = 0.05 * tall * math.sin(math.tau * phase / CHOMP_EVERY_S)
        for person in range(people):
            place_portrait(
                bgr, (person + 0.5) * width / people + sway, tall, phase > CHOMP_EVERY_S - CHOMP_FOR_S
            )
        yield bgr


def write_portrait_video(
    path: Path,
    seconds: float = CHOMP_EVERY_S,
    people: int = 1,
    size: tuple[int, int] = (640, 360),
    alive: bool = True,
) -> Path:
    """It repeats without a jump if `seconds` is a multiple of `CHOMP_EVERY_S`."""
    with Footage(path, RATE) as footage:
        for bgr in portrait_frames(seconds, people, size, alive):
            footage.add(bgr)
    return path
