"""The few numbers that we take from a face's 468 landmarks."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cabinet.vision.frames import Pixels
from cabinet.vision.people.shading import Floats as Floats
from cabinet.vision.people.shading import knots_of, mouth_shadow

LANDMARKS = 468

# Left and right are the person's own. Each group is averaged into one point.
_GROUPS = (
    (234, 127, 93),  # before the right ear
    (454, 356, 323),  # before the left ear
    (234, 93, 454, 323),  # between the ears
    (1, 4, 5),  # the tip of the nose
    (10,),  # the top of the forehead
    (152,),  # the chin
    (33,),  # the outer corner of the right eye
    (263,),  # and of the left
    (2,),  # under the nose
    (0,),  # the top of the upper lip
    (13,),  # its inside
    (14,),  # the inside of the lower lip
    (17,),  # and its bottom
    (61,),  # the right corner of the mouth
    (291,),  # and the left
)
_AVERAGES = np.array([np.bincount(group, minlength=LANDMARKS) / len(group) for group in _GROUPS], np.float32)
_JAW_OF_A_NOD, _CORNERS_OF_A_NOD = 0.003, 0.0015
"""The mesh reads the lower face as shorter by this much for each degree that it is bowed."""


class Pose(NamedTuple):
    """Degrees, as the mesh reads them: about 0.8 of a real turn and 0.5 of a real nod."""

    yaw: float
    """Grows as the person turns to their own right."""
    pitch: float
    """Grows as they look down."""

    def minus(self, other: "Pose") -> "Pose":
        return Pose(self.yaw - other.yaw, self.pitch - other.pitch)

    def toward(self, other: "Pose", share: float) -> "Pose":
        return Pose(*_toward(self, other, share))


NO_TURN = Pose(0.0, 0.0)


class Place(NamedTuple):
    """Where a face is, in pixels of the unmirrored picture."""

    x: float
    y: float
    size: float
    """Its height. It is taken from the upper face, so that a turn, a tilt or a chomp leaves it alone."""

    def apart(self, other: "Place") -> float:
        """The distance in faces."""
        return 2 * math.hypot(self.x - other.x, self.y - other.y) / (self.size + other.size)

    def growth(self, other: "Place") -> float:
        """How much the sizes differ, as a logarithm."""
        return abs(math.log(self.size / other.size))

    def toward(self, other: "Place", share: float) -> "Place":
        return Place(*_toward(self, other, share))


class MouthShape(NamedTuple):
    """Lengths in spans of the eyes."""

    gap: float
    """Between the lips."""
    height: float
    """Over both lips."""
    width: float
    jaw: float
    """From the nose to the chin."""
    corners: float
    """From the eyes down to the corners of the mouth."""
    shadow: float
    """How much of the height between the lips is darker than the face around them."""

    def toward(self, other: "MouthShape", share: float) -> "MouthShape":
        return MouthShape(*_toward(self, other, share))


def _toward(start: tuple[float, ...], end: tuple[float, ...], share: float) -> list[float]:
    return [old + share * (new - old) for old, new in zip(start, end, strict=True)]


@dataclass(frozen=True, slots=True)
class Reading:
    place: Place
    box: tuple[float, float]
    """The width and height in pixels, down to the chin."""
    pose: Pose
    pivot: Place
    """Between the ears, which a turn or a chomp hardly moves."""
    mouth: MouthShape
    knots: Floats
    """See `shading`."""


def read(landmarks: Floats, rgba: Pixels) -> Reading:
    """`rgba` is the frame that the landmarks were found in."""
    points = (_AVERAGES @ landmarks).tolist()
    right, left, middle, nose, top, chin, right_eye, left_eye = points[:8]
    septum, above, upper, lower, below, right_corner, left_corner = points[8:]
    breadth = max(math.dist(left, right), 1e-6)
    across = [(a - b) / breadth for a, b in zip(left, right, strict=True)]
    # The nose's height against the ears shows a nod better than the slope of the face does, and it takes no
    # notice of the jaw. Measuring it square to the line of the ears leaves out a tilt of the head.
    ahead = [a - b for a, b in zip(nose, middle, strict=True)]
    flat = max(math.hypot(across[0], across[1]), 1e-6)
    down = (across[0] * ahead[1] - across[1] * ahead[0]) / flat
    forward = across[2] * (across[0] * ahead[0] + across[1] * ahead[1]) / flat - flat * ahead[2]
    eyes = max(math.dist(left_eye, right_eye), 1e-6)
    height = math.dist(top, chin)
    # A turned face shows its nose beyond the line from forehead to chin, and an ear on the other side.
    x = (top[0] + chin[0] + left[0] + right[0]) / 4
    place = Place(x, (top[1] + chin[1]) / 2, 0.6 * breadth + 0.85 * eyes)
    pose = Pose(-math.degrees(math.atan2(across[2], flat)), math.degrees(math.atan2(down, forward)))
    knots = knots_of(landmarks)
    gap, lips = math.dist(upper, lower) / eyes, math.dist(above, below) / eyes
    corners = (math.dist(right_eye, right_corner) + math.dist(left_eye, left_corner)) / 2
    mouth = MouthShape(
        gap,
        lips,
        math.dist(right_corner, left_corner) / eyes,
        math.dist(septum, chin) / eyes + _JAW_OF_A_NOD * pose.pitch,
        corners / eyes + _CORNERS_OF_A_NOD * pose.pitch,
        # The samples reach about a third of the way into each lip.
        mouth_shadow(rgba, knots) * (gap + (lips - gap) / 3),
    )
    return Reading(place, (breadth, height), pose, Place(middle[0], middle[1], place.size), mouth, knots)
