"""Seats fill, and steering picks the game."""

from collections.abc import Mapping

from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.easing import towards
from cabinet.art.join_signs import Prompt, draw_advice_picture, join_ring
from cabinet.art.palette import GREY, MIST, SEAT_COLOURS, SEAT_TEXT_COLOURS
from cabinet.art.panels import at_most, cells, cut_bottom, draw_card
from cabinet.graphics.geometry import Area
from cabinet.play.command import SEATS, TICK_S
from cabinet.play.controls import InputKind
from cabinet.play.cues import Effect
from cabinet.visit import hints, signs
from cabinet.visit.carousel import draw_carousel
from cabinet.visit.context import HasPhones
from cabinet.visit.dwell import Dwell
from cabinet.visit.scene import SHORTEST_S, Ending, Scene, Step
from cabinet.visit.seating import Seat

REMATCH_S = 3.0
_SETTLING_S = 3.0
"""After an arrival or a change of game, at least this long is left."""
_MOST_EXTRA_S = 9.0
_DWELL_S = 0.6
"""A glance at a friend must not change the game."""


class Lobby(Scene[HasPhones]):
    name = "lobby"
    successor = Step.CONSENT
    before_consent = True

    def __init__(self, context: HasPhones) -> None:
        super().__init__(context)
        self._position = 0.0
        self._offer(context.games)
        self._whole_s = self._left_s = REMATCH_S if context.visit.rounds else context.choices.play.lobby_s
        self._dwells: dict[int, Dwell] = {}
        self._arrived_s = dict.fromkeys(context.seating.seats, 0.0)
        self._skipped = False

    def tick(self) -> Ending | None:
        context, seating = self.context, self.context.seating
        if context.games != self._games:
            self._offer(context.games)
        seating.release_the_absent()
        # A turn that was under way goes with whoever made it.
        self._dwells = {number: self._dwells.get(number) or Dwell(_DWELL_S) for number in seating.seats}
        self._left_s -= TICK_S
        for number in seating.arrived:
            self._arrived_s[number] = self.age_s
            self._wait_a_little()
        for number, seat in seating.seats.items():
            self._steer(number, seat)
            self._skipped |= seat.pressed_start
        sliding = not context.stage.reduced_motion and abs(self._position - self._chosen) > 0.005
        self._position = towards(self._position, self._chosen, 12.0, TICK_S) if sliding else self._chosen
        if self.age_s < SHORTEST_S:
            return None
        if not seating.seats:
            return Ending.DESERTED
        return Ending.DONE if self._skipped or self._left_s <= 0 else None

    def draw(self) -> None:
        stage, codes = self.context.stage, self.context.phones.join_codes
        stage.draw_backdrop(0.4)
        title = "lobby.pick" if len(self._games) > 1 else "lobby.ready"
        below = signs.draw_heading(stage, signs.page(stage), title, self._left_s, self._whole_s)
        strip, room = signs.split_for_codes(below, codes)
        seats, rest = cut_bottom(room, 560 if room.tall else 270, gap=10)
        if not (codes and codes.wifi):
            # One code is no higher than the seats and the hint.
            rest = rest._replace(x=below.x, width=below.width)
        hint, games = cut_bottom(rest, 84 if stage.second_words else 64, gap=10)
        if codes and not codes.wifi and strip.tall:
            # The code's label shares the hint's line, which stays centred.
            hint = hint._replace(width=2 * (strip.left - hint.x))
        held = {
            dwell.way: dwell.share
            for dwell in sorted(self._dwells.values(), key=lambda it: it.share)
            if dwell.way
        }
        draw_carousel(stage, games, self._games, self._position, held)
        prompts = self.context.prompts.standing()
        empty = (number for number in range(SEATS) if number not in self.context.seating.seats)
        placed = dict(zip(empty, (prompt for prompt in prompts if prompt.seat is None), strict=False))
        self._draw_seats(
            seats, placed | {prompt.seat: prompt for prompt in prompts if prompt.seat is not None}
        )
        news = self.context.prompts.news(self.age_s)
        unplaced = [prompt for prompt in news if prompt.seat is None and prompt not in placed.values()]
        if not hints.draw_prompts(stage, unplaced, hint):
            self._draw_hint(hint)
        signs.draw_join_codes(stage, strip, codes)

    def _pad_message(self, seat: int) -> str:
        return "phone.lobby" if len(self._games) > 1 else "phone.ready"

    def _offer(self, games: list[str]) -> None:
        self._games, visit = games, self.context.visit
        self._chosen = games.index(visit.game) if visit.game in games else 0
        """It counts on past either end, so that the row always slides the way it was steered."""
        self._position, visit.game = float(self._chosen), games[self._chosen]

    def _wait_a_little(self) -> None:
        if self.age_s + _SETTLING_S <= self._whole_s + _MOST_EXTRA_S:
            self._left_s = max(self._left_s, _SETTLING_S)

    def _steer(self, number: int, seat: Seat) -> None:
        steer, visit = seat.controls.steer, self.context.visit
        if seat.steers_by is InputKind.FACE:
            way = self._dwells[number].tick(steer)
            step = way.value[0] if way else 0.0
            if way:
                # One turn is one step, or a long look would go round and round.
                self._dwells[number] = Dwell(_DWELL_S)
        else:
            step = sum(steer.value) if steer and steer is not seat.before.steer else 0.0
        if step and len(self._games) > 1:
            self._chosen += int(step)
            visit.game = self._games[self._chosen % len(self._games)]
            self.context.sound(Effect.SELECT)
            self._wait_a_little()

    def _draw_hint(self, area: Area) -> None:
        stage, seats = self.context.stage, self.context.seating.seats.values()
        if len(self._games) > 1 and any(seat.steers_by is InputKind.FACE for seat in seats):
            stage.say("lobby.look", at_most(area, 720, area.height), 46)
        elif any(not seat.by_face for seat in seats):
            stage.say("lobby.start", at_most(area, 720, area.height), 46)

    def _draw_seats(self, area: Area, prompts: Mapping[int, Prompt]) -> None:
        """An empty seat shows somebody who would like it."""
        context, stage, chompers, rings = self.context, self.context.stage, [], []
        for number, place in enumerate(cells(area, SEATS, 1.1)):
            seat, colour = context.seating.seats.get(number), SEAT_COLOURS[number]
            prompt = prompts.get(number)
            label, picture = cut_bottom(place.inset(16), 56 if seat and not prompt else 76, gap=0)
            x, y, radius = picture.x, picture.y + 8, picture.short_side * 0.41
            draw_card(stage, place, colour if seat else prompt.colour if prompt else None)
            if prompt:
                own, advice = picture.columns(1, 1)
                radius = own.short_side * 0.38
                chompers.append(prompt._replace(seat=number).chomper(own.x, y, radius))
                rings += [join_ring(prompt.face, own.x, y, radius)] * prompt.has_ring
                draw_advice_picture(stage, prompt, advice)
                plain = prompt.advice == "renew" and not context.choices.privacy.gifs
                stage.write(stage.words_in_turn("lobby.join_face" if plain else prompt.key), label, 40)
            elif seat:
                radius *= signs.swell(stage, self.age_s - self._arrived_s.get(number, 0.0))
                chompers.append(signs.mirror(stage, number, seat, x, y, radius))
                stage.write(seat.name.spelt(stage.words), label, 38, SEAT_TEXT_COLOURS[number])
            else:
                chompers.append(Chomper(number, x, y, radius * 0.8, colour=GREY, opacity=0.55))
                invitation = "lobby.join_face" if context.camera.on else "lobby.join_hands"
                stage.write(stage.words_in_turn(invitation), label, 34, MIST)
        draw_chompers(stage, chompers)
        stage.canvas.add(*rings)
