"""Notices a hand, a cup or a scarf in front of a face. The mesh takes one for a turn of the head."""

import cv2
import numpy as np

from cabinet.vision.people.reading import Floats, Pose, Reading
from cabinet.vision.people.steering import strength

_COVERED, _UNCOVERED = 0.62, 0.45
"""Values of `_unlikeness`, beyond what a turn and the mouth explain."""
_OF_A_TURN = 0.04
"""Times the square of the turn, in turns that just steer. So a large turn always steers."""
_OF_A_CHOMP = 0.5
_WORTH_A_LOOK = 0.4
_LAG_S, _COVERED_LAG_S = 1.0, 5.0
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

    def __init__(self, first: Reading) -> None:
        self.covered = False
        self._usual = first.patches.copy()
        self._usual_pose = first.pose
        self._usual_effort = 0.0
        self._learnt_s = 0.0

    def update(self, reading: Reading, turn: Pose, mouth_effort: float, dt: float) -> None:
        """`turn` is from rest."""
        explained = _OF_A_TURN * strength(reading.pose.minus(self._usual_pose)) ** 2
        explained += _OF_A_CHOMP * max(mouth_effort, self._usual_effort)
        least = _UNCOVERED if self.covered else _COVERED
        # Near rest nothing hangs on the answer, so the work is saved.
        self.covered = (self.covered or strength(turn) > _WORTH_A_LOOK) and (
            _unlikeness(reading.patches, self._usual) - explained > least
        )
        if strength(turn) < 1:
            self._learnt_s += dt
            share = dt / min(self._learnt_s, _COVERED_LAG_S if self.covered else _LAG_S)
            cv2.accumulateWeighted(reading.patches, self._usual, share)
            self._usual_pose = self._usual_pose.toward(reading.pose, share)
            self._usual_effort += share * (mouth_effort - self._usual_effort)
