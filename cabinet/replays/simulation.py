"""Rounds of full-strength bots, with no screen."""

from collections.abc import Iterator
from random import Random

from cabinet.core.section import Section
from cabinet.play.command import IDLE, SEATS
from cabinet.play.game import AnyGame
from cabinet.play.rounds import Phase, Round, Setup, Strength


def bot_rounds(game: AnyGame, settings: Section, seed: int, level: int = 1) -> Iterator[tuple[Round, int]]:
    """Endless finished rounds, each with its length in ticks. Different seeds share no rounds or boards."""
    seeds = Random(f"rounds {seed}")
    seats = game.players.seats()
    while True:
        own = seeds.getrandbits(32)
        setup = Setup(own, seats=seats, level=level, level_seed=own)
        round_ = game.new_round(settings, setup)
        bots = [game.bot(round_, seat, Strength.HARD, setup.seed) for seat in seats]
        absent = [IDLE] * (SEATS - len(bots))
        ticks = 0
        while round_.phase is not Phase.OVER:
            round_.step([bot() for bot in bots] + absent)
            ticks += 1
        yield round_, ticks
