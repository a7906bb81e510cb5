"""Notices a hand, a cup or a scarf in front of a face. The mesh takes one for a turn of the head."""

import cv2
import numpy as np

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats, Pose, Reading
from cabinet.vision.people.shading import COLUMNS, ROWS, face_patches
from cabinet.vision.people.steering import strength

_COVERED, _UNCOVERED = 0.6, 0.3
"""Values of `_unlikeness`, beyond what grain, a turn and the mouth explain."""
_OF_A_TURN = 0.04
"""Times the square of the turn, in turns that just steer. So a large turn always steers."""
_OF_A_CHOMP = 0.5
_MOST_GRAIN = 0.25
_CALM_MOUTH = 0.5
_STEP = 0.9
"""Just short of a turn that steers."""
_EVERY_S = 0.13
_LAG_S, _COVERED_LAG_S = 1.0, 3.0
"""A cover that leaves the head at rest, such as a scarf, becomes a part of the face."""
_WINDOW = (5, 5)
"""In patches: about a quarter of the face."""
_FLAT = 0.006
"""Parts of the face with less detail than this show nothing either way."""


def _detail(patches: Floats) -> Floats:
    """Without the level and the slope of the light."""
    logs = np.log(patches)
    return np.asarray(logs - cv2.blur(logs, _WINDOW))


def _unlikeness(one: Floats, other: Floats) -> float:
    """For the part of the face that agrees least: 0 if it is the same, and 1 if it is unrelated."""
    one, other = _detail(one), _detail(other)
    differing = cv2.blur((one - other) ** 2, _WINDOW)
    return float((differing / (cv2.blur(one * one + other * other, _WINDOW) + _FLAT)).max())


class Cover:
    """Compares a face with how it usually looks at rest."""

    def __init__(self, first: Pose) -> None:
        self.covered = False
        self._usual = np.ones((ROWS, COLUMNS), np.float32)
        self._usual_pose = first
        self._grain = 0.0
        """The unlikeness that this face shows anyway, as in a dim room."""
        self._learnt_s = 0.0
        self._since_s = _EVERY_S
        self._steps = 0

    def update(self, reading: Reading, rgba: Pixels, turn: Pose, mouth_effort: float, dt: float) -> None:
        """`turn` is from rest. The picture is looked at when that changes, and otherwise now and then."""
        steps, self._steps = self._steps, int(strength(turn) / _STEP)
        self._since_s += dt
        if self._since_s < _EVERY_S and steps == self._steps:
            return
        elapsed_s, self._since_s = self._since_s, 0.0
        patches = face_patches(rgba, reading.knots)
        unlike = _unlikeness(patches, self._usual) if self._learnt_s else 0.0
        turned = strength(reading.pose.minus(self._usual_pose))
        explained = self._grain + _OF_A_TURN * turned**2 + _OF_A_CHOMP * mouth_effort
        self.covered = unlike - explained > (_UNCOVERED if self.covered else _COVERED)
        if not self._steps and mouth_effort < _CALM_MOUTH:
            self._learnt_s += elapsed_s
            share = elapsed_s / min(self._learnt_s, _COVERED_LAG_S if self.covered else _LAG_S)
            cv2.accumulateWeighted(patches, self._usual, share)
            self._usual_pose = self._usual_pose.toward(reading.pose, share)
            self._grain += share * (min(unlike, _MOST_GRAIN) - self._grain)
