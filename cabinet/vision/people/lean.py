"""Where a person has moved their head to, from their own rest. Lengths are in their own faces."""

import math

from cabinet.play.command import ZERO, Vector
from cabinet.vision.people.reading import Place, Pose

FULL_LEAN = (1.0, 0.6)
"""Across and down: about 16 and 10 cm for an adult."""
_SWAY = 0.08
"""Nobody stands stiller than this, so it is no lean."""
_OF_A_TURN = Pose(0.005, 0.008)
"""How far each degree may move the head, since no two people turn about the same point of the neck."""
_JITTER = 0.08
"""A smaller move is smoothed, and a larger one passes at once."""
_SMOOTHING_S, _SIZE_LAG_S = 0.2, 0.5
_POSTURE, _POSTURE_LAG_S = 0.15, 3.0
"""An offset smaller than this is followed."""
_STEPPED, _STEPPED_S = 1.6, 2.0
"""Someone who stays this many full leans away has stepped there."""
_HELD_S = 20.0
"""After this long in one place, any lean is taken for a new posture."""
_SAME_PLACE = 0.25


class Lean:
    def __init__(self, first: Place) -> None:
        self.amount: Vector = ZERO
        self._at = self._rest = self._held = first
        self._held_s = 0.0
        self._arrived = False
        self._rest_s = 0.0

    def recentre(self) -> None:
        self._rest, self._rest_s = self._at, _SMOOTHING_S

    def update(self, pivot: Place, turn: Pose, stopped: bool, dt: float) -> None:
        share = min(1.0, max(dt / _SMOOTHING_S, (pivot.apart(self._at) / _JITTER) ** 2))
        size = self._at.size + (pivot.size - self._at.size) * min(1.0, dt / _SIZE_LAG_S)
        self._at = self._at.toward(pivot, share)._replace(size=size)
        if not self._arrived:
            self._arrived = stopped
            self.recentre()
        # The picture is not yet mirrored.
        x, y = (self._rest.x - self._at.x) / size, (self._at.y - self._rest.y) / size
        self.amount = (
            _amount(x, _SWAY + _OF_A_TURN.yaw * abs(turn.yaw), FULL_LEAN[0]),
            _amount(y, _SWAY + _OF_A_TURN.pitch * abs(turn.pitch), FULL_LEAN[1]),
        )
        self._learn(x, y, dt)

    def _learn(self, x: float, y: float, dt: float) -> None:
        if self._at.apart(self._held) > _SAME_PLACE:
            self._held, self._held_s = self._at, 0.0
        self._held_s += dt
        stepped = math.hypot(x / FULL_LEAN[0], y / FULL_LEAN[1]) > _STEPPED
        if math.hypot(x, y) < _POSTURE:
            self._rest_s = min(self._rest_s + dt, _POSTURE_LAG_S)
            self._rest, self._held_s = self._rest.toward(self._at, dt / self._rest_s), 0.0
        elif self._held_s > (_STEPPED_S if stepped else _HELD_S):
            self.recentre()


def _amount(offset: float, slack: float, full: float) -> float:
    beyond = offset - max(-slack, min(slack, offset))
    return max(-1.0, min(1.0, beyond / (full - _SWAY)))
