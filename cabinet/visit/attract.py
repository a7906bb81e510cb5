"""Between visitors: bots play, cards explain, and passers-by see themselves as chompers."""

import math
from enum import Enum, auto
from random import Random
from typing import Protocol

from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.controls import draw_controls
from cabinet.art.easing import clamped, smooth, towards
from cabinet.art.join_signs import BUBBLE_ROOM, draw_advice, draw_bubbles, join_ring
from cabinet.art.palette import CREAM, GOLD, INK, MIST
from cabinet.art.panels import at_most, cut_bottom, cut_left, cut_top, draw_card, draw_veil
from cabinet.art.title import draw_title
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import halo
from cabinet.play.command import SEATS, TICK_S
from cabinet.play.controls import Controls, InputKind
from cabinet.play.cues import Ambience
from cabinet.play.faces import Face
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Phase, Setup, Strength
from cabinet.visit import cards, signs
from cabinet.visit.context import HasPhones, HasStore
from cabinet.visit.match import Match
from cabinet.visit.scene import SHORTEST_S, Ending, Scene

_AMBIENCE = Ambience("attract", attract=True)
_FADE_S = 0.35
_LONE_RADIUS = 240.0
"""Passers-by share the area of one chomper this large, and wait out a fade, to stay within a Pi 4's frame."""
_EMPTY_ROOM_S = 4.0
"""Whoever comes after this long is a new passer-by, and the card makes way for them."""


class Page(Enum):
    DEMO = auto()
    HOW = auto()
    EVENT = auto()
    SCORES = auto()
    CODES = auto()


_PAGE_S = {Page.DEMO: 16.0, Page.HOW: 7.0, Page.EVENT: 10.0, Page.SCORES: 6.0, Page.CODES: 6.0}


class _Needs(HasPhones, HasStore, Protocol):
    random: Random


