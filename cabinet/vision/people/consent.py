"""Consent belongs to a person: it begins with the joining chomp, and ends when sight of them is broken."""

import math
from typing import NamedTuple

from cabinet.play.faces import LONGEST_GAP_S, ConsentToken
from cabinet.vision.memory import SEATED_REMEMBERED_S
from cabinet.vision.people.looks import Change, change
from cabinet.vision.people.reading import Floats, Pose

_SUDDEN = 0.045
"""More change than this from one moment to the next, with the head held still, is another person."""
_LASTING = 0.1
"""The same after a turn away and back, or after something has passed in front."""
_ALIKE = 0.07
_ANY_CHANGE_DEGREES = 40.0
"""The change that a turn explains grows with its square, and reaches 1 here."""
_NOD_WEIGHT = 1.4
"""The mesh reads less of a nod than of a turn."""
_LIP_GAP_DEGREES = 45.0
_SAME_POSE_DEGREES = 14.0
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
        self._resembles: ConsentToken | None = None
        self._token: ConsentToken | None = None
        self._sure = True
        self._recent = first
        self._facing = first
        """As they look at the screen."""
        self._jumped = False
        """A large change was put down to a turn. It is checked when the head is back at rest."""
        self._ended: tuple[ConsentToken, View] | None = None

    def __getstate__(self) -> dict[str, object]:
        # A copy lasts as long as the face that is here now, and the one before it must go sooner.
        return {**vars(self), "_ended": None}

    @property
    def token(self) -> ConsentToken | None:
        return self._token if self._sure else None

    @property
    def resembles(self) -> ConsentToken | None:
        return self._resembles if self._sure else None

    def give(self, face_id: int) -> None:
        if self._sure and not self._token:
            self._token, self._facing, self._jumped = (face_id, self._recent.at), self._recent, False

    def follow(self, now: float) -> None:
        """The face is still in sight, but was not measured in this frame."""
        if self._sure and now - self._recent.at <= LONGEST_GAP_S:
            self._recent = self._recent._replace(at=now)

    def see(self, view: View) -> bool:
        """True after a break, when this may be somebody else."""
        if broken := view.at - self._recent.at > LONGEST_GAP_S:
            if token := self._token or self._resembles:
                self._ended = (token, self._facing)
            self._token = self._resembles = None
            self._recent, self._facing, self._jumped = view, view, False
        self._sure = broken or self._is_the_same(view)
        if self._sure:
            self._recent = self._recent.toward(view, _RECENT_LAG_S)
            self._compare_with_the_last(view)
        return broken

    def note_rest(self) -> None:
        """The head was at rest in the last frame."""
        if self._sure and not (self._jumped and self._facing.turn_to(self._recent) > _SAME_POSE_DEGREES / 2):
            self._facing, self._jumped = self._facing.toward(self._recent, _FACING_LAG_S), False

    def forget(self, now: float) -> None:
        if self._ended and now - self._ended[1].at >= SEATED_REMEMBERED_S:
            self._ended = None

    def _is_the_same(self, view: View) -> bool:
        recent, facing = self._recent, self._facing
        (changed, level), most = recent.change_to(view), _SUDDEN + recent.explained(view)
        # Once in doubt, turning the head must not be a way to pass.
        if level > _LASTING or changed > (most if self._sure else min(most, _LASTING)):
            return False
        self._jumped |= changed > _LASTING
        return not self._jumped or facing.change_to(view).total < _LASTING + facing.explained(view)

    def _compare_with_the_last(self, view: View) -> None:
        if self._ended:
            token, last = self._ended
            if last.turn_to(view) < _SAME_POSE_DEGREES and last.change_to(view).total < _ALIKE:
                self._resembles, self._facing, self._ended = token, view, None
