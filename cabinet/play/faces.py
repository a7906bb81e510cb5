"""What the vision process tells the game. Places are shares of the mirrored picture, from its top left."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cabinet.play.command import Direction, Vector


class FaceBox(NamedTuple):
    """By its middle, in pixels of a picture that is not mirrored."""

    x: float
    y: float
    width: float
    height: float


CLOSE_UP_SIDE = 288
CLOSE_UP_BYTES = CLOSE_UP_SIDE**2 * 3 // 2
CLOSE_UP_FACE = FaceBox(144, 176, 124, 150)
"""Where a close-up has the face, with room for hair and a beard. The width is a usual one."""
LONGEST_GAP_S = 0.5
"""After a longer break in the sight of a face, somebody else may be standing there."""

ConsentToken = tuple[int, float]
"""A face's id, and when it made the joining chomp. Everything that is kept of a face is kept under one."""
Obstacle = Literal["too_far", "outside_zone", "too_dark"]


class Face(NamedTuple):
    id: int
    """The same for one person, also after a short absence or a restart of the vision process."""
    centre: Vector
    size: Vector
    """The width and height of the box around the face, from forehead to chin."""
    steer: Direction | None = None
    turn: Vector = (0.0, 0.0)
    """The turn of the head as an amount: 0 at rest, and -1 or 1 at a comfortable full turn."""
    too_far: bool = False
    mouth_open: bool = False
    mouth: float = 0.0
    """0 at rest and 1 for a wide chomp. It can pass 1."""
    may_play: bool = True
    """A live person who has stopped in the play zone, near enough and facing the screen."""
    joining: bool = False
    """Such a person has held a wide chomp, as talking or laughing does not."""
    join_progress: float = 0.0
    """How much of that hold is done, from 0 to 1. It reaches 1 as `joining` starts."""
    almost_joining: bool = False
    """They are holding their mouth open, but not quite wide enough."""
    lean: Vector = (0.0, 0.0)
    """Where the head has moved from its rest: -1 or 1 at a comfortable full lean, right and down positive."""
    consent: ConsentToken | None = None
    """Set in each frame that surely shows someone who has chomped to join, and has been in sight since."""
    in_doubt: bool = False
    """Its pose and looks leapt together, so it may be somebody else until it looks as it did before."""
    obstacle: Obstacle | None = None
    """What is in the way of a live person who has stopped and faces the screen."""
    way_in: Vector = (0.0, 0.0)
    """Which way on the screen leads into the play zone: -1, 0 or 1 on each axis."""
    light: float = 1.0
    """Where they stand, from 0 to 1."""

    def box_in(self, rgba: NDArray[np.uint8]) -> FaceBox:
        (x, y), (width, height), (rows, columns) = self.centre, self.size, rgba.shape[:2]
        return FaceBox((1 - x) * columns, y * rows, width * columns, height * rows)


class Picture(NamedTuple):
    """One camera frame, upright but not mirrored."""

    number: int
    rgba: NDArray[np.uint8]
    """A view of shared memory, good for this frame only. Copy what must be kept."""
    captured_at: float
    """In `time.monotonic` seconds."""
    close_ups: Mapping[int, memoryview] = {}
    """By id, a square around each filmed head: see `close_up_format.py`. They last as long as `rgba`."""
