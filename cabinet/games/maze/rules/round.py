"""One round: the count-in, the chase and how it ends."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from cabinet.games.maze.rules.cats import Pursuit
from cabinet.games.maze.rules.levels import board_for, cats_pace
from cabinet.games.maze.rules.movement import Body, bearing, limited, turn_between
from cabinet.games.maze.rules.orbit import Orbit
from cabinet.kit import IDLE, SEATS, TICK_S, Command, Phase, Round, Setup, Vector

CAUGHT_WITHIN = 0.42
WON_NEARER_THAN = 0.6
_STEPS_A_TICK = 2
"""So that a mouse and a cat that run at each other cannot pass."""
FOOTSTEP = 0.55
WARN_AT, CALM_BEYOND = 2.2, 3.0
LAST_SECONDS = 5

_ROUNDING = 1e-9
"""Sums of steps miss a boundary by about this much, and must still land on its proper side."""
_DRIVEN_FIRST = (2, 1, 0)
"""People get the cats that stand between the mouse and the cheese."""


@dataclass(frozen=True, slots=True)
class Tuning:
    mouse_speed: float = 3.2
    cat_speed: float = 1.65
    head_start_s: float = 1.5
    time_limit_s: float = 45.0


STANDARD = Tuning()
GENTLE = Tuning(cat_speed=1.0, head_start_s=3.0, time_limit_s=60.0)


class Event(Enum):
    CATS_WOKE = auto()
    STEPPED = auto()
    WARNED = auto()
    TICKED = auto()
    WON = auto()
    LOST = auto()


class Result(Enum):
    WON = auto()
    CAUGHT = auto()
    OUT_OF_TIME = auto()


class MazeRound(Round):
    ending_s = 3.5

    def __init__(self, tuning: Tuning, setup: Setup) -> None:
        super().__init__(setup)
        self.tuning = tuning
        self.level = setup.level
        self.board = board = board_for(setup.level, setup.level_seed)
        self.mouse_speed = tuning.mouse_speed * setup.pace
        self.cat_speed = tuning.cat_speed * setup.pace * cats_pace(setup.level)
        self.mouse_seat = setup.lead if setup.lead in setup.seats else setup.seats[0]
        self.cat_of = dict(zip(sorted({*range(SEATS)} - {self.mouse_seat}), _DRIVEN_FIRST, strict=True))
        """The cat that each other seat would drive."""
        self.drivers = {cat: seat for seat, cat in self.cat_of.items() if seat in setup.seats}
        """The seat that drives each cat that has a driver, by the cat's index."""
        self.orbit = Orbit()
        self.mouse = Body(board, board.mouse_start, self.orbit.yaw)
        self.cats = [Body(board, start, bearing(start, board.mouse_start)) for start in board.cat_starts]
        self.played_s = 0.0
        self.cats_awake = False
        self.in_danger = False
        self.result: Result | None = None
        self._pursuits = [Pursuit(board) for _ in self.cats]
        self._footsteps = 0

    @property
    def left_s(self) -> float:
        return max(0.0, self.tuning.time_limit_s - self.played_s)

    @property
    def clock(self) -> int:
        """The whole seconds that the clock shows."""
        return math.ceil(self.left_s - _ROUNDING)

    @property
    def nearest_cat(self) -> int:
        gaps = [math.dist(cat.place, self.mouse.place) for cat in self.cats]
        return gaps.index(min(gaps))

    def seen_at(self, place: Vector) -> float:
        """The angle from the mouse to a place, to the right of where the camera looks."""
        return turn_between(self.orbit.yaw, bearing(self.mouse.place, place))

    def ranking(self) -> Sequence[int]:
        """Cats rank by how near they got."""
        cats = sorted(self.drivers, key=lambda cat: math.dist(self.cats[cat].place, self.mouse.place))
        drivers = [self.drivers[cat] for cat in cats]
        return [self.mouse_seat, *drivers] if self.result is Result.WON else [*drivers, self.mouse_seat]

    def update(self, commands: Sequence[Command], events: list[Event]) -> None:
        self.orbit.turn(commands[self.mouse_seat].look)
        for seat, cat in self.cat_of.items():
            # A latecomer takes their cat with the first thing that they do.
            if commands[seat] != IDLE and self.result is None:
                self.drivers[cat] = seat
        # Paths are found a tick at a time in the count-in, so that none costs a frame of play.
        for goal in self.board.floor[self.tick - 1 : self.tick]:
            self.board.next_steps(goal)
        for _ in range(_STEPS_A_TICK):
            if self.phase is Phase.PLAY:
                self._play(TICK_S / _STEPS_A_TICK, commands, events)

    def _play(self, seconds: float, commands: Sequence[Command], events: list[Event]) -> None:
        clock_before = self.clock
        self.played_s = min(self.played_s + seconds, self.tuning.time_limit_s)
        if (clock := self.clock) == 0:
            self._end(Result.OUT_OF_TIME, events)
            return
        if clock != clock_before and clock <= LAST_SECONDS:
            events.append(Event.TICKED)
        self._move_mouse(seconds, commands[self.mouse_seat], events)
        self._judge(events)
        if self.result is None and self.played_s >= self.tuning.head_start_s - _ROUNDING:
            self._move_cats(seconds, commands, events)
            self._judge(events)

    def _move_mouse(self, seconds: float, command: Command, events: list[Event]) -> None:
        x, y = self.orbit.on_board(limited(command.move))
        self.mouse.slide(x * self.mouse_speed * seconds, y * self.mouse_speed * seconds)
        if self.mouse.travelled >= (self._footsteps + 1) * FOOTSTEP:
            self._footsteps += 1
            events.append(Event.STEPPED)

    def _move_cats(self, seconds: float, commands: Sequence[Command], events: list[Event]) -> None:
        if not self.cats_awake:
            self.cats_awake = True
            events.append(Event.CATS_WOKE)
        reach = self.cat_speed * seconds
        for index, cat in enumerate(self.cats):
            if index in self.drivers:
                x, y = limited(commands[self.drivers[index]].move)
            else:
                x, y = self._pursuits[index].direction(cat.place, self.mouse.place, seconds)
            cat.slide(x * reach, y * reach)

    def _judge(self, events: list[Event]) -> None:
        place = self.mouse.place
        gap = min([math.dist(cat.place, place) for cat in self.cats])
        if gap <= CAUGHT_WITHIN + _ROUNDING:
            self._end(Result.CAUGHT, events)
        elif math.dist(place, self.board.cheese) < WON_NEARER_THAN - _ROUNDING:
            self._end(Result.WON, events)
        elif gap <= WARN_AT + _ROUNDING and not self.in_danger:
            self.in_danger = True
            events.append(Event.WARNED)
        elif gap > CALM_BEYOND + _ROUNDING:
            self.in_danger = False

    def _end(self, result: Result, events: list[Event]) -> None:
        self.end()
        self.result, self.won, self.in_danger = result, result is Result.WON, False
        if self.won:
            self.scores[self.mouse_seat] = max(1, round(self.played_s * 1000))
        events.append(Event.WON if self.won else Event.LOST)
