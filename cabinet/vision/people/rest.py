"""Learns how a person holds their head while looking at the screen, without asking them to."""

import math

from cabinet.vision.people.reading import NO_TURN, Pose
from cabinet.vision.people.steering import STEERS_AT

KNOWN_S = 0.25
YOUNG_S = 0.6
"""A rest pose held for less than this may have been a glance."""
HELD_TURN_S = 20.0
"""After this long, even a turn is taken for a new posture."""
SETTLING_S = 3.0
"""The length of the count-in."""
_MOST_EVIDENCE_S = 7.0
_DRIFT_S = 2.5
_FASTEST_DRIFT = 1.5
"""Degrees a second."""
_STEADY = 4.0
_LOOKING_ASIDE = 15.0
_SECOND_LOOK_S = 0.35
_MEANT_S = 1.0
_LOOKING_UP_OR_DOWN = 11.0
_PROVEN_S = 1.8
"""Someone who has already changed their rest must keep the new one for this long before it is trusted."""
_AS_GOOD = 3.0


def _off_centre(pose: Pose) -> float:
    """Pitch counts for less, since it also depends on the person's height and build."""
    return math.hypot(pose.yaw, 0.7 * pose.pitch)


class RestPose:
    """Holds the best guess and one rival: another pose that the head has been keeping.

    The rival takes over once it has been held for long enough, which depends on which of the two is more
    likely to be a look at the screen.
    """

    def __init__(self, first: Pose) -> None:
        self.pose = first
        self._evidence_s = 0.0
        self._rival = first
        self._rival_s = 0.0
        self.seated = False
        self._settling_s = 0.0
        self._restless = False

    def turn(self, pose: Pose) -> Pose:
        """How far the head is from rest. Nothing, while it may only now be coming to rest."""
        if self._evidence_s < KNOWN_S or (self._rival_s and self._in_doubt()):
            return NO_TURN
        return pose.minus(self.pose)

    def seat(self, seated: bool) -> None:
        # They asked for the seat by chomping at the screen, a moment ago.
        if seated and not self.seated and self._rival_s >= (KNOWN_S if self._gain() > 0 else _MEANT_S):
            self._adopt_rival()
        self.seated = seated

    def settle(self) -> None:
        self._settling_s = SETTLING_S

    def moved(self) -> None:
        """The person stands somewhere else, and may see the screen at another angle."""
        self._evidence_s = min(self._evidence_s, 1.0 if self.seated else KNOWN_S)
        self._settling_s = SETTLING_S

    def update(self, pose: Pose, dt: float, steering: bool) -> None:
        self._settling_s -= dt
        offset = pose.minus(self.pose)
        # A change too small to steer is posture, and is followed.
        if not steering and abs(offset.yaw) < STEERS_AT.yaw and abs(offset.pitch) < STEERS_AT.pitch:
            self._follow(pose, math.hypot(*offset), dt)
            self._rival_s = 0.0
        elif self._rival_s and math.hypot(*pose.minus(self._rival)) < _STEADY:
            self._rival_s += dt
            self._rival = self._rival.toward(pose, dt / min(self._rival_s, 1.0))
            if self._rival_s >= self._patience_s():
                self._adopt_rival()
        else:
            self._rival, self._rival_s = pose, dt

    def _follow(self, pose: Pose, distance: float, dt: float) -> None:
        self._evidence_s = min(self._evidence_s + dt, _MOST_EVIDENCE_S)
        if self._evidence_s < YOUNG_S or self._settling_s > 0:
            share = dt / min(self._evidence_s, YOUNG_S)
        else:
            share = min(dt / min(self._evidence_s, _DRIFT_S), _FASTEST_DRIFT * dt / max(distance, 1e-6))
        self.pose = self.pose.toward(pose, min(share, 1.0))

    def _gain(self) -> float:
        """By how many degrees the rival faces the camera better."""
        return _off_centre(self.pose) - _off_centre(self._rival)

    def _in_doubt(self) -> bool:
        """Whether the rival is as likely as the best guess to be the look at the screen."""
        # A player's rest was borne out when they joined, even if it lies well to one side of the camera.
        if self.seated:
            return False
        if self._restless and self._evidence_s < _PROVEN_S:
            return self._gain() > -_AS_GOOD
        return _off_centre(self.pose) > _LOOKING_ASIDE and self._gain() > STEERS_AT.yaw

    def _patience_s(self) -> float:
        gain = self._gain()
        turned_aside = abs(self._rival.yaw) > abs(self.pose.yaw) + STEERS_AT.yaw / 2
        if self._evidence_s < YOUNG_S:
            return max(KNOWN_S, self._evidence_s * (1 if gain > 0 else 3))
        if self._in_doubt():
            return _SECOND_LOOK_S
        # Someone who is turned aside through the count-in is getting ready to steer that way.
        if self._settling_s > 0 and not turned_aside:
            return 0.6 * SETTLING_S
        if not self.seated and abs(self.pose.pitch) > _LOOKING_UP_OR_DOWN and gain > STEERS_AT.pitch:
            return 1.5
        if gain > STEERS_AT.pitch / 2:
            return min(3 * self._evidence_s, HELD_TURN_S)
        return HELD_TURN_S * (3 if abs(self._rival.yaw) > _LOOKING_ASIDE else 1)

    def _adopt_rival(self) -> None:
        # The mesh's first few readings of a new face are no sign of restlessness.
        self._restless |= self._evidence_s >= KNOWN_S
        self.pose, self._evidence_s = self._rival, min(self._rival_s, _MOST_EVIDENCE_S)
        self._rival_s = 0.0
