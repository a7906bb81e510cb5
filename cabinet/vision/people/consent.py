"""Consent belongs to a person: it begins with the joining chomp, and ends when sight of them is broken."""

from cabinet.core.faces import LONGEST_GAP_S, ConsentToken
from cabinet.vision.people.looks import unlikeness
from cabinet.vision.people.reading import Floats, Pose

_CHANGED = 0.17
_LOOKS_LAG_S = 0.3


class Consent:
    """A frame in which the face does not look like itself counts as one in which it was not seen.

    So a hand or a head that passes in front costs only those frames, and a newcomer is not vouched for
    even in their first.
    """

    def __init__(self, looks: Floats, pose: Pose, now: float) -> None:
        self.given = False
        """Somebody has chomped here, at some time."""
        self.resembles: ConsentToken | None = None
        self._token: ConsentToken | None = None
        self._looks, self._pose = looks, pose
        self._sure, self._sure_at = True, now

    @property
    def token(self) -> ConsentToken | None:
        return self._token if self._sure else None

    def give(self, face_id: int) -> None:
        if self._sure and not self._token:
            self._token, self.given = (face_id, self._sure_at), True

    def follow(self, now: float) -> None:
        """The face is still in sight, but was not measured in this frame."""
        if self._sure and now - self._sure_at <= LONGEST_GAP_S:
            self._sure_at = now

    def see(self, looks: Floats, pose: Pose, now: float) -> bool:
        """True after a break, when this may be somebody else."""
        broken = now - self._sure_at > LONGEST_GAP_S
        if broken:
            self._token = None
        self._sure = broken or unlikeness(looks, self._looks) < _CHANGED
        if self._sure:
            share = min(1.0, (now - self._sure_at) / _LOOKS_LAG_S)
            self._looks = self._looks + (looks - self._looks) * share
            self._pose, self._sure_at = self._pose.toward(pose, share), now
        return broken
