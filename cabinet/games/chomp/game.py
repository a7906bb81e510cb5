"""Chomp, as the cabinet sees it."""

from collections.abc import Iterator, Sequence

from cabinet.art.stage import Stage
from cabinet.games.chomp.lessons import practice_lessons, short_lessons
from cabinet.games.chomp.rules.bot import ChompBot
from cabinet.games.chomp.rules.events import Chomped, Counted, Event, ItemEaten, PlayerEaten, Started, TimeUp
from cabinet.games.chomp.rules.items import Kind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.games.chomp.view.emblem import draw_emblem
from cabinet.games.chomp.view.screen import ChompView
from cabinet.graphics.geometry import Area
from cabinet.play.command import ZERO, Command
from cabinet.play.controls import Controls, InputKind
from cabinet.play.cues import Cue, Effect, Loop
from cabinet.play.game import Bot, Game, Pilot, Traits
from cabinet.play.lessons import Lesson
from cabinet.play.rounds import Setup, Strength

_ITEM_SOUNDS = {Kind.PELLET: Effect.PELLET, Kind.FRUIT: Effect.FRUIT, Kind.POWER: Effect.POWER}


class Chomp:
    traits = Traits("chomp", rules_version=1)
    settings_type = ChompSettings

    def new_round(self, settings: ChompSettings, setup: Setup) -> ChompRound:
        return ChompRound(settings, setup)

    def bot(self, round_: ChompRound, seat: int, strength: Strength, seed: int) -> Bot:
        return ChompBot(round_, seat, strength, seed)

    def pilot(self, round_: ChompRound, seat: int, kind: InputKind) -> Pilot:
        return _command

    def lessons(self, kind: InputKind) -> Sequence[Lesson]:
        return short_lessons(kind)

    def practice(self, kind: InputKind) -> Sequence[Lesson]:
        return practice_lessons(kind)

    def cues(self, round_: ChompRound, events: Sequence[Event]) -> Iterator[Cue]:
        def at(x: float, effect: Effect) -> Cue:
            return Cue(effect, pan=2 * x / round_.field.width - 1)

        for event in events:
            match event:
                case Chomped(seat):
                    yield at(round_.players[seat].x, Effect.CHOMP)
                case ItemEaten(item=item):
                    yield at(item.x, _ITEM_SOUNDS[item.kind])
                case PlayerEaten(prey=prey):
                    yield at(round_.players[prey].x, Effect.EATEN)
                case Counted():
                    yield Cue(Effect.COUNT)
                case Started():
                    yield Cue(Effect.GO)
                case TimeUp():
                    yield Cue(Effect.TIME_UP)

    def loops(self, round_: ChompRound) -> frozenset[Loop]:
        return frozenset(Loop.DASH for player in round_.players.values() if player.dashing)

    def view(self, settings: ChompSettings, stage: Stage) -> ChompView:
        return ChompView()

    def draw_emblem(self, stage: Stage, area: Area) -> None:
        draw_emblem(stage, area)

    def summary(self, round_: ChompRound) -> dict[str, object]:
        return {"scores": list(round_.scores)}


def _command(controls: Controls) -> Command:
    return Command(controls.steer.value if controls.steer else ZERO, controls.a)


GAME: Game[ChompSettings, ChompRound, Event] = Chomp()
