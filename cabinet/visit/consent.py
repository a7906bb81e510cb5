"""Asks face players whether a game may show their portrait. Silence is a no."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from cabinet.art.avatar import draw_chompers
from cabinet.art.controls import arrow
from cabinet.art.palette import CREAM, GOLD, MIST, SEAT_COLOURS
from cabinet.art.panels import at_most, cells, cut_bottom, draw_card, ring
from cabinet.graphics.geometry import Area, faded
from cabinet.play.command import SEATS, TICK_S, Direction
from cabinet.play.cues import Effect
from cabinet.play.faces import CLOSE_UP_FACE, ConsentToken, FaceBox
from cabinet.vision.close_up_format import unpacked
from cabinet.visit import hints, signs
from cabinet.visit.context import HasFaces
from cabinet.visit.dwell import Dwell
from cabinet.visit.scene import SHORTEST_S, Ending, Scene, Step
from cabinet.visit.seating import Seat

ASKING_S = 7.0
YES, NO = Direction.RIGHT, Direction.LEFT
_DWELL_S = 0.8
_POSING_S, _LONGEST_POSING_S = 1.6, 4.0
"""The longer is for someone who is slow to turn back."""
_TAKE_EVERY_S = 0.5
_PORTRAIT_SIDE = 256
_FACE_WIDTH = 196
_BROW, _CHIN = 0.55, 0.6
"""How far a portrait reaches from the middle of the face, in heights of the face."""
_CLEAR = (255, 214, 77, 0)
"""Transparent, but warm: a texture filter blends this colour into the oval's soft edge."""


@dataclass(slots=True)
class _Question:
    seat: Seat
    consent: ConsentToken
    dwell: Dwell = field(default_factory=lambda: Dwell(_DWELL_S))
    answer: Direction | None = None
    posing_s: float = 0.0
    next_take_s: float = 0.0

    @property
    def posing(self) -> bool:
        return self.answer is YES and self.posing_s < (_POSING_S if self.next_take_s else _LONGEST_POSING_S)


