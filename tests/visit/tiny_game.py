"""A game in which each person scores a point a tick, with whatever declarations a test gives it."""

from dataclasses import replace

from cabinet.kit import Command, Game, Phase, Round, View
from cabinet.play.game import NoSettings
from cabinet.play.registry import installed_games


class TinyRound(Round):
    ending_s = 0.1

    def update(self, commands, events):
        if self.phase is Phase.PLAY:
            self.scores = [score + it.action for score, it in zip(self.scores, commands, strict=True)]
            if self.phase_s >= self.length_s:
                self.won = sum(self.scores) > 0
                self.end()


class TinyView(View):
    def draw(self, round_, stage):
        stage.draw_backdrop()


class Tiny(Game):
    length_s = 1.0

    def new_round(self, settings, setup):
        round_ = TinyRound(setup)
        round_.length_s = self.length_s
        return round_

    def bot(self, round_, seat, strength, seed):
        return Command

    def pilot(self, round_, seat, kind):
        return lambda controls: Command(action=True)

    def view(self, settings, stage):
        return TinyView()

    def draw_emblem(self, stage, area):
        installed_games()["maze"].draw_emblem(stage, area)


def offer(play, *names):
    """As a change of `play.games` does."""
    choices = play.context.choices
    play.context.choices = replace(
        choices,
        play=choices.play.model_copy(update={"games": names}),
        games=dict.fromkeys(names, NoSettings()) | choices.games,
    )


def install(play, monkeypatch, name, **declarations):
    game = Tiny()
    vars(game).update(declarations, name=name)
    monkeypatch.setitem(installed_games(), name, game)
    for key in ("title", "goal", "how.face", "how.hands"):
        monkeypatch.setitem(play.stage.words.phrases, f"{name}.{key}", f"{name} {key}")
