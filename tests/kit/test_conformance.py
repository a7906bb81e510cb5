"""Every game that is found conforms, and each check can fail."""

import random

import pytest

from cabinet.kit import IDLE, Cue, Game, InputKind, Lesson, Phase, Players, Round, View
from cabinet.kit.conformance import checks
from cabinet.kit.draw import INK, WHITE, Area, box, faded
from cabinet.play.registry import registry


def test_every_game_loads():
    assert registry().faults == {}


@pytest.mark.parametrize("check", checks.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("name", registry().games)
def test_every_game_conforms(name, check):
    assert checks.faults_of(check, registry().games[name]) == []


class ShortRound(Round):
    ending_s = 0.1

    def update(self, commands, events):
        self.scores[0] += self.random.randrange(9)
        if self.phase is Phase.PLAY:
            self.end()


class Blank(View):
    def draw(self, round_, stage):
        stage.canvas.add(box(stage.canvas.screen, INK))


class Plain(Game):
    name, players = "plain", Players(most=2)

    def new_round(self, settings, setup):
        return ShortRound(setup)

    def bot(self, round_, seat, strength, seed):
        return lambda: IDLE

    def pilot(self, round_, seat, kind):
        return lambda controls: IDLE

    def view(self, settings, stage):
        return Blank()

    def draw_emblem(self, stage, area):
        pass


def unseeded(self, commands, events):
    self.scores[0] += random.randrange(9)


def meddling_for_two_phones(self, round_, seat, kind):
    def pilot(controls):
        if kind is InputKind.PHONE and seat != round_.setup.lead:
            round_.random.random()
        return IDLE

    return pilot


def too_long_in_german(self, round_, stage):
    stage.canvas.text("x" * (80 if stage.words.language == "de" else 3), *stage.canvas.safe[:2], 60)


def strobe(period):
    def draw(self, round_, stage):
        stage.canvas.add(box(Area(300, 300, 500, 500), INK if round_.tick % period else WHITE))

    return draw


def four_veils(self, round_, stage):
    stage.canvas.add(*[box(stage.canvas.screen, faded(WHITE, 0.1))] * 4)


@pytest.mark.parametrize(
    ("check", "part", "method", "flaw", "complaint"),
    [
        (checks.same_seed_same_round, ShortRound, "update", unseeded, "two rounds differ"),
        (checks.replays_match, Plain, "pilot", meddling_for_two_phones, "2 playing by phone"),
        (checks.bots_finish, ShortRound, "end", lambda _: None, "not over"),
        (checks.bots_finish, ShortRound, "end", lambda _: 1 / 0, "ZeroDivisionError"),
        (checks.sounds_exist, Plain, "cue", lambda *_: Cue("plain.ding"), "no sound 'plain.ding'"),
        (checks.text_fits, Blank, "draw", too_long_in_german, "outside the margin"),
        (checks.nothing_flashes, Blank, "draw", strobe(2), "flashes in a second"),
        (checks.nothing_flashes, Blank, "draw", strobe(3), "flashes in a second"),
        (checks.painting_is_in_budget, Blank, "draw", four_veils, "4.0 times"),
    ],
)
def test_a_flaw_fails_its_check(check, part, method, flaw, complaint, monkeypatch):
    monkeypatch.setattr(Plain, "package", "json")
    assert checks.faults_of(check, Plain()) == []
    monkeypatch.setattr(part, method, flaw)
    assert complaint in checks.faults_of(check, Plain())[0]


def test_missing_words_are_named(tmp_path, monkeypatch):
    (tmp_path / "words").mkdir()
    for code, text in {"en": 'a = "{n}"', "de": "", "es": 'a = "{m}"', "fr": 'a = "{n}\ue000"'}.items():
        (tmp_path / f"words/{code}.toml").write_text(text)
    monkeypatch.setattr(Plain, "folder", tmp_path)
    monkeypatch.setattr(Plain, "lessons", lambda *_: [Lesson("plain.jump")])

    faults = "\n".join(checks.faults_of(checks.words_are_complete, Plain()))

    assert all(
        it in faults for it in ("plain.jump", "de.toml needs a", "es.toml needs a", "fr.toml: the font")
    )
