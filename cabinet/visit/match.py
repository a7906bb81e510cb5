"""One round of any game, with a person or a bot in each seat."""

from collections.abc import Mapping
from typing import Any

from cabinet.art.stage import Stage
from cabinet.core.section import Section
from cabinet.play.command import IDLE, SEATS, Command
from cabinet.play.controls import InputKind
from cabinet.play.cues import Cue
from cabinet.play.game import AnyGame, Bot, Pilot, View
from cabinet.play.rounds import Round, Setup, Strength
from cabinet.replays.recording import Recording
from cabinet.visit.seating import Seat


class Match:
    def __init__(self, game: AnyGame, settings: Section, setup: Setup, bots: Strength) -> None:
        self.game = game
        self.setup = setup
        self.round: Round = game.new_round(settings, setup)
        self.recording = Recording(game, settings, setup)
        self.scores = tuple(self.round.scores)
        """As of the last whole tick."""
        self.seats = set(setup.seats)
        """Those in play, which a latecomer may add to."""
        self.commands = [IDLE] * SEATS
        """The last tick's."""
        self.pilots: dict[int, tuple[InputKind, Pilot]] = {}
        """By seat, with the kind of input that each was made for."""
        self._settings = settings
        self._strength = bots
        self._bots: dict[int, Bot] = {}
        self._view: tuple[Stage, View[Any]] | None = None

    def playing(self, people: Mapping[int, Seat]) -> dict[int, Seat]:
        """Those who are in the round, or for whom it has room."""
        latecomers = [number for number in people if number not in self.seats]
        admitted = {*self.seats, *latecomers[: self.game.players.most - len(self.seats)]}
        return {number: seat for number, seat in people.items() if number in admitted}

    def tick(self, people: Mapping[int, Seat], stage: Stage, spots: Mapping[int, int]) -> list[Cue]:
        """`spots` has those who sit down in this tick."""
        self.seats.update(people)
        self.commands = [self._command(number, people.get(number)) for number in range(SEATS)]
        for number in people:
            self.commands[number] = self.commands[number]._replace(person=True, spot=spots.get(number))
        # Before the step, so that a tick that crashes is in the recording.
        self.recording.add(self.commands)
        events = self.round.step(self.commands)
        self.scores = tuple(self.round.scores)
        self._view_on(stage).notice(self.round, events, stage)
        return [cue for event in events if (cue := self.game.cue(self.round, event))]

    def draw(self, stage: Stage) -> None:
        self._view_on(stage).draw(self.round, stage)

    def _command(self, number: int, person: Seat | None) -> Command:
        if person:
            self._bots.pop(number, None)
            kind = person.steers_by
            if number not in self.pilots or self.pilots[number][0] is not kind:
                self.pilots[number] = (kind, self.game.pilot(self.round, number, kind))
            return self.pilots[number][1](person.controls)
        if number not in self.seats:
            return IDLE
        if number not in self._bots:
            self.pilots.pop(number, None)
            seed = self.setup.seed * SEATS + number
            self._bots[number] = self.game.bot(self.round, number, self._strength, seed)
        return self._bots[number]()

    def _view_on(self, stage: Stage) -> View[Any]:
        # A screen that comes back has a new stage, and nothing made for the old one can be used.
        if self._view is None or self._view[0] is not stage:
            self._view = (stage, self.game.view(self._settings, stage))
        return self._view[1]