class Consent(Scene[HasFaces]):
    name = "lobby"
    successor = Step.TUTORIAL

    def __init__(self, context: HasFaces) -> None:
        super().__init__(context)
        self._questions = {number: _Question(seat, token) for number, seat, token in _unasked(context)}
        context.visit.portraits.update({question.consent: None for question in self._questions.values()})
        self._skipped = False

    @staticmethod
    def is_due(context: HasFaces) -> bool:
        return (
            bool(context.game.consent_phrase)
            and context.choices.privacy.portraits
            and bool(_unasked(context))
        )

    @property
    def filmed(self) -> tuple[int | None, ...]:
        posing = {number: each.seat.face_id for number, each in self._questions.items() if each.posing}
        return tuple(map(posing.get, range(SEATS)))

    def tick(self) -> Ending | None:
        present = self.context.seating.present()
        self._questions = {
            number: question
            for number, question in self._questions.items()
            if present.get(number) is question.seat
            and self.context.consent_of(question.seat) == question.consent
        }
        self._skipped |= any(seat.pressed_start for seat in present.values())
        for question in self._questions.values():
            self._listen(question)
        questions = self._questions.values()
        if self.age_s < SHORTEST_S or any(question.posing for question in questions):
            return None
        if not present:
            return Ending.DESERTED
        answered = all(question.answer for question in questions)
        return Ending.DONE if answered or self._skipped or self.age_s >= ASKING_S else None

    def draw(self) -> None:
        stage, chompers = self.context.stage, []
        stage.draw_backdrop(0.4)
        room = signs.draw_heading(
            stage, signs.page(stage), str(self.context.game.consent_phrase), ASKING_S - self.age_s, ASKING_S
        )
        hint, room = cut_bottom(room, 110)
        places = cells(room, max(1, len(self._questions)), 2.0)
        for (number, question), place in zip(self._questions.items(), places, strict=False):
            place = at_most(place, 1400, 620)
            left, middle, right = place.inset(24).columns(1, 1.5, 1)
            draw_card(stage, place, SEAT_COLOURS[number])
            if question.answer is YES:
                words, middle = cut_bottom(place.inset(24), place.height * 0.24, gap=0)
                stage.say("consent.pose", words, 90, GOLD)
            else:
                self._draw_choice(question, NO, "consent.no", left)
                self._draw_choice(question, YES, "consent.yes", right)
            chompers.append(
                signs.mirror(stage, number, question.seat, middle.x, middle.y, middle.short_side * 0.38)
            )
        draw_chompers(stage, chompers)
        if not hints.draw_prompts(stage, self.context.prompts.news(self.age_s), hint):
            stage.say("consent.how", hint, 54)

    def _listen(self, question: _Question) -> None:
        context, face = self.context, self.context.consenting_face(question.seat)
        if question.posing:
            question.posing_s += TICK_S
            picture = context.camera.picture
            due = not question.seat.controls.steer and question.posing_s >= question.next_take_s
            # Several takes, in case the face is lost just at the end. None is of a turned head, which
            # makes a poor portrait, and might hide a change of person.
            if due and face and picture and (close_up := picture.close_ups.get(face.id)):
                question.next_take_s = question.posing_s + _TAKE_EVERY_S
                context.visit.portraits[question.consent] = portrait(close_up, face.box_in(picture.rgba))
            if not question.posing:
                context.sound(Effect.PRAISE)
        elif (
            face
            and not question.answer
            and (way := question.dwell.tick(question.seat.controls.steer)) in (YES, NO)
        ):
            question.answer = way
            context.sound(Effect.SELECT)

    def _draw_choice(self, question: _Question, way: Direction, key: str, area: Area) -> None:
        stage, area = self.context.stage, at_most(area, area.width, area.width * 1.3)
        chosen = question.answer is way
        share = 1.0 if chosen else question.dwell.share if question.dwell.way is way else 0.0
        colour = faded(MIST, 0.4) if question.answer and not chosen else GOLD if share else CREAM
        words, dial = cut_bottom(area, area.height * 0.38, gap=0)
        radius = dial.short_side * 0.42
        stage.canvas.add(
            ring(dial.x, dial.y, radius, radius * 0.2, share),
            arrow(dial.x, dial.y, radius * 0.6, way, colour),
        )
        stage.say(key, words, 100, colour)


def _unasked(context: HasFaces) -> list[tuple[int, Seat, ConsentToken]]:
    return [
        (number, seat, token)
        for number, seat in context.seating.present().items()
        if (token := context.consent_of(seat)) and token not in context.visit.portraits
    ]


def portrait(close_up: memoryview, box: FaceBox) -> NDArray[np.uint8]:
    """A mirrored square with the oval of the face in it. Whatever is beside the face is left out."""
    x, y, _, height = CLOSE_UP_FACE
    half = height * box.width / box.height / 2
    face = Image.fromarray(unpacked(close_up)[0]).crop(
        (x - half, y - _BROW * height, x + half, y + _CHIN * height)
    )
    face = face.transpose(Image.Transpose.FLIP_LEFT_RIGHT).resize(_oval().size, Image.Resampling.BILINEAR)
    square = Image.new("RGBA", (_PORTRAIT_SIDE, _PORTRAIT_SIDE), _CLEAR)
    square.paste(face, ((_PORTRAIT_SIDE - _FACE_WIDTH) // 2, 0), _oval())
    return np.asarray(square)


@cache
def _oval() -> Image.Image:
    mask = Image.new("L", (_FACE_WIDTH, _PORTRAIT_SIDE))
    ImageDraw.Draw(mask).ellipse((4, 4, _FACE_WIDTH - 5, _PORTRAIT_SIDE - 5), fill=255)
    return mask.filter(ImageFilter.BoxBlur(3))
