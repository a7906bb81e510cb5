"""A code that takes a GIF to its player's phone, shown only when that player asks."""

from cabinet.art.codes import draw_code
from cabinet.art.palette import MIST, SEAT_COLOURS, SKY
from cabinet.art.panels import at_most, cells, cut_bottom, draw_card, picture_and_words
from cabinet.core.command import SEATS, TICK_S, Direction
from cabinet.core.cues import Effect
from cabinet.graphics.geometry import Area
from cabinet.scenes import signs
from cabinet.scenes.dwell import Dwell
from cabinet.scenes.podium import draw_gif
from cabinet.scenes.seating import Seat
from cabinet.scenes.venue import Venue

SHOWN_S = 45.0
"""Long enough to find a phone, join the Wi-Fi and scan."""
_HURRIED_S = 10.0
_DWELL_S = 1.0
_DONE_FROM_S = 3.0


class Takeaway:
    def __init__(self, venue: Venue) -> None:
        self.keys: dict[int, str] = {}
        """By seat, for the codes on show."""
        self._venue = venue
        self._dwells = [Dwell(_DWELL_S) for _ in range(SEATS)]
        self._served: set[int] = set()
        self._shown_s = 0.0

    @property
    def open(self) -> bool:
        return bool(self.keys)

    @property
    def on_offer(self) -> dict[int, Seat]:
        """Those who may ask. Whoever has taken over a seat may not ask for the last player's GIF."""
        venue = self._venue
        if not venue.house.privacy.gif_links or venue.phones.join_codes is None:
            return {}
        return {
            each.seat: each.person
            for each in venue.visit.standings
            if each.person
            and venue.seating.seats.get(each.seat) is each.person
            and each.seat not in self._served
            and venue.gifs.gif(each.seat)
        }

    def tick(self) -> None:
        venue = self._venue
        self._shown_s += TICK_S
        # Its owner may only be looking down at a phone, so a newcomer hurries it and does not end it.
        stayed = venue.seating.present().keys() - set(venue.seating.arrived)
        if venue.seating.arrived and stayed.isdisjoint(self.keys):
            self._shown_s = max(self._shown_s, SHOWN_S - _HURRIED_S)
        for number, seat in self.on_offer.items():
            asked = self._dwells[number].tick(seat.controls.steer) is Direction.UP
            if asked and (gif := venue.gifs.gif(number)):
                self.keys[number] = venue.phones.offer_gif(gif.data)
                self._served.add(number)
                self._shown_s = 0.0
                venue.sound(Effect.SELECT)
        self.keys = {
            number: key
            for number, key in self.keys.items()
            if self._shown_s < SHOWN_S and venue.phones.gif_code(key) and not self._is_done(number)
        }

    def draw(self, area: Area) -> None:
        venue, stage = self._venue, self._venue.stage
        room = signs.draw_heading(stage, area, "results.scan_gif", SHOWN_S - self._shown_s, SHOWN_S)
        hint, room = cut_bottom(room, 76, gap=14)
        stage.say("results.done_gif", hint, 42, MIST)
        codes = venue.phones.join_codes
        wifi = codes.wifi if codes else None
        if wifi:
            advice, room = cut_bottom(room, 50, gap=14)
            stage.write(stage.words_in_turn("results.wifi_help"), advice, 36, SKY)
        places = [at_most(place, 1100, 620) for place in cells(room, len(self.keys) + bool(wifi), 1.4)]
        if wifi:
            draw_card(stage, places[0], SKY)
            code, words = picture_and_words(places.pop(0), 0.62)
            stage.say("sign.wifi", words, 64)
            draw_code(stage.canvas, "wifi", wifi, code)
        shown = [(*pair, place) for pair, place in zip(self.keys.items(), places, strict=True)]
        for number, _, place in shown:
            draw_card(stage, place, SEAT_COLOURS[number])
        for number, key, place in shown:
            code, disc = picture_and_words(place, 0.62)
            draw_code(stage.canvas, f"link{number}", venue.phones.gif_code(key) or "", code)
            if gif := venue.gifs.gif(number):
                draw_gif(stage, number, gif, disc.square())

    def _is_done(self, number: int) -> bool:
        seats = self._venue.seating.seats
        if any(seat.pressed_start for seat in seats.values()):
            return True
        seat = seats.get(number)
        if seat is None or self._shown_s < _DONE_FROM_S:
            return False
        return seat.controls.joining if seat.by_face else seat.pressed_a
