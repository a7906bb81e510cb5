"""Whose consent holds. Every GIF, link and portrait is kept under a token, and only this says which count."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cabinet.play.command import TICK_S
from cabinet.play.faces import LONGEST_GAP_S, ConsentToken, Face

_KEPT_UNSEEN_S = 2 * LONGEST_GAP_S
"""The tracker judges breaks, and never brings back a token that one has ended. This only allows for delay."""


class _Sighting(NamedTuple):
    token: ConsentToken
    at_s: float
    faces: Sequence[Face]
    """Everybody who was in sight then."""


class Consents:
    def __init__(self) -> None:
        self._now_s = 0.0
        self._faces: Sequence[Face] = ()
        self._last: dict[int, _Sighting] = {}

    @property
    def held(self) -> Collection[ConsentToken]:
        return {sighting.token for sighting in self._last.values()}

    def tick(self, faces: Sequence[Face]) -> bool:
        """True if a consent has ended, so that what was kept under it must go."""
        now_s = self._now_s = self._now_s + TICK_S
        self._faces, before = faces, self._last
        self._last = {number: last for number, last in before.items() if now_s - last.at_s < _KEPT_UNSEEN_S}
        self._last |= {face.id: _Sighting(face.consent, now_s, faces) for face in faces if face.consent}
        return any(self.of(number) != last.token for number, last in before.items())

    def of(self, face_id: int | None) -> ConsentToken | None:
        """It outlasts a few lost frames, so it says what may be kept, and not who is standing there."""
        last = None if face_id is None else self._last.get(face_id)
        return last.token if last else None

    def may_show(self, token: ConsentToken | None) -> bool:
        """Its owner is in sight, or was a moment ago and nobody can have taken their place."""
        last = self._last.get(token[0]) if token else None
        if last is None or last.token != token:
            return False
        others = {face.id for face in last.faces if face.consent != token}
        return last.at_s == self._now_s or all(face.id in others for face in self._faces)
