"""What each face that has not joined is told: to hold on, to open wider, or why it cannot."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cabinet.art.join_signs import Advice, Prompt
from cabinet.play.command import TICK_S
from cabinet.play.faces import Face

_MEANT = 0.25
"""Of the ring. Talk fills less."""
_HOLD_STAYS_S, _WIDER_STAYS_S, _TRY_STAYS_S = 0.5, 1.5, 2.0
"""Long enough to be read, and so that nothing flickers."""
_A_TRY_S = 0.4
_OBSTACLE_AFTER_S = {"too_far": 0.4, "outside_zone": 0.4, "too_dark": 2.0}
"""Poor light may still be enough, so they get a chance first."""
_OBSTACLE_NEWS_S, _RENEWAL_NEWS_S = 4.0, 10.0


@dataclass(slots=True)
class _Attempt:
    """Times since, or times for which, something was so."""

    since_holding_s: float = math.inf
    since_almost_s: float = math.inf
    since_try_s: float = math.inf
    open_s: float = 0.0
    obstructed_s: float = 0.0
    told_why_s: float = 0.0
    lapsed_s: float = 0.0

    def follow(self, face: Face, lapsed: bool) -> None:
        self.since_holding_s = 0.0 if _MEANT <= face.join_progress < 1 else self.since_holding_s + TICK_S
        self.since_almost_s = 0.0 if face.almost_joining else self.since_almost_s + TICK_S
        self.open_s = self.open_s + TICK_S if face.mouth_open else 0.0
        self.since_try_s = 0.0 if self.open_s >= _A_TRY_S else self.since_try_s + TICK_S
        self.obstructed_s = self.obstructed_s + TICK_S if face.obstacle else 0.0
        self.told_why_s += TICK_S if self.obstacle(face) else 0.0
        self.lapsed_s = self.lapsed_s + TICK_S if lapsed else 0.0

    def obstacle(self, face: Face) -> Advice | None:
        return (
            face.obstacle if face.obstacle and self.obstructed_s >= _OBSTACLE_AFTER_S[face.obstacle] else None
        )

    def effort(self) -> Advice | None:
        if self.since_almost_s < min(_WIDER_STAYS_S, self.since_holding_s):
            return "wider"
        return "hold" if self.since_holding_s < _HOLD_STAYS_S else None


class JoinPrompts:
    def __init__(self) -> None:
        self._faces: Sequence[Face] = ()
        self._seats: Mapping[int, int] = {}
        self._attempts: dict[int, _Attempt] = {}

    def tick(self, faces: Sequence[Face], seats: Mapping[int, int], lapsed: Sequence[int]) -> None:
        """`seats` are by face id. `lapsed` are the ids of the players who should be asked to chomp again."""
        self._faces, self._seats, before = faces, seats, self._attempts
        self._attempts = {face.id: before.get(face.id) or _Attempt() for face in faces}
        for face in faces:
            self._attempts[face.id].follow(face, face.id in lapsed)

    def standing(self) -> list[Prompt]:
        """All that holds, for a scene with room to spare. Whoever is trying comes first."""
        prompts = []
        for face in self._faces:
            attempt, seat = self._attempts[face.id], self._seats.get(face.id)
            if seat is None or attempt.lapsed_s:
                otherwise: Advice | None = "renew" if attempt.lapsed_s else None
                if advice := attempt.effort() or attempt.obstacle(face) or otherwise:
                    prompts.append(Prompt(face, advice, seat))
        return sorted(prompts, key=lambda prompt: not prompt.has_ring)

    def news(self, scene_age_s: float) -> list[Prompt]:
        """For a busy scene: those who only watch, or want no GIF, are told once and then left in peace."""
        return [prompt for prompt in self.standing() if self._is_news(prompt, scene_age_s)]

    def of_players(self) -> list[Prompt]:
        """For a scene in which a player's joining chomp means something, such as a rematch."""
        return [
            Prompt(face, advice, self._seats[face.id])
            for face in self._faces
            if face.id in self._seats and (advice := self._attempts[face.id].effort())
        ]

    def _is_news(self, prompt: Prompt, scene_age_s: float) -> bool:
        attempt = self._attempts[prompt.face.id]
        if prompt.seat is not None:
            return prompt.advice == "hold" or min(attempt.lapsed_s, scene_age_s) < _RENEWAL_NEWS_S
        return prompt.has_ring or attempt.told_why_s < _OBSTACLE_NEWS_S or attempt.since_try_s < _TRY_STAYS_S
