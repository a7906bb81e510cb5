"""Where commands come from: a person's controls, or a bot."""

import math
from random import Random
from typing import NamedTuple

from cabinet.games.feast.rules.menu import FARTHEST, Kind
from cabinet.games.feast.rules.round import FeastRound
from cabinet.games.feast.rules.throws import Throw
from cabinet.kit import TICK_S, Command, Controls, Phase, Strength

_LEAN_TO_THE_END = 0.75
"""Of a comfortable lean. Half of one is then enough for the farthest throw."""


def by_face(controls: Controls) -> Command:
    return Command((controls.lean[0] / _LEAN_TO_THE_END, 0.0), controls.a)


def by_hand(controls: Controls) -> Command:
    """A stick is leant as a body is, so one that only clicks has three places, which reach everything."""
    return Command((controls.stick[0] * (FARTHEST - 0.1), 0.0), controls.a or controls.b)


class _Skill(NamedTuple):
    lapses: float
    """The share of throws that it gets wrong."""
    chomp_s: float


_SKILLS = {
    Strength.EASY: _Skill(0.3, 0.8),
    Strength.NORMAL: _Skill(0.18, 0.6),
    Strength.HARD: _Skill(0.08, 0.45),
}
_OPENS_EARLY_S = 0.3
_EASING = 0.22


class FeastBot:
    """It slips now and then, since a chilli or a pie in the face is what passers-by stop for."""

    def __init__(self, round_: FeastRound, seat: int, strength: Strength, seed: int) -> None:
        self._round, self._seat, self._skill = round_, seat, _SKILLS[strength]
        self._random = Random(f"feast {seed} {seat}")
        self._throw: Throw | None = None
        self._lapse = False
        self._place = round_.diners[seat].place if seat in round_.diners else 0.0

    def __call__(self) -> Command:
        if self._round.phase is Phase.COUNT_IN:
            return self._warm_up()
        throw = self._round.next_for(self._seat)
        if throw is not self._throw:
            temptation = 3 if throw and throw.kind in (Kind.CHILLI, Kind.PIE) else 1
            self._throw, self._lapse = throw, self._random.random() < self._skill.lapses * temptation
        self._place += ((throw.places[self._seat] if throw else 0.0) - self._place) * _EASING
        return Command((round(self._place, 2), 0.0), throw is not None and self._opens_for(throw))

    def _warm_up(self) -> Command:
        """It shows onlookers the moves."""
        swing = math.sin(self._round.phase_s * math.pi)
        return Command((round(0.6 * swing, 2), 0.0), abs(swing) > 0.7)

    def _opens_for(self, throw: Throw) -> bool:
        since_s = (self._round.played - throw.serving.arrives_at) * TICK_S
        if throw.serving.waits:
            return since_s > 0 and since_s / self._skill.chomp_s % 1 > 0.5
        wanted = (throw.kind is Kind.CHILLI) == self._lapse
        return wanted and since_s > -_OPENS_EARLY_S
