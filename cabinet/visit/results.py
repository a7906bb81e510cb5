"""The ranking, the GIFs and the offer of a rematch."""

from cabinet.art.palette import GOLD, MIST, SEAT_TEXT_COLOURS, SKY
from cabinet.art.panels import cut_bottom, cut_left, cut_right, cut_top, draw_countdown
from cabinet.art.sparks import Sparks
from cabinet.art.stage import Phrase
from cabinet.art.title import draw_logo
from cabinet.graphics.geometry import Area
from cabinet.play.command import TICK_S
from cabinet.play.controls import InputKind
from cabinet.play.cues import Cue, Effect
from cabinet.visit import hints, signs
from cabinet.visit.gif_download import DownloadNeeds, GifDownload
from cabinet.visit.podium import REVEALED_S, draw_podium, winners
from cabinet.visit.scene import Ending, Scene
from cabinet.visit.seating import Seat

START_FROM_S = 1.0
CHOMP_FROM_S = 4.0
"""People go on chomping and tapping after the round, and that must not cut their results short."""
NEWCOMER_FROM_S = 7.0
EMPTY_ROOM_S = 8.0
_TO_ASK_S, _LONGEST_GIF_WAIT_S = 7.0, 20.0
"""On a slow computer the countdown waits for the GIFs, so that the last player too has time to ask."""


class Results(Scene[DownloadNeeds]):
    name = "results"
    offers_rematch = True

    def __init__(self, context: DownloadNeeds) -> None:
        super().__init__(context)
        self.download = GifDownload(context)
        self._standings = context.visit.standings
        self._whole_s = self._left_s = context.choices.play.results_s
        self._rematch_at_s: float | None = None
        self._confetti = Sparks()
        self._revealed = False
        context.cues.append(Cue(Effect.RESULTS, ends_music=True))

    @property
    def scores(self) -> dict[int, tuple[InputKind, int]]:
        return {
            it.seat: (it.person.controller.kind if it.person else InputKind.BOT, it.score)
            for it in self._standings
        }

    def pad_message(self, seat: int, idle: bool) -> str:
        return "phone.wait_for_gif" if self.download.open else "phone.idle" if idle else "phone.results"

    def tick(self) -> Ending | None:
        if ending := self._advance():
            self.context.failures.worked(self.context.visit.game)
        return ending

    def _advance(self) -> Ending | None:
        seating = self.context.seating
        self._reveal_once()
        was_open = self.download.open
        self.download.tick()
        # A GIF's code must be neither covered by a last call nor kept up late.
        self.offers_rematch = self.waits_for_phones = not self.download.open
        ranked = [standing.person for standing in self._standings]
        if any(all(seat is not other for other in ranked) for seat in seating.present().values()):
            self._ask_for_rematch(NEWCOMER_FROM_S)
        if was_open or self.download.open:
            return None
        overtime_s = self.age_s - self._whole_s + self._left_s
        if not (self._left_s < _TO_ASK_S and self.context.gifs.working and overtime_s < _LONGEST_GIF_WAIT_S):
            self._left_s -= TICK_S
        for seat in seating.present().values():
            self._listen(seat)
        if self._rematch_at_s is not None and self.age_s >= self._rematch_at_s and seating.present():
            return Ending.DONE
        empty = not seating.present() and self.age_s >= EMPTY_ROOM_S
        return Ending.DESERTED if empty or self._left_s <= 0 else None

    def draw(self) -> None:
        stage = self.context.stage
        stage.draw_backdrop(0.4)
        room = signs.page(stage)
        if self.download.open:
            self.download.draw(room)
            return
        logo, corner = self.context.choices.logo, 150.0
        if logo is not None and room.tall:
            strip, room = cut_top(room, 120, gap=0)
            draw_logo(stage, strip.scaled(0.9), logo)
        elif logo is not None:
            corner = max(corner, 20 + draw_logo(stage, cut_left(cut_top(room, 108)[0], 320)[0], logo, -1))
        heading, room = cut_top(room, 190 if room.tall else 140, gap=10)
        offer, room = cut_bottom(room, 220 if room.tall else 150, gap=14)
        draw_countdown(stage, cut_right(heading, 130)[0], self._left_s, self._whole_s)
        self._draw_verdict(heading._replace(width=heading.width - 2 * corner))
        draw_podium(self.context, room, self.age_s)
        prompts = self.context.prompts
        players = prompts.of_players() if self.age_s >= CHOMP_FROM_S else []
        newcomers = [prompt for prompt in prompts.news(self.age_s) if prompt.seat is None]
        if not hints.draw_prompts(stage, players + newcomers, offer):
            self._draw_offer(offer)
        self._confetti.draw(stage)

    def _listen(self, seat: Seat) -> None:
        chomped = seat.controls.joining if seat.by_face else seat.pressed_a
        if seat.pressed_start:
            self._ask_for_rematch(START_FROM_S)
        elif chomped and self.age_s >= CHOMP_FROM_S:
            self._ask_for_rematch(CHOMP_FROM_S)

    def _ask_for_rematch(self, from_s: float) -> None:
        self._rematch_at_s = min(from_s, self._rematch_at_s or from_s)

    def _reveal_once(self) -> None:
        if self._revealed or self.age_s < REVEALED_S:
            return
        self._revealed = True
        context = self.context
        if any(each and 1 in each.placing for each in (*self._standings, context.visit.team)):
            context.sound(Effect.HIGH_SCORE)
        if any(each.person for each in winners(context)):
            self._confetti.shower(context.stage)

    def _draw_verdict(self, area: Area) -> None:
        stage, best = self.context.stage, winners(self.context)
        if best and self.context.visit.team:
            stage.say("results.team_wins", area, 104, GOLD)
        elif len(best) != 1:
            stage.say("results.draw" if best else "results.so_close", area, 104, GOLD)
        else:
            seat = best[0].seat
            stage.say("results.wins", area, 104, SEAT_TEXT_COLOURS[seat], name=Phrase(f"seat.{seat}"))

    def _draw_offer(self, area: Area) -> None:
        stage, seating = self.context.stage, self.context.seating
        by_face = any(seat.by_face for seat in seating.seats.values())
        again, aside = area.rows(3, 2)
        if not by_face or self.age_s >= CHOMP_FROM_S:
            way, level = "face" if by_face else "hands", self.context.next_level()
            offer = "level" if self.context.visit.won and level > 1 else "again"
            stage.say(f"results.{offer}_{way}", again, 70, level=level)
        if self.download.on_offer:
            stage.write(stage.words_in_turn("results.ask_gif"), aside, 46, SKY)
        elif seating.waiting:
            stage.write(stage.words_in_turn("results.waiting", count=seating.waiting), aside, 40, MIST)
