"""Simulated visitors, who play by face through the pilots. Run it to print how often each table wins.

They share nothing with the bot. Whatever they decide reaches the game 250 ms later.
"""

from collections import deque
from random import Random
from typing import NamedTuple

from cabinet.games.feast.game import GAME
from cabinet.games.feast.rules.menu import Kind
from cabinet.games.feast.rules.settings import FeastSettings
from cabinet.kit import IDLE, SEATS, TICK_S, TICKS_PER_S, Controls, InputKind, Phase, Setup

LATE_TICKS = TICKS_PER_S // 4


class Body(NamedTuple):
    reach: float
    """Their farthest lean."""
    leans_a_second: float
    chomp_s: float
    """The shortest time from one opening to the next. The mouth is open for half of it."""
    aim: float
    """The standard deviation of where they go."""
    timing_s: float
    """The same of when they open."""
    fooled: float
    """The share of chillies that they open for."""
    distracted: float
    """The share of throws that they overlook, while laughing or watching a friend."""


ADULT = Body(reach=1.0, leans_a_second=2.5, chomp_s=0.5, aim=0.15, timing_s=0.12, fooled=0.2, distracted=0.1)
CHILD = Body(reach=0.5, leans_a_second=1.25, chomp_s=1.0, aim=0.25, timing_s=0.25, fooled=0.5, distracted=0.2)


class Visitor:
    """Minds one throw at a time, and looks to the next once it is about to land."""

    def __init__(self, body, round_, seat, random):
        self.body, self.round, self.seat, self.random = body, round_, seat, random
        self.throw, self.lean, self.since_opening_s = None, 0.0, body.chomp_s
        self.aim = self.opens_s = 0.0
        self.wanted = False

    def __call__(self):
        body, throw = self.body, self._minded()
        if throw is not self.throw and throw:
            self.aim = throw.places[self.seat] + self.random.gauss(0, body.aim)
            self.opens_s = self.random.gauss(0.4, body.timing_s)
            chance = body.fooled if throw.kind is Kind.CHILLI else 1 - body.distracted
            self.wanted = self.random.random() < chance or throw.serving.waits > 0
        self.throw = throw
        self.since_opening_s += TICK_S
        if throw:
            # They learn at once how far a lean takes them.
            goal = self.aim / GAME.pilot(self.round, self.seat, InputKind.FACE)(Controls(lean=(1, 0))).move[0]
            step = body.leans_a_second * TICK_S
            self.lean += max(-step, min(step, max(-body.reach, min(body.reach, goal)) - self.lean))
            due = (throw.serving.arrives_at - self.round.played) * TICK_S < self.opens_s
            if due and self.wanted and self.since_opening_s >= body.chomp_s:
                self.since_opening_s = 0.0
        is_open = self.since_opening_s < body.chomp_s / 2
        return Controls(a=is_open, mouth=float(is_open), lean=(self.lean, 0.0))

    def _minded(self):
        coming = (
            it for it in self.round.throws if it.wants(self.seat) and it.gone_at > self.round.played + 8
        )
        return next(coming, None)


def adult(*where):
    return Visitor(ADULT, *where)


def child(*where):
    return Visitor(CHILD, *where)


def open_mouth(*where):
    return lambda: Controls(a=True, mouth=1.0)


def chomping_on_the_spot(round_, *where):
    return lambda: Controls(a=round_.tick % 24 < 12)


def play(table, seed, **settings):
    round_ = GAME.new_round(FeastSettings(**settings), Setup(seed, seats=tuple(range(len(table)))))
    people = [make(round_, seat, Random(f"{seed} {seat}")) for seat, make in enumerate(table)]
    pilots = [GAME.pilot(round_, seat, InputKind.FACE) for seat in range(len(table))]
    on_the_way = deque([[Controls()] * len(table)] * LATE_TICKS)
    while round_.phase in (Phase.COUNT_IN, Phase.PLAY):
        on_the_way.append([person() for person in people])
        arrived = zip(pilots, on_the_way.popleft(), strict=True)
        commands = [pilot(controls)._replace(person=True) for pilot, controls in arrived]
        round_.step(commands + [IDLE] * (SEATS - len(table)))
    return round_


def share_won(table, seeds, **settings):
    return sum(play(table, seed, **settings).won for seed in seeds) / len(seeds)


if __name__ == "__main__":
    for table in ([adult], [adult, child], [open_mouth], [chomping_on_the_spot], [child], [adult, adult]):
        names = " and ".join(each.__name__ for each in table)
        print(f"{names}: {share_won(table, range(5000, 5200)):.1%} of 200 rounds")
    print(f"child, with goal_percent 60: {share_won([child], range(5000, 5200), goal_percent=60):.1%}")
