"""A code that takes a GIF to its player's phone, shown only when that player asks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.codes import draw_code
from cabinet.art.palette import MIST, SEAT_COLOURS, SKY
from cabinet.art.panels import at_most, cells, cut_bottom, draw_card, picture_and_words
from cabinet.graphics.geometry import Area
from cabinet.play.command import SEATS, TICK_S, Direction
from cabinet.play.cues import Effect
from cabinet.play.faces import ConsentToken, Face
from cabinet.visit import hints, signs
from cabinet.visit.context import HasFaces, HasPhones
from cabinet.visit.dwell import Dwell
from cabinet.visit.gifs.maker import Gif
from cabinet.visit.podium import draw_gif

SHOWN_S = 45.0
"""Long enough to find a phone, join the Wi-Fi and scan."""
_HURRIED_S = 10.0
_DWELL_S = 1.0
_DONE_FROM_S = 3.0
_LEAST_COVERED_S = 0.5
"""So that a code cannot flash."""


@dataclass(slots=True)
class _Code:
    """It stays while its owner's place is empty, since a raised phone often hides them from the camera."""

    key: str
    consent: ConsentToken
    faces: Sequence[Face]
    """Everybody who was in sight when its owner last was."""
    covered_s: float = 0.0

    def watch(self, faces: Sequence[Face]) -> None:
        """Cover it while somebody else may be standing in its owner's place."""
        self.covered_s -= TICK_S
        if any(face.consent == self.consent for face in faces):
            self.faces = faces
        elif any(map(self._is_newcomer, faces)):
            self.covered_s = _LEAST_COVERED_S

    def is_in_place(self, face: Face) -> bool:
        owner = next(each for each in self.faces if each.id == self.consent[0])
        return face.id == owner.id or math.dist(face.centre, owner.centre) < owner.size[0]

    def _is_newcomer(self, face: Face) -> bool:
        return self.is_in_place(face) or (face.may_play and all(face.id != each.id for each in self.faces))


class DownloadNeeds(HasFaces, HasPhones, Protocol): ...


class GifDownload:
    def __init__(self, context: DownloadNeeds) -> None:
        self._context = context
        self._codes: dict[int, _Code] = {}
        self._dwells = [Dwell(_DWELL_S) for _ in range(SEATS)]
        self._asked: set[ConsentToken] = set()
        self._sent: dict[ConsentToken, str] = {}
        self._served: set[int] = set()
        self._shown_s = 0.0

    @property
    def open(self) -> bool:
        return bool(self._codes)

    @property
    def keys(self) -> dict[int, str]:
        """By seat, for the codes on show."""
        return {number: code.key for number, code in self._codes.items() if code.covered_s <= 0}

    @property
    def on_offer(self) -> dict[int, Gif]:
        """By seat, the GIFs whose players may ask for them."""
        context = self._context
        if not context.choices.privacy.gif_links or context.phones.join_codes is None:
            return {}
        return {
            number: gif
            for number, seat in context.seating.seats.items()
            if number not in self._served
            and (gif := context.gif_of(number))
            and gif.consent == context.consent_of(seat)
        }

    def tick(self) -> None:
        context = self._context
        self._shown_s += TICK_S
        # Its owner may only be looking down at a phone, so a newcomer hurries it and does not end it.
        stayed = context.seating.present().keys() - set(context.seating.arrived)
        if context.seating.arrived and stayed.isdisjoint(self._codes):
            self._shown_s = max(self._shown_s, SHOWN_S - _HURRIED_S)
        for number, gif in self.on_offer.items():
            seat = context.seating.seats[number]
            face = context.consenting_face(seat)
            if face and self._dwells[number].tick(seat.controls.steer) is Direction.UP:
                self._asked.add(gif.consent)
            # A face in doubt is answered when it has turned back to the screen.
            if face and not face.in_doubt and gif.consent in self._asked:
                self._show_once_sent(number, gif)
        self._codes = {
            number: code
            for number, code in self._codes.items()
            if self._shown_s < SHOWN_S and context.phones.gif_code(code.key) and not self._is_done(number)
        }
        for code in self._codes.values():
            code.watch(context.camera.faces)

    def draw(self, area: Area) -> None:
        context, stage = self._context, self._context.stage
        room = signs.draw_heading(stage, area, "results.scan_gif", SHOWN_S - self._shown_s, SHOWN_S)
        hint, room = cut_bottom(room, 76, gap=14)
        codes = context.phones.join_codes
        wifi = codes.wifi if codes else None
        if wifi:
            advice, room = cut_bottom(room, 50, gap=14)
            stage.write(stage.words_in_turn("results.wifi_help"), advice, 36, SKY)
        places = [at_most(place, 1100, 620) for place in cells(room, len(self._codes) + bool(wifi), 1.4)]
        if wifi:
            draw_card(stage, places[0], SKY)
            code, words = picture_and_words(places.pop(0), 0.62)
            stage.say("sign.wifi", words, 64)
            draw_code(stage.canvas, "wifi", wifi, code)
        for number, place in zip(self._codes, places, strict=True):
            draw_card(stage, place, SEAT_COLOURS[number])
        for number, place in zip(self._codes, places, strict=True):
            self._draw_code(number, *picture_and_words(place, 0.62))
        owners = [prompt for prompt in context.prompts.of_players() if prompt.seat in self._codes]
        if not hints.draw_prompts(stage, owners, hint):
            stage.say("results.done_gif", hint, 42, MIST)

    def _show_once_sent(self, number: int, gif: Gif) -> None:
        """A phone that is already raised scans the code at once, so the server must have the files first."""
        context = self._context
        if gif.consent not in self._sent:
            self._sent[gif.consent] = context.phones.offer_gif(gif.files)
        if context.phones.gif_code(key := self._sent[gif.consent]):
            self._codes[number] = _Code(key, gif.consent, context.camera.faces)
            self._served.add(number)
            self._shown_s = 0.0
            context.sound(Effect.SELECT)

    def _draw_code(self, number: int, code: Area, disc: Area) -> None:
        context, stage = self._context, self._context.stage
        if key := self.keys.get(number):
            draw_code(stage.canvas, f"link{number}", context.phones.gif_code(key) or "", code)
        else:
            stage.say("results.covered_gif", code.inset(20), 56, MIST)
        if gif := context.gif_of(number):
            draw_gif(stage, number, gif, disc.square())
        else:
            draw_chompers(stage, [Chomper(number, disc.x, disc.y, disc.short_side * 0.38)])

    def _is_done(self, number: int) -> bool:
        """Only its own seat can put a code away, or whoever stands in its place after a break."""
        code, context = self._codes[number], self._context
        if code.consent not in context.consents.held and any(map(code.is_in_place, context.camera.faces)):
            return True
        seat = self._context.seating.seats.get(number)
        return bool(seat and seat.by_face and seat.controls.joining and self._shown_s >= _DONE_FROM_S)
