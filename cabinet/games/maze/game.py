"""Maze, as the cabinet sees it."""

import math
from collections.abc import Iterator, Sequence

from cabinet.art.stage import Stage
from cabinet.games.maze.lessons import practice_lessons, short_lessons
from cabinet.games.maze.rules.bots import CatBot, MouseBot
from cabinet.games.maze.rules.pilots import FaceCatPilot, FacePilot, HandPilot, hand_cat_pilot
from cabinet.games.maze.rules.round import LONGEST_FRAME_S, Event, MazeRound, Outcome
from cabinet.games.maze.settings import MazeSettings
from cabinet.games.maze.view.emblem import draw_emblem
from cabinet.games.maze.view.screen import MazeView
from cabinet.play.controls import InputKind
from cabinet.play.cues import Cue, Effect, Loop
from cabinet.play.game import Bot, Game, Pilot, Traits
from cabinet.play.rounds import Setup, Strength

_CUES = {
    Event.COUNTED: Cue(Effect.COUNT),
    Event.STARTED: Cue(Effect.START),
    Event.CATS_WOKE: Cue(Effect.CATS),
    Event.STEPPED: Cue(Effect.STEP),
    Event.TICKED: Cue(Effect.TICK),
    Event.WON: Cue(Effect.WIN, ends_music=True),
    Event.LOST: Cue(Effect.LOSE, ends_music=True),
}


class Maze:
    traits = Traits(
        "maze",
        rules_version=1,
        timed=True,
        fills_seats=False,
        shows_portrait=True,
        analog=True,
        longest_frame_s=LONGEST_FRAME_S,
    )
    settings_type = MazeSettings
    lessons = staticmethod(short_lessons)
    practice = staticmethod(practice_lessons)
    draw_emblem = staticmethod(draw_emblem)

    def new_round(self, settings: MazeSettings, setup: Setup) -> MazeRound:
        return MazeRound(settings.tuning(), setup)

    def bot(self, round_: MazeRound, seat: int, strength: Strength, seed: int) -> Bot:
        return MouseBot(round_, strength, seed) if seat == round_.mouse_seat else CatBot(round_, seat)

    def pilot(self, round_: MazeRound, seat: int, kind: InputKind) -> Pilot:
        if seat == round_.mouse_seat:
            return FacePilot(round_) if kind is InputKind.FACE else HandPilot(round_)
        return FaceCatPilot() if kind is InputKind.FACE else hand_cat_pilot

    def cues(self, round_: MazeRound, events: Sequence[Event]) -> Iterator[Cue]:
        for event in events:
            if event is Event.WARNED:
                yield Cue(Effect.WARNING, pan=math.sin(round_.seen_at(round_.cats[round_.nearest_cat].place)))
            else:
                yield _CUES[event]

    def loops(self, round_: MazeRound) -> frozenset[Loop]:
        return frozenset()

    def view(self, settings: MazeSettings, stage: Stage) -> MazeView:
        return MazeView(stage)

    def summary(self, round_: MazeRound) -> dict[str, object]:
        return {"won": round_.outcome is Outcome.WON, "seconds": round(round_.played_s, 3)}


GAME: Game[MazeSettings, MazeRound, Event] = Maze()
