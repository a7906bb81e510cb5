"""Bots for either part. They play through ordinary commands."""

from random import Random
from typing import NamedTuple

from cabinet.games.maze.rules.cats import Pursuit
from cabinet.games.maze.rules.dodge import Dodge
from cabinet.games.maze.rules.movement import turn_between, within
from cabinet.games.maze.rules.navigator import Navigator
from cabinet.games.maze.rules.orbit import stick_for
from cabinet.games.maze.rules.round import MazeRound
from cabinet.kit import IDLE, TICK_S, Command, Phase, Strength

_TURN_RATE = 11.0
_CAMERA_RATE, _FASTEST_CAMERA = 3.0, 2.4


class _Skill(NamedTuple):
    thinks_every: int
    steers_every: int
    """Both in ticks."""
    berth: float


_SKILLS = {
    Strength.EASY: _Skill(3, 8, 0.2),
    Strength.NORMAL: _Skill(2, 6, 0.3),
    Strength.HARD: _Skill(1, 5, 0.3),
}


class MouseBot:
    def __init__(self, round_: MazeRound, strength: Strength, seed: int) -> None:
        self._round = round_
        self._skill = _SKILLS[strength]
        self._navigator = Navigator(round_, Random(seed), self._skill.berth)
        self._heading = self._wanted = round_.mouse.facing
        self._ticks = 0

    def __call__(self) -> Command:
        round_ = self._round
        self._ticks += 1
        if self._ticks % self._skill.thinks_every == 0 and not round_.result:
            self._navigator.think()
        if round_.phase is not Phase.PLAY:
            return IDLE
        if self._ticks % self._skill.steers_every == 0:
            way = self._navigator.heading()
            self._wanted = way + Dodge(round_).swerve(way)
        self._heading += within(turn_between(self._heading, self._wanted), _TURN_RATE * TICK_S)
        off_ahead = turn_between(round_.orbit.yaw, self._heading)
        look = within(off_ahead * _CAMERA_RATE, _FASTEST_CAMERA) * TICK_S
        return Command(stick_for(off_ahead - look), look=(look, 0.0))


class CatBot:
    """Stands in for a cat's driver, and hunts as that cat would by itself."""

    def __init__(self, round_: MazeRound, seat: int) -> None:
        self._round, self._cat = round_, round_.cat_of[seat]
        self._pursuit = Pursuit(round_.board)

    def __call__(self) -> Command:
        round_ = self._round
        if self._cat not in round_.drivers:
            return IDLE
        return Command(self._pursuit.direction(round_.cats[self._cat].place, round_.mouse.place, TICK_S))
