"""Consent belongs to a person: it begins with the joining chomp, and ends when sight of them is broken."""

import math
from typing import NamedTuple

from cabinet.play.faces import LONGEST_GAP_S, ConsentToken
from cabinet.vision.people.looks import Change, change
from cabinet.vision.people.reading import Floats, Pose

_SUDDEN = 0.045
"""More change than this from one moment to the next, with the head held still, is another person."""
_LASTING = 0.1
"""The same after a turn away and back, or after something has passed in front."""
_ANY_CHANGE_DEGREES = 40.0
"""The change that a turn explains grows with its square, and reaches 1 here."""
_NOD_WEIGHT = 1.4
"""The mesh reads less of a nod than of a turn."""
_LIP_GAP_DEGREES = 45.0
_SAME_POSE_DEGREES = 7.0
_LEAP_DEGREES = 10.0
"""A smaller turn between two frames explains too little change to hide another person."""
_RECENT_LAG_S, _FACING_LAG_S = 0.1, 0.3


class View(NamedTuple):
    appearance: Floats
    pose: Pose
    lip_gap: float
    at: float

    def turn_to(self, other: "View") -> float:
        """In degrees. An opening of the mouth moves the jaw, and counts as a turn."""
        turn = other.pose.minus(self.pose)
        return math.hypot(
            turn.yaw, _NOD_WEIGHT * turn.pitch, _LIP_GAP_DEGREES * (other.lip_gap - self.lip_gap)
        )

    def change_to(self, other: "View") -> Change:
        return change(self.appearance, other.appearance)

    def explained(self, other: "View") -> float:
        return (self.turn_to(other) / _ANY_CHANGE_DEGREES) ** 2

    def toward(self, other: "View", lag_s: float) -> "View":
        share = min(1.0, (other.at - self.at) / lag_s)
        appearance = self.appearance + (other.appearance - self.appearance) * share
        lip_gap = self.lip_gap + (other.lip_gap - self.lip_gap) * share
        return View(appearance, self.pose.toward(other.pose, share), lip_gap, other.at)


class Consent:
    """A frame in which the face does not look like itself counts as one in which it was not seen.

    So a hand or a head that passes in front costs only those frames, and a newcomer is not vouched for
    even in their first.
    """

    def __init__(self, first: View) -> None:
        self._token: ConsentToken | None = None
        self._sure = True
        self._last = self._recent = first
        self._facing = first
        """As they look at the screen."""
        self._jumped = False
        """A large change was put down to a turn. It is checked when the head is back at rest."""
        self.in_doubt = False
        """The turn came all at once, as it does when one person replaces another."""

    @property
    def token(self) -> ConsentToken | None:
        return self._token if self._sure else None

    def give(self, face_id: int) -> None:
        if self._sure and not self._token:
            self._token, self._facing = (face_id, self._recent.at), self._recent
            self._jumped = self.in_doubt = False

    def follow(self, now: float) -> None:
        """The face is still in sight, but was not measured in this frame."""
        if self._sure and now - self._recent.at <= LONGEST_GAP_S:
            self._recent = self._recent._replace(at=now)

    def see(self, view: View) -> bool:
        """True after a break, when this may be somebody else."""
        if broken := view.at - self._recent.at > LONGEST_GAP_S:
            self._token, self._recent, self._facing = None, view, view
            self._jumped = self.in_doubt = False
        self._sure = broken or self._is_the_same(view)
        if self._sure:
            self._last, self._recent = view, self._recent.toward(view, _RECENT_LAG_S)
        return broken

    def note_rest(self) -> None:
        """The head was at rest in the last frame."""
        if self._sure and not (self._jumped and self._facing.turn_to(self._recent) > _SAME_POSE_DEGREES):
            self._facing = self._facing.toward(self._recent, _FACING_LAG_S)
            self._jumped = self.in_doubt = False

    def _is_the_same(self, view: View) -> bool:
        recent, facing = self._recent, self._facing
        (changed, level), most = recent.change_to(view), _SUDDEN + recent.explained(view)
        # Once in doubt, turning the head must not be a way to pass.
        if level > _LASTING or changed > (most if self._sure else min(most, _LASTING)):
            return False
        self._jumped |= changed > _LASTING
        if not self._jumped:
            return True
        unlike = facing.change_to(view).total
        leapt = changed > _LASTING and self._last.turn_to(view) > _LEAP_DEGREES
        self.in_doubt = (self.in_doubt or leapt) and unlike >= _LASTING
        return unlike < _LASTING + facing.explained(view)
