"""Chomp, as the cabinet sees it."""

from cabinet.games.chomp.lessons import practice_lessons, short_lessons
from cabinet.games.chomp.rules.bot import ChompBot
from cabinet.games.chomp.rules.events import Chomped, Event, ItemEaten, PlayerEaten, TimeUp
from cabinet.games.chomp.rules.items import Kind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.games.chomp.view.emblem import draw_emblem
from cabinet.games.chomp.view.screen import ChompView
from cabinet.kit import ZERO, Bot, Command, Cue, Effect, Game, InputKind, Pilot, Setup, Strength
from cabinet.kit.draw import Stage

_ITEM_SOUNDS = {Kind.PELLET: "chomp.pellet", Kind.FRUIT: "chomp.fruit", Kind.POWER: "chomp.power"}


class Chomp(Game[ChompSettings, ChompRound]):
    name = "chomp"
    settings_type = ChompSettings
    lessons = staticmethod(short_lessons)
    practice = staticmethod(practice_lessons)
    draw_emblem = staticmethod(draw_emblem)

    def new_round(self, settings: ChompSettings, setup: Setup) -> ChompRound:
        return ChompRound(settings, setup)

    def bot(self, round_: ChompRound, seat: int, strength: Strength, seed: int) -> Bot:
        return ChompBot(round_, seat, strength, seed)

    def pilot(self, round_: ChompRound, seat: int, kind: InputKind) -> Pilot:
        return lambda controls: Command(controls.steer.value if controls.steer else ZERO, controls.a)

    def view(self, settings: ChompSettings, stage: Stage) -> ChompView:
        return ChompView()

    def cue(self, round_: ChompRound, event: Event) -> Cue | None:
        def at(x: float, effect: str) -> Cue:
            return Cue(effect, pan=2 * x / round_.field.width - 1)

        match event:
            case Chomped(seat):
                return at(round_.players[seat].x, Effect.CHOMP)
            case ItemEaten(item=item):
                return at(item.x, _ITEM_SOUNDS[item.kind])
            case PlayerEaten(prey=prey):
                return at(round_.players[prey].x, "chomp.eaten")
            case TimeUp():
                return Cue("chomp.time_up")
        return super().cue(round_, event)

    def loops(self, round_: ChompRound) -> set[str]:
        return {"chomp.dash" for player in round_.players.values() if player.dashing}


GAME = Chomp()
