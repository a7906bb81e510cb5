"""A bot: it reviews its plan, acts on it, and sends the same command as a person."""

from enum import Enum, auto
from random import Random

from cabinet.games.chomp.rules.choices import DIRECTIONS, Chooser
from cabinet.games.chomp.rules.items import Item
from cabinet.games.chomp.rules.player import Player
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.timers import Timers
from cabinet.kit import ZERO, Command, Direction, Phase, Strength, Vector

_PANIC_DISTANCE = 3
_WARY_DISTANCE = 12


class Plan(Enum):
    GRAZE = auto()
    WANDER = auto()
    HUNT = auto()
    FLEE = auto()


_EFFORT = {Strength.EASY: (0.08, 0.25), Strength.NORMAL: (0.08, 0.58), Strength.HARD: (1.0, 1.0)}
"""Multiplies how fast a bot chomps, and how long it grazes before it wanders off.

Each round draws one value between the two for all its bots. That luck lets a small child win now and then,
and keeps a quicker one from winning every time.
"""


class ChompBot:
    def __init__(self, round_: ChompRound, seat: int, strength: Strength, seed: int) -> None:
        self.plan: Plan | None = None
        self._round = round_
        self._me = round_.players[seat]
        self._effort = Random(f"effort {round_.seed}").uniform(*_EFFORT[strength])
        self._random = Random(f"bot {seat} {seed}")
        self._timers = Timers(round_, self._random)
        self._choose = Chooser(round_, self._me, self._random)
        self._direction: Vector = Direction.RIGHT.value if self._me.direction == ZERO else self._me.direction
        self._mouth_open = self._me.mouth_open
        self._item: Item | None = None
        self._prey: Player | None = None

    def __call__(self) -> Command:
        if self._round.phase is Phase.COUNT_IN:
            self._chomp_every(0.75)
            self._turn_every(2.2)
        else:
            plan = self._reviewed_plan()
            if plan is not self.plan:
                self.plan, self._item, self._prey = plan, None, None
                self._timers.discard()
            self._act()
        return Command(self._direction, self._mouth_open)

    def _reviewed_plan(self) -> Plan:
        plan, hunter, fires = self.plan, self._round.hunter, self._timers.fires
        if plan is None:
            return Plan.GRAZE if self._random.random() < 0.8 else Plan.WANDER
        if hunter is None:
            return self._peaceful_plan(plan)
        if hunter is self._me:
            if plan is Plan.HUNT:
                return Plan.WANDER if fires("tire", 2.75, jitter=0.5) else plan
            return Plan.HUNT if fires("hunt", 0.35) else plan
        distance = self._choose.distance(hunter)
        if distance < _PANIC_DISTANCE:
            return Plan.FLEE
        if fires("fret", 1.5 if distance < _WARY_DISTANCE else 4.0, jitter=0.5):
            return Plan.FLEE if plan is Plan.GRAZE else Plan.GRAZE
        return plan

    def _peaceful_plan(self, plan: Plan) -> Plan:
        if plan is Plan.GRAZE:
            return Plan.WANDER if self._timers.fires("stray", 7.5 * self._effort, jitter=0.5) else plan
        if plan is Plan.WANDER:
            return Plan.GRAZE if self._timers.fires("return", 2.0) else plan
        return Plan.GRAZE if self._random.random() < 0.9 else Plan.WANDER

    def _act(self) -> None:
        self._chomp_every((0.272 if self.plan is Plan.HUNT else 0.19) / self._effort)
        if self.plan is Plan.GRAZE:
            self._graze()
        elif self.plan is Plan.HUNT:
            self._hunt()
        elif self.plan is Plan.WANDER:
            self._turn_every(1.5)
        elif self._round.hunter and self._timers.fires("turn", 0.51):
            self._turn(self._choose.away_from(self._round.hunter))

    def _graze(self) -> None:
        item = self._item
        if item is None or self._round.items.by_slot.get(item.slot) is not item:
            item = self._item = self._choose.item()
        elif not self._choose.lined_up(item, self._direction):
            return
        if item:
            self._turn(self._choose.towards(item))

    def _hunt(self) -> None:
        draw_again = self._timers.fires("prey", 2.25) or self._prey is None or self._prey.glide is not None
        aim_again = self._timers.fires("turn", 0.5)
        if draw_again:
            self._prey = self._choose.prey()
        if self._prey and (draw_again or aim_again or self._choose.lined_up(self._prey, self._direction)):
            self._turn(self._choose.after(self._prey))

    def _chomp_every(self, wait_s: float) -> None:
        if self._timers.fires("mouth", wait_s):
            self._mouth_open = not self._mouth_open

    def _turn_every(self, wait_s: float) -> None:
        if self._timers.fires("turn", wait_s):
            self._turn(self._random.choice(DIRECTIONS))

    def _turn(self, way: Vector | None) -> None:
        self._direction = way or self._direction
