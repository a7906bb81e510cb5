"""A simulated visitor who has only a head and a mouth. The face controls are tuned against it.

`python -m tests.games.maze.face_player` prints how often it wins.
"""

import math
from collections import deque
from random import Random

from cabinet.games.maze.rules.levels import FIRST
from cabinet.games.maze.rules.movement import turn_between, within
from cabinet.games.maze.rules.navigator import way_to
from cabinet.games.maze.rules.pilots import FacePilot
from cabinet.games.maze.rules.round import GENTLE, STANDARD, MazeRound, Result
from cabinet.play.command import IDLE, TICK_S, TICKS_PER_S
from cabinet.play.controls import Controls
from tests.games.maze.playing import in_play

_MIDDLE_DOORS = ((8, 2), (8, 7))
_DECIDES_EVERY = 6
_NECK_RATE = 14.0
_WOBBLE = 0.1
"""The standard deviation of the head's aim, as a share of a full turn."""
_STOPS_TO_TURN = 1.6


class FacePlayer:
    """A newcomer who makes for the cheese by either door, and knows nothing of how cats think.

    It acts on what it saw `late_s` ago, and makes no allowance for that.
    """

    def __init__(self, round_: MazeRound, seed: int, late_s: float = 0.25) -> None:
        self._round = round_
        self._random = random = Random(seed)
        self._goal = random.choice(_MIDDLE_DOORS)
        self._turn_per_radian = random.uniform(0.9, 2.0)
        self._sets_off_at_s = random.uniform(0.0, 0.4)
        self._chomps_per_s = random.choice((0.0, 1.5, 2.5))
        """With none, it holds its mouth open."""
        self._wish = (0.0, False)
        self._on_the_way = deque([self._wish] * round(late_s * TICKS_PER_S))
        self._head = 0.0
        self._ticks = 0

    def __call__(self) -> Controls:
        if self._ticks % _DECIDES_EVERY == 0:
            self._wish = self._decide()
        self._ticks += 1
        self._on_the_way.append(self._wish)
        turn, mouth_open = self._on_the_way.popleft()
        self._head += (turn - self._head) * (1 - math.exp(-_NECK_RATE * TICK_S))
        return Controls(stick=(self._head, 0.0), a=mouth_open)

    def _decide(self) -> tuple[float, bool]:
        """How far to turn the head, and whether to open the mouth."""
        place = self._round.mouse.place
        if place[0] > self._goal[0] - 0.5:
            self._goal = FIRST.cheese
        off = turn_between(self._round.orbit.yaw, way_to(FIRST, self._goal, place))
        turn = within(off * self._turn_per_radian + self._random.gauss(0.0, _WOBBLE), 1.0)
        running_s = self._round.played_s - self._sets_off_at_s
        return (
            turn,
            running_s > 0 and running_s * self._chomps_per_s % 1 < 0.5 and abs(off) < _STOPS_TO_TURN,
        )


def share_won(seeds, tuning=STANDARD, late_s=0.25):
    wins = 0
    for seed in seeds:
        round_ = in_play(tuning)
        player, pilot = FacePlayer(round_, seed, late_s), FacePilot(round_)
        while not round_.result:
            round_.step([pilot(player()), IDLE, IDLE, IDLE])
        wins += round_.result is Result.WON
    return wins / len(seeds)


if __name__ == "__main__":
    for name, tuning in (("standard", STANDARD), ("gentle", GENTLE)):
        for late_s in (0.25, 0.4):
            print(f"{name}, {late_s * 1000:.0f} ms late: {share_won(range(1000, 1200), tuning, late_s):.1%}")
