"""A round with people in it."""

from dataclasses import dataclass
from random import Random
from typing import Protocol

from cabinet.play.command import SEATS, TICK_S
from cabinet.play.cues import Ambience, Effect
from cabinet.play.game import Outcome
from cabinet.play.rounds import Phase, Setup
from cabinet.storage.scores import Board, Placing
from cabinet.visit import hints
from cabinet.visit.context import HasFaces, HasStore
from cabinet.visit.gifs.messages import Branding
from cabinet.visit.match import Match
from cabinet.visit.scene import Ending, Scene, Step
from cabinet.visit.seating import UNATTENDED_S, Seat
from cabinet.visit.visit import Standing

_LEARNT_AFTER_S = 10.0
_BRIEFING_S = 5.0
_RIGHT_EDGE = 1.0


class _Needs(HasFaces, HasStore, Protocol):
    random: Random


@dataclass(slots=True)
class _Turn:
    """One person's time in a seat."""

    person: Seat
    joined_s: float | None = None
    """When they sat down, if they came late."""
    told_until_s: float = 0.0
    """Until then a hint tells them how to play."""
    earned: int = 0
    """What they scored, as against a bot or whoever sat there before."""
    helped: bool = False
    """A bot or a second person has played in the seat."""


class RoundScene(Scene[_Needs]):
    name = "round"
    successor = Step.RESULTS
    game_controls = live = True
    waits_for_phones = False
    """It gives a last call of its own."""

    def __init__(self, context: _Needs) -> None:
        super().__init__(context)
        choices, visit, present = context.choices, context.visit, context.next_players()
        seats = context.game.players.seats(list(present))
        self._across = dict.fromkeys(seats, _RIGHT_EDGE)
        """For each seat in play, where its face stood when somebody last sat down."""
        self._locate(present)
        seats = tuple(sorted(seats, key=self._across.__getitem__))
        visit.lead = min(present, key=lambda number: (number - visit.lead - 1) % SEATS)
        self._day, level = context.store.today(), context.next_level()
        setup = Setup(
            context.random.getrandbits(32),
            context.stage.canvas.pixels,
            seats,
            visit.lead,
            choices.play.pace,
            level,
            int(self._day.replace("-", "")),
        )
        self.match: Match = Match(context.game, choices.games[visit.game], setup, choices.play.bots)
        self._boards = {faces: choices.board(visit.game, faces).at_level(level) for faces in (True, False)}
        # The tutorial taught the main part, so those with another are told of it now.
        self._turns = {
            number: _Turn(seat, told_until_s=_BRIEFING_S if self.has_side_part(number) else 0.0)
            for number, seat in present.items()
        }
        """The last in each seat that has had a person."""
        self._unattended_s = 0.0
        self._judged = False
        context.gifs.begin_round()

    @property
    def ambience(self) -> Ambience:
        game, round_ = self.match.game, self.match.round
        return Ambience(None if self._judged else game.name, frozenset(game.loops(round_)))

    @property
    def filmed(self) -> tuple[int | None, ...]:
        """By seat, the face that is to get a GIF."""
        seats = self.context.seating.seats if self.context.choices.privacy.gifs else {}
        faces = {number: seat.face_id for number, seat in seats.items() if seat.by_face}
        return tuple(map(faces.get, range(SEATS)))

    def has_side_part(self, seat: int) -> bool:
        return self.match.game.players.lead and seat != self.match.setup.lead

    def tick(self) -> Ending | None:
        context, round_ = self.context, self.match.round
        present, playing = self.match.playing(context.seating.present()), round_.phase is Phase.PLAY
        spots = self._welcome(present)
        context.stage.portrait = context.portrait_of(self._turns[self.match.setup.lead].person)
        before = self.match.scores
        context.cues += self.match.tick(present, context.stage, spots)
        for number, turn in self._turns.items():
            if number in present:
                turn.earned += self.match.scores[number] - before[number]
            elif playing:
                turn.helped = True
        if playing:
            context.seating.count_idleness(self.match.seats)
            self._film(present)
        if round_.phase in (Phase.ENDING, Phase.OVER):
            self._judge_once()
            return Ending.DONE if round_.phase is Phase.OVER else None
        attended = bool(context.seating.present())
        if not attended and not self._unattended_s:
            context.sound(Effect.NAG)
        self._unattended_s = 0.0 if attended else self._unattended_s + TICK_S
        return Ending.DESERTED if self._unattended_s >= UNATTENDED_S else None

    def draw(self) -> None:
        context, stage = self.context, self.context.stage
        stage.hint_place = None
        self.match.draw(stage)
        if self._judged:
            return
        if self._unattended_s:
            hints.draw_last_call(stage, UNATTENDED_S - self._unattended_s, UNATTENDED_S)
        else:
            turns = self._turns.items()
            welcomes = {seat: self._how(seat) for seat, turn in turns if self.age_s < turn.told_until_s}
            welcomes |= dict.fromkeys(context.seating.seats.keys() - self.match.seats, "round.next")
            hints.draw_hints(context, welcomes, context.prompts.news(self.age_s))

    def _pad_message(self, seat: int) -> str:
        if seat not in self.match.seats:
            return "round.next"
        return f"{self.match.game.name}.how.others" if self.has_side_part(seat) else "phone.playing"

    def _how(self, number: int) -> str:
        by_face = self._turns[number].person.by_face
        part = "others" if self.has_side_part(number) else "face" if by_face else "hands"
        return f"{self.context.visit.game}.how.{part}"

    def _locate(self, present: dict[int, Seat]) -> None:
        faces = {number: self.context.camera.face(seat.face_id) for number, seat in present.items()}
        self._across |= {number: face.centre[0] for number, face in faces.items() if face}

    def _welcome(self, present: dict[int, Seat]) -> dict[int, int]:
        """The spot of each who has just sat down."""
        spots = {}
        for number, seat in present.items():
            if number not in self._turns or self._turns[number].person is not seat:
                self._turns[number] = _Turn(seat, self.age_s, self.age_s + hints.WELCOME_S, helped=True)
                self.context.gifs.drop(number)
                self._across[number] = _RIGHT_EDGE
                self._locate({other: present[other] for other in present.keys() & self._across.keys()})
                spots[number] = sum(across <= self._across[number] for across in self._across.values()) - 1
        return spots

    def _film(self, present: dict[int, Seat]) -> None:
        context = self.context
        if context.choices.privacy.gifs:
            faces = {
                number: face for number, seat in present.items() if (face := context.consenting_face(seat))
            }
            context.gifs.watch(context.stage.time_s, context.camera.picture, faces)

    def _judge_once(self) -> None:
        if self._judged:
            return
        self._judged = True
        context, visit, game = self.context, self.context.visit, self.match.game
        visit.rounds += 1
        visit.won = self.match.round.won
        people = [turn.person for turn in self._turns.values()]
        visit.reach(self.match.setup.level + visit.won, people)
        ranking = list(self.match.round.ranking())
        if game.outcome is not Outcome.TIMED and (latecomers := sorted(self.match.seats - {*ranking})):
            ranking = sorted(ranking + latecomers, key=lambda number: -self.match.scores[number])
        visit.team = self._team_standing() if game.outcome is Outcome.TEAM else None
        visit.standings = tuple(map(self._standing, ranking))
        for turn in self._turns.values():
            turn.person.rounds += 1
            if turn.joined_s is None or self.age_s - turn.joined_s >= _LEARNT_AFTER_S:
                visit.learn(turn.person)
        context.store.record_round(game.name, [person.controller.kind for person in people], self.age_s)
        words = context.stage.words
        captions = {
            each.seat: game.write_score(words, (visit.team or each).score) or words(f"{game.name}.title")
            for each in visit.standings
            if each.person and context.choices.privacy.gifs
        }
        context.gifs.finish(captions, Branding(context.choices.look.title, context.choices.logo))

    def _team_standing(self) -> Standing:
        """One score goes on the board, under the name of whoever did most for it."""
        turns = self._turns
        best = max(turns, key=lambda number: turns[number].earned)
        person, earned = turns[best].person, sum(turn.earned for turn in turns.values())
        board = self._boards[all(turn.person.by_face for turn in turns.values())]
        return Standing(best, sum(self.match.scores), person, self._add_score(board, earned, person), earned)

    def _standing(self, number: int) -> Standing:
        score, turn = self.match.round.scores[number], self._turns.get(number)
        if turn is None or self.context.visit.team:
            return Standing(number, score, turn.person if turn else None)
        person, board = turn.person, self._boards[turn.person.by_face]
        # A time cannot be shared out, so one that a bot had a hand in does not count.
        earned = 0 if board.timed and turn.helped else turn.earned
        return Standing(number, score, person, self._add_score(board, earned, person), earned)

    def _add_score(self, board: Board, points: int, person: Seat) -> Placing:
        """A daily level that is finished after midnight was still yesterday's."""
        return self.context.store.add_score(board, points, person.name, self._day if board.daily else None)
