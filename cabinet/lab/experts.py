"""Pilots that ignore a person's controls and play as a full-strength bot does."""

from collections.abc import Mapping
from dataclasses import dataclass

from cabinet.play.command import SEATS, Command
from cabinet.play.controls import Controls
from cabinet.play.game import Bot
from cabinet.play.rounds import Strength
from cabinet.visit.match import Match
from cabinet.visit.seating import Seat


@dataclass(frozen=True, slots=True)
class _ExpertPilot:
    bot: Bot

    def __call__(self, controls: Controls) -> Command:
        return self.bot()


def seat_experts(match: Match, people: Mapping[int, Seat]) -> dict[int, Seat]:
    """They take the lead, or every part in a game with none. Returns those whom they play for."""
    helped = {
        number: seat
        for number, seat in match.playing(people).items()
        if number == match.setup.lead or not match.game.players.lead
    }
    for number, seat in helped.items():
        if number not in match.pilots or not isinstance(match.pilots[number][1], _ExpertPilot):
            bot = match.game.bot(match.round, number, Strength.HARD, match.setup.seed * SEATS + number)
            match.pilots[number] = (seat.steers_by, _ExpertPilot(bot))
    return helped