class Attract(Scene[_Needs]):
    name = "attract"
    demo = True
    needs_visitors = waits_for_phones = False

    def __init__(self, context: _Needs, turn: int = 0) -> None:
        """`turn` says which game is shown first."""
        super().__init__(context)
        self.page = Page.DEMO
        self._turn = turn
        self._game = self._game_in_turn()
        self._page_s = 0.0
        self._seen_s: dict[int, float] = {}
        """When each passer-by was first seen."""
        self._alone_s = 0.0
        self._bubble_room = 0.0
        """How far the passers-by have moved down, to make room for advice."""

    @property
    def ambience(self) -> Ambience:
        return _AMBIENCE

    def tick(self) -> Ending | None:
        context = self.context
        self._page_s += TICK_S
        advised = any(prompt.advice != "hold" for prompt in context.prompts.standing())
        self._bubble_room = towards(
            self._bubble_room, BUBBLE_ROOM * advised, 12.0 if advised else 1.0, TICK_S
        )
        if self._notice_passers_by() and self.page is not Page.DEMO:
            self._turn_to(Page.DEMO)
        elif self._page_s >= _PAGE_S[self.page] or (self.match and self.match.round.phase is Phase.OVER):
            self._turn_to(self._next_page())
        if self.page is Page.DEMO:
            self.match = self.match or self._demo()
            # The attract theme plays on through a demo's ending.
            cues = self.match.tick({}, context.stage, spots={})
            if self.match.round.phase is not Phase.COUNT_IN:
                context.cues += [cue._replace(ends_music=False) for cue in cues]
        if not context.seating.abandoned:
            return Ending.DONE if context.seating.seats and self.age_s >= SHORTEST_S else None
        context.seating.drain_the_line(SHORTEST_S)
        return None

    def draw(self) -> None:
        context, stage = self.context, self.context.stage
        codes = None if self.page is Page.CODES else context.phones.join_codes
        whole = signs.page(stage)
        title, rest = cut_top(whole, 260 if whole.tall else 170, gap=14)
        strip, room = signs.split_for_codes(rest, codes)
        call, body = cut_top(room, 250) if whole.tall else cut_bottom(room, 170)
        self._draw_page(body)
        # The first page fades in with the scene.
        if self._page_s < min(_FADE_S, self.age_s - TICK_S):
            draw_veil(stage, faded(INK, 1 - smooth(self._page_s / _FADE_S)))
        if self.page is Page.DEMO:
            self._draw_passers_by(body)
        self._draw_call(at_most(call, 1464, call.height))
        draw_title(stage, title, context.choices.look.title, context.choices.logo)
        signs.draw_join_codes(stage, strip, codes)

    def _game_in_turn(self) -> str:
        games = self.context.games
        return games[self._turn % len(games)]

    def _next_page(self) -> Page:
        worth_showing = {
            Page.HOW: True,
            Page.EVENT: self.context.store.event is not None,
            Page.SCORES: bool(cards.score_lists(self.context, self._game)),
            Page.CODES: self.context.phones.join_codes is not None,
        }
        later = (page for page, worth in worth_showing.items() if worth and page.value > self.page.value)
        return next(later, Page.DEMO)

    def _turn_to(self, page: Page) -> None:
        self.page, self._page_s, self.match = page, 0.0, None
        if page is Page.DEMO:
            self._turn += 1
            self._game = self._game_in_turn()

    def _demo(self) -> Match:
        context, game = self.context, installed_games()[self._game]
        seats = game.players.seats(range(game.players.in_demo))
        setup = Setup(context.random.getrandbits(32), context.stage.canvas.pixels, seats)
        return Match(game, context.choices.games[self._game], setup, Strength.HARD)

    def _notice_passers_by(self) -> bool:
        """Whether somebody has just come into an empty room."""
        faces, now_s = self.context.camera.faces[:SEATS], self.context.stage.time_s
        self._seen_s = {face.id: self._seen_s.get(face.id, now_s) for face in faces}
        came = bool(faces) and self._alone_s >= _EMPTY_ROOM_S
        self._alone_s = 0.0 if faces else self._alone_s + TICK_S
        return came

    def _draw_page(self, body: Area) -> None:
        context, stage = self.context, self.context.stage
        if self.match:
            self.match.draw(stage)
            return
        stage.draw_backdrop(0.4)
        if self.page is Page.HOW:
            cards.draw_how(context, self._game, body, self._page_s)
        elif self.page is Page.EVENT and (event := context.store.event):
            cards.draw_event(context, self._game, event, body)
        elif self.page is Page.SCORES:
            cards.draw_scores(context, self._game, body)
        elif self.page is Page.CODES and (codes := context.phones.join_codes):
            cards.draw_codes(stage, codes, body)

    def _draw_passers_by(self, body: Area) -> None:
        stage, chompers = self.context.stage, []
        prompts = {prompt.face.id: prompt for prompt in self.context.prompts.standing()}
        faces, room = self.context.camera.faces, cut_top(body, self._bubble_room, gap=0)[1]
        shown = (*faces[:SEATS], *(face for face in faces[SEATS:] if face.id in prompts))
        for face in shown:
            place = stage.backdrop.place_of(face)
            radius = min(
                max(place.height * 0.66, 120), room.short_side * 0.42, _LONE_RADIUS / len(shown) ** 0.5
            )
            x = min(max(place.x, body.left + radius), body.right - radius)
            y = min(max(place.y, room.top + radius * 1.15), room.bottom - radius * 1.1)
            seen_s = stage.time_s - self._seen_s.get(face.id, stage.time_s)
            radius *= signs.swell(stage, min(seen_s, self._page_s - _FADE_S))
            chompers.append(_as_chomper(face, x, y, radius))
            body_disc = Area(x, y, radius * 1.9, radius * 1.9)
            stage.canvas.add_flat(halo(body_disc, faded(GOLD, 0.2), radius * 0.95, radius * 0.45))
        draw_chompers(stage, sorted(chompers, key=lambda it: it.heading is not None))
        figures = {it.face.id: it for it in chompers if it.face}
        draw_bubbles(
            stage, [(it, figures[number]) for number, it in prompts.items() if number in figures], body
        )

    def _draw_call(self, area: Area) -> None:
        stage, camera = self.context.stage, self.context.camera
        area = area.moved(y=4 * stage.wave(0.5))
        picture, words = cut_left(area.inset(8), area.height + 30, gap=0)
        words = words._replace(width=words.width - 50)
        draw_card(stage, area, GOLD, over_play=True)
        gape = clamped(0.5 + 1.6 * math.sin(stage.time_s * math.tau / 1.8))
        if not camera.on:
            draw_controls(stage.canvas, picture.scaled(0.92), InputKind.BUTTONS, Controls(a=gape > 0.5))
            stage.say("attract.hands", words, 110, CREAM)
            return
        if camera.faces and self.page is not Page.DEMO:
            # Somebody at the back must not take the invitation away from one who can play.
            prompts = (
                it
                for it in self.context.prompts.standing()
                if it.has_ring or it.face.id == camera.faces[0].id
            )
            prompt = next(prompts, None)
            own = _as_chomper(
                prompt.face if prompt else camera.faces[0], picture.x, picture.y + 8, picture.height * 0.42
            )
            draw_chompers(stage, [own])
            if prompt:
                stage.canvas.add(*[join_ring(prompt.face, own.x, own.y, own.radius)] * prompt.has_ring)
                draw_advice(stage, prompt, at_most(words, 900, 154), 92)
                return
        else:
            draw_controls(stage.canvas, picture, InputKind.FACE, Controls(mouth=gape))
        also, main = cut_bottom(words, 40, gap=0)
        stage.say("attract.face", main, 92, CREAM)
        stage.write(stage.words_in_turn("attract.or_hands"), also, 36, MIST)


def _as_chomper(face: Face, x: float, y: float, radius: float) -> Chomper:
    across, down = face.steer.value if face.steer else (1.0, 0.0)
    heading = math.atan2(down, across) if face.steer or face.mouth_open else None
    mouth = clamped(face.mouth)
    # Without a throat, their real face would show between the jaws.
    return Chomper(
        face.id % SEATS, x, y, radius, heading, mouth, face, tint=0.35, squash=-0.05 * mouth, throat=True
    )
