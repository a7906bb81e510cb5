"""A round for the checks, played by bots and by people who try everything at random."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from cabinet.play.command import IDLE, SEATS, TICKS_PER_S, ZERO, Command, Direction
from cabinet.play.controls import AT_REST, Controls, InputKind
from cabinet.play.game import AnyGame, Bot, Pilot
from cabinet.play.rounds import Phase, Round, Setup, Strength

LONGEST_ROUND_S = 300
_LEVELS_TRIED = 8
KINDS = [kind for kind in InputKind if kind is not InputKind.BOT]


class Trial:
    def __init__(
        self,
        game: AnyGame,
        people: int = 0,
        kind: InputKind = InputKind.BOT,
        screen: tuple[int, int] = (1920, 1080),
        strength: Strength = Strength.NORMAL,
    ) -> None:
        self.name = f"{people} playing by {kind}" if people else f"{strength} bots"
        self.name += f", at {screen[0]}x{screen[1]}"
        self.game, self.settings = game, game.settings_type()
        seed = Random(self.name).getrandbits(32)
        # People take any seats, not just the first.
        self.people = dict.fromkeys(Random(seed).sample(range(SEATS), people), kind)
        seats = game.players.seats(list(self.people))
        level = 1 + seed % min(_LEVELS_TRIED, game.highest_level(self.settings))
        self.setup = Setup(
            seed, screen, seats, next(iter(self.people), seats[0]), level=level, level_seed=seed
        )
        self.round: Round = game.new_round(self.settings, self.setup)
        self._players: dict[int, Bot] = {
            seat: partial(next, _person(game.pilot(self.round, seat, kind), kind, Random(seed + seat)))
            if seat in self.people
            else game.bot(self.round, seat, strength, seed)
            for seat in seats
        }

    def ticks(self, most_s: float = LONGEST_ROUND_S) -> Iterator[tuple[list[Command], list[Any]]]:
        """Each tick's commands and events."""
        while self.round.phase is not Phase.OVER and self.round.tick < most_s * TICKS_PER_S:
            commands = [self._players[seat]() if seat in self._players else IDLE for seat in range(SEATS)]
            yield commands, self.round.step(commands)


def _person(pilot: Pilot, kind: InputKind, random: Random) -> Iterator[Command]:
    while True:
        steer, pressed = random.choice([None, *Direction]), random.random() < 0.5
        other = (random.uniform(-1, 1), random.uniform(-1, 1))
        controls = AT_REST._replace(steer=steer, stick=steer.value if steer else ZERO, a=pressed)
        extras: dict[InputKind, Controls] = {
            InputKind.FACE: controls._replace(mouth=pressed * random.uniform(0.5, 1.3), lean=other),
            InputKind.PHONE: controls._replace(b=random.random() < 0.2, drag=other),
        }
        controls = extras.get(kind, controls._replace(b=random.random() < 0.2, orbit=other))
        # From mashing to holding.
        for _ in range(random.choice((3, 3, 10, 40))):
            yield pilot(controls)
