"""One person's way through a tutorial's lessons."""

import math
from collections.abc import Sequence
from enum import StrEnum, auto

from cabinet.play.command import TICK_S, ZERO, Direction
from cabinet.play.controls import InputKind
from cabinet.play.cues import Effect
from cabinet.play.lessons import Lesson
from cabinet.visit.seating import Seat

PRAISE_S = 0.6
SKIP_S = 2.5
"""A mouth held open for this long skips the lessons."""
WIDE_MOUTH = 0.55
_NAG_S = 1.4
_LOST_S = 0.5
_STRICT_FROM_S = 1.0
"""A hold this long has to be unbroken."""


class Nag(StrEnum):
    TOO_FAR = auto()
    TINY = auto()
    RETRY = auto()
    LOST = auto()


class Learner:
    def __init__(self, seat: Seat, lessons: Sequence[Lesson]) -> None:
        self.seat = seat
        self.lessons = lessons
        self.passed = 0
        self.skipped = False
        self.nag: Nag | None = None
        self.praised_s = math.inf
        """How long ago the last lesson was passed."""
        self.open_s = 0.0
        self.heading: Direction | None = None
        self._nagged_s = 0.0
        self._held_s = 0.0
        self._chomps = 0.0
        self._widest = 0.0

    @property
    def lesson(self) -> Lesson | None:
        return None if self.skipped or self.passed == len(self.lessons) else self.lessons[self.passed]

    @property
    def praising(self) -> bool:
        return self.praised_s < PRAISE_S

    @property
    def share(self) -> float:
        """How much of this lesson is done."""
        lesson = self.lesson
        if lesson is None or self.praising:
            return 1.0
        return self._chomps / lesson.chomps if lesson.chomps else self._held_s / max(lesson.hold_s, TICK_S)

    def tick(self) -> Effect | None:
        seat, lesson = self.seat, self.lesson
        self.praised_s += TICK_S
        self._nagged_s += TICK_S
        self.nag = self.nag if self._nagged_s < _NAG_S and self.nag is not Nag.LOST else None
        self.heading = seat.controls.steer or self.heading
        self.open_s = self.open_s + TICK_S if seat.controls.a and seat.by_face else 0.0
        if lesson is None:
            return None
        if seat.pressed_start or self.open_s >= SKIP_S:
            self.skipped, self.nag = True, None
            return Effect.SELECT
        return None if self.praising else self._teach(lesson)

    def _teach(self, lesson: Lesson) -> Effect | None:
        controls = self.seat.controls
        if self.seat.missing_s > _LOST_S and self.seat.steers_by is InputKind.FACE:
            self._start_over(Nag.LOST)
            return None
        if controls.too_far:
            return self._start_over(Nag.TOO_FAR)
        # As in the game, a chomper that is on the move keeps its heading.
        steer = self.heading if lesson.moves else controls.steer
        doing = (
            lesson.steer in (None, steer)
            and (controls.b or not lesson.b)
            and (controls.orbit != ZERO or controls.drag != ZERO or not lesson.orbit)
        )
        chomp = self._chomp()
        if not doing:
            strict = lesson.hold_s >= _STRICT_FROM_S or (lesson.steer and lesson.chomps and not lesson.moves)
            return self._start_over(Nag.RETRY) if strict and self.share > 0.1 else None
        self._held_s += TICK_S
        self._chomps += chomp
        if self.share >= 1:
            self.passed, self.praised_s, self.nag = self.passed + 1, 0.0, None
            self._held_s = self._chomps = 0.0
            return Effect.PRAISE
        if lesson.chomps and chomp:
            return Effect.CHOMP if chomp == 1 else self._complain(Nag.TINY)
        return None

    def _chomp(self) -> float:
        """A tiny chomp counts for half, so that someone who cannot open wide still gets through."""
        seat = self.seat
        if not seat.by_face:
            return float(seat.pressed_a)
        if seat.controls.a:
            self._widest = max(self._widest, seat.controls.mouth)
        elif seat.before.a:
            widest, self._widest = self._widest, 0.0
            return 1.0 if widest >= WIDE_MOUTH else 0.5
        return 0.0

    def _start_over(self, nag: Nag) -> Effect | None:
        self._held_s = self._chomps = 0.0
        return self._complain(nag)

    def _complain(self, nag: Nag) -> Effect | None:
        news, self.nag, self._nagged_s = nag is not self.nag, nag, 0.0
        return Effect.NAG if news else None
