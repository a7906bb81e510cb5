"""Maze, as the cabinet sees it."""

import math

from cabinet.games.maze.lessons import practice_lessons, short_lessons
from cabinet.games.maze.rules.bots import CatBot, MouseBot
from cabinet.games.maze.rules.pilots import FaceCatPilot, FacePilot, HandPilot, hand_cat_pilot
from cabinet.games.maze.rules.round import Event, MazeRound
from cabinet.games.maze.settings import MazeSettings
from cabinet.games.maze.view.emblem import draw_emblem
from cabinet.games.maze.view.screen import MazeView
from cabinet.kit import (
    Bot,
    Cue,
    Game,
    InputKind,
    Outcome,
    Pad,
    Pilot,
    Players,
    Setup,
    Started,
    Strength,
)
from cabinet.kit.draw import Stage

_CUES: dict[object, Cue] = {
    Started(): Cue("maze.start"),
    Event.CATS_WOKE: Cue("maze.cats"),
    Event.STEPPED: Cue("maze.step"),
    Event.TICKED: Cue("maze.tick"),
    Event.WON: Cue("maze.win", ends_music=True),
    Event.LOST: Cue("maze.lose", ends_music=True),
}


class Maze(Game[MazeSettings, MazeRound]):
    name = "maze"
    players = Players(bots=False, lead=True)
    outcome = Outcome.TIMED
    consent_phrase = "consent.ask"
    longest_frame_s = 0.1
    settings_type = MazeSettings
    lessons = staticmethod(short_lessons)
    practice = staticmethod(practice_lessons)
    draw_emblem = staticmethod(draw_emblem)

    def new_round(self, settings: MazeSettings, setup: Setup) -> MazeRound:
        return MazeRound(settings.tuning(), setup)

    def highest_level(self, settings: MazeSettings) -> int:
        return settings.highest_level

    def bot(self, round_: MazeRound, seat: int, strength: Strength, seed: int) -> Bot:
        return MouseBot(round_, strength, seed) if seat == round_.mouse_seat else CatBot(round_, seat)

    def pilot(self, round_: MazeRound, seat: int, kind: InputKind) -> Pilot:
        if seat == round_.mouse_seat:
            return FacePilot(round_) if kind is InputKind.FACE else HandPilot(round_)
        return FaceCatPilot() if kind is InputKind.FACE else hand_cat_pilot

    def pad(self, lead: bool) -> Pad:
        return Pad.ORBIT if lead else Pad.STICK

    def cue(self, round_: MazeRound, event: object) -> Cue | None:
        if event is Event.WARNED:
            return Cue("maze.warning", pan=math.sin(round_.seen_at(round_.cats[round_.nearest_cat].place)))
        return _CUES.get(event) or super().cue(round_, event)

    def view(self, settings: MazeSettings, stage: Stage) -> MazeView:
        return MazeView(stage)

    def summary(self, round_: MazeRound) -> dict[str, object]:
        return {"won": round_.won, "seconds": round(round_.played_s, 3)}


GAME = Maze()
