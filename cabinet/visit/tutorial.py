"""Newcomers learn by doing, each on a card of their own."""

import math
from dataclasses import replace

from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.controls import arrow, draw_controls
from cabinet.art.easing import clamped, towards
from cabinet.art.palette import CREAM, GOLD, MIST, SEAT_COLOURS, WARNING
from cabinet.art.panels import at_most, cells, cut_bottom, cut_top, draw_card, ring
from cabinet.art.sparks import Sparks
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import box, oval
from cabinet.play.command import TICK_S, ZERO
from cabinet.play.controls import Controls
from cabinet.play.game import Pad
from cabinet.play.lessons import Lesson
from cabinet.storage.usage import Tally
from cabinet.visit import hints, signs
from cabinet.visit.context import HasStore
from cabinet.visit.learner import SKIP_S, Learner
from cabinet.visit.scene import SHORTEST_S, Ending, Scene, Step
from cabinet.visit.seating import Seat

SHORT_S = 25.0
PRACTICE_S = 180.0
STILL_S = 12.0
"""With no move from any learner for this long, the round may as well begin."""
_PRAISES = 3
_SHOWING_S = 1.7


class Tutorial(Scene[HasStore]):
    name = "tutorial"
    successor = Step.ROUND
    game_controls = True

    def __init__(self, context: HasStore) -> None:
        super().__init__(context)
        self._practice = context.choices.play.tutorial == "practice"
        self._whole_s = PRACTICE_S if self._practice else SHORT_S
        self._still_s = 0.0
        self._skipped = False
        self._sparks = Sparks()
        self._travelled: dict[int, float] = {}
        self._celebrated: dict[int, int] = {}
        self.learners: dict[int, Learner] = {}
        self._enrol()

    @staticmethod
    def is_due(context: HasStore) -> bool:
        newcomers = (seat for seat in context.next_players().values() if not context.visit.knows(seat))
        lessons = (context.game.lessons(seat.controller.kind) for seat in newcomers)
        return context.choices.play.tutorial != "off" and any(lessons)

    def tick(self) -> Ending | None:
        context = self.context
        self._enrol()
        self._still_s += TICK_S
        for number, learner in self.learners.items():
            # Start skips one's own lessons first, and only then everybody's.
            self._skipped |= learner.lesson is None and learner.seat.pressed_start
            if learner.lesson and learner.seat.moved:
                self._still_s = 0.0
            if effect := learner.tick():
                context.sound(effect)
            self._travelled[number] = towards(self._travelled.get(number, 0.0), learner.share, 9.0, TICK_S)
        finished = all(learner.lesson is None and not learner.praising for learner in self.learners.values())
        out_of_time = self.age_s >= self._whole_s or self._still_s >= STILL_S
        if self.age_s < SHORTEST_S or not (finished or self._skipped or out_of_time):
            return None
        for learner in self.learners.values():
            self._count(learner)
        return Ending.DONE if self.learners else Ending.DESERTED

    def draw(self) -> None:
        stage = self.context.stage
        stage.draw_backdrop(0.4)
        left_s = self._whole_s - self.age_s
        room = signs.draw_heading(stage, signs.page(stage), "tutorial.title", left_s, self._whole_s)
        hint, room = cut_bottom(room, 76 if stage.second_words else 50, gap=18)
        if waiting := [number for number in self.context.seating.seats if number not in self.learners]:
            strip, room = cut_bottom(room, 100 if stage.second_words else 76)
            for number, place in zip(waiting, strip.columns(*[1] * len(waiting), gap=12), strict=True):
                hints.draw_seat_hint(stage, at_most(place, 640, place.height), number, "round.next")
        places = cells(room, max(1, len(self.learners)), 1.35)
        cards = zip(self.learners.items(), places, strict=False)
        draw_chompers(
            stage,
            [self._draw_card(number, each, at_most(place, 1300, 1000)) for (number, each), place in cards],
        )
        if not hints.draw_prompts(stage, self.context.prompts.news(self.age_s), hint):
            self._draw_how_to_skip(hint)
        self._sparks.draw(stage)

    def _pad_message(self, seat: int) -> str:
        return "phone.playing" if seat in self.learners else "round.next"

    def _draw_how_to_skip(self, hint: Area) -> None:
        stage = self.context.stage
        faces_only = all(learner.seat.by_face for learner in self.learners.values())
        stage.say("tutorial.skip_face" if faces_only else "tutorial.skip_hands", hint, 40, MIST)
        if held_s := max(
            (each.open_s - 0.8 for each in self.learners.values() if each.open_s > 0.8), default=0
        ):
            width = 600 * clamped(held_s / (SKIP_S - 0.8))
            stage.canvas.add(box(Area(hint.x, hint.top - 6, width, 10), GOLD, 5))

    def _enrol(self) -> None:
        context = self.context
        context.seating.release_the_absent()
        players = context.next_players()
        for number, learner in list(self.learners.items()):
            if players.get(number) is not learner.seat:
                self._count(self.learners.pop(number))
        for number, seat in players.items():
            if number not in self.learners:
                self.learners = dict(sorted({**self.learners, number: self._learner(seat)}.items()))

    def _learner(self, seat: Seat) -> Learner:
        context = self.context
        if context.visit.knows(seat):
            return Learner(seat, ())
        context.store.count(Tally.TUTORIAL_STARTED)
        return Learner(
            seat, (context.game.practice if self._practice else context.game.lessons)(seat.controller.kind)
        )

    def _count(self, learner: Learner) -> None:
        if not learner.lessons:
            return
        if learner.passed == len(learner.lessons):
            self.context.store.count(Tally.TUTORIAL_FINISHED)
        else:
            skipped = learner.skipped or self._skipped
            self.context.store.count(Tally.TUTORIAL_SKIPPED if skipped else Tally.TUTORIAL_DROPPED)

    def _draw_card(self, number: int, learner: Learner, area: Area) -> Chomper:
        """Returns the learner's chomper, so that all are drawn at once."""
        stage, colour, lesson = self.context.stage, SEAT_COLOURS[number], learner.lesson
        draw_card(stage, area, colour)
        words, rest = cut_top(area.inset(22), min(170, area.height * 0.27), gap=0)
        steps, pictures = cut_bottom(rest, min(40, area.height * 0.07), gap=0)
        self._draw_words(learner, words)
        self._draw_steps(number, learner, steps)
        model, own = pictures.columns(1, 1) if lesson else (pictures, pictures)
        radius = min(own.width * 0.27, own.height * 0.28)
        x, y = own.x, own.y
        if lesson:
            acted = _acted(lesson, stage.time_s)
            kind, analog = learner.seat.controller.kind, self.context.game.pad(lead=True) is not Pad.ARROWS
            draw_controls(stage.canvas, model.scaled(0.94), kind, acted, number, analog=analog)
            stage.canvas.add(ring(x, y, radius * 1.46, radius * 0.13, learner.share, colour))
            if lesson.steer and not learner.praising:
                (across, down), reach = lesson.steer.value, radius * (1.46 + 0.06 * stage.wave(1.5))
                stage.canvas.add(arrow(x + across * reach, y + down * reach, radius * 0.36, lesson.steer))
        if self._celebrated.get(number, 0) < learner.passed:
            self._sparks.burst(
                stage, x, y, colour, count=16, reach=radius * 2.4, size=radius * 0.16, form="star"
            )
        self._celebrated[number] = learner.passed
        chomper = signs.mirror(stage, number, learner.seat, x, y, radius)
        if lesson and lesson.moves and not learner.praising:
            across, down = lesson.steer.value if lesson.steer else (1.0, 0.0)
            along = (self._travelled.get(number, 0.0) - 0.35) * radius * 1.2
            heading = math.atan2(*(learner.heading.value if learner.heading else (across, down))[::-1])
            return replace(
                chomper, x=x + across * along, y=y + down * along, radius=radius * 0.8, heading=heading
            )
        return chomper

    def _draw_words(self, learner: Learner, area: Area) -> None:
        stage = self.context.stage
        if learner.praising:
            stage.say(f"tutorial.praise.{learner.passed % _PRAISES}", area, 110, GOLD)
        elif learner.nag:
            stage.say(f"tutorial.{learner.nag}", area, 96, WARNING)
        elif learner.lesson:
            stage.say(learner.lesson.words, area, 96, CREAM)
        else:
            stage.say("tutorial.ready", area, 110, GOLD)

    def _draw_steps(self, number: int, learner: Learner, area: Area) -> None:
        count = len(learner.lessons)
        apart = min(area.height * 1.1, area.width / max(count, 1))
        for step in range(count):
            colour = SEAT_COLOURS[number] if step < learner.passed else faded(MIST, 0.25)
            self.context.stage.canvas.add(
                oval(area.x + (step - (count - 1) / 2) * apart, area.y, apart * 0.28, colour)
            )


def _acted(lesson: Lesson, time_s: float) -> Controls:
    """What the drawn teacher does just now."""
    beat = time_s % _SHOWING_S / _SHOWING_S
    swing = 1.0 if lesson.chomps else clamped(2.2 * math.sin(beat * math.pi) - 0.3)
    gape = clamped(0.5 + 1.5 * math.sin(beat * math.tau)) if lesson.chomps else 0.0
    across, down = lesson.steer.value if lesson.steer else ZERO
    return Controls(
        steer=lesson.steer if swing > 0.5 else None,
        stick=(across * swing, down * swing),
        a=gape > 0.5,
        b=lesson.b and swing > 0.5,
        orbit=(math.sin(beat * math.tau) or 1e-3, 0.0) if lesson.orbit else ZERO,
        mouth=gape,
    )
