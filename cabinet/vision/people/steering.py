"""Turns a head's angle from rest into a direction and an amount."""

import math

from cabinet.play.command import ZERO, Direction, Vector
from cabinet.vision.people.reading import Pose

STEERS_AT = Pose(7.0, 3.8)
"""Both are about 9° of real movement."""
LETS_GO = 0.72
"""The share of `STEERS_AT` below which a direction ends."""
CHANGES_AXIS = 1.25
"""How much stronger the other axis must be to take over."""
FULL_TURN = Pose(20.0, 13.0)
DEAD_ZONE = 0.17
"""Of a full turn."""
TOO_FAR = Pose(33.0, 23.0)
_BACK_IN_SIGHT = 0.85
_NOD_OF_A_CHOMP = 0.5
"""A wide chomp or grin tips the head, so starting up or down then takes this much more."""


def strength(turn: Pose) -> float:
    """1 for a turn that just steers."""
    return math.hypot(turn.yaw / STEERS_AT.yaw, turn.pitch / STEERS_AT.pitch)


class Steering:
    def __init__(self) -> None:
        self.direction: Direction | None = None
        self.amount: Vector = ZERO
        self.too_far = False

    def update(self, turn: Pose, sensitivity: float, mouth_effort: float) -> None:
        """`mouth_effort` runs from 0 at rest to 1 for a wide chomp or grin."""
        x, y = turn.yaw * sensitivity / STEERS_AT.yaw, turn.pitch * sensitivity / STEERS_AT.pitch
        if self.direction not in (Direction.UP, Direction.DOWN):
            y /= 1 + _NOD_OF_A_CHOMP * mouth_effort
        if abs(x) >= abs(y):
            best, amount = Direction.RIGHT if x > 0 else Direction.LEFT, abs(x)
        else:
            best, amount = Direction.DOWN if y > 0 else Direction.UP, abs(y)
        held = x * self.direction.value[0] + y * self.direction.value[1] if self.direction else 0.0
        if amount >= max(1.0, held * CHANGES_AXIS):
            self.direction = best
        elif held < LETS_GO:
            self.direction = None
        self.amount = (
            _amount(turn.yaw * sensitivity / FULL_TURN.yaw),
            _amount(turn.pitch * sensitivity / FULL_TURN.pitch),
        )
        reach = max(abs(turn.yaw) / TOO_FAR.yaw, abs(turn.pitch) / TOO_FAR.pitch)
        # At a low sensitivity, steering at all must not be too far.
        self.too_far = reach * min(sensitivity, 1.0) > (_BACK_IN_SIGHT if self.too_far else 1.0)


def _amount(turn: float) -> float:
    return (
        math.copysign(min(1.0, (abs(turn) - DEAD_ZONE) / (1 - DEAD_ZONE)), turn)
        if abs(turn) > DEAD_ZONE
        else 0.0
    )
