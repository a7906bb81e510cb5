import pytest

from cabinet.games.chomp.game import GAME
from cabinet.games.chomp.rules.items import Kind
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.play.command import Command, Direction
from cabinet.play.controls import Controls, InputKind
from cabinet.play.rounds import Setup
from tests.games.chomp.playing import bot_ticks, in_play, put, run
from tests.games.cues import cues_of


def test_a_tap_of_a_is_a_whole_chomp():
    round_ = in_play()
    pilot = GAME.pilot(round_, 0, InputKind.BUTTONS)
    run(round_, 1, pilot(Controls(steer=Direction.RIGHT, a=True)))
    assert GAME.loops(round_) == {"chomp.dash"}
    run(round_, 59, pilot(Controls()))
    assert round_.players[0].x == pytest.approx(1 + 2.5 + 2)
    assert GAME.loops(round_) == frozenset()


def test_sounds_come_from_where_things_happen():
    round_ = in_play()
    put(round_, Kind.PELLET, 1, 1)
    put(round_, Kind.FRUIT, 19, 1)
    left, right = cues_of(GAME, round_, run(round_, 1, Command()))
    assert (left.effect, right.effect) == ("chomp.pellet", "chomp.fruit")
    assert left.pan == pytest.approx(-right.pan)
    assert -1 < left.pan < -0.8


def test_a_round_makes_every_one_of_its_sounds():
    round_ = GAME.new_round(ChompSettings(round_seconds=12), Setup(1))
    heard = {
        cue.effect.removeprefix("chomp.")
        for events in bot_ticks(round_)
        for cue in cues_of(GAME, round_, events)
    }
    assert heard == {"count", "go", "chomp", "pellet", "fruit", "power", "eaten", "time_up"}


def test_practice_is_looking_then_chomping_then_moving_each_way():
    steps = GAME.practice(InputKind.FACE)
    assert [step.steer.name for step in steps] == ["LEFT", "UP", "RIGHT", "DOWN"] * 3
    assert [(step.hold_s, step.chomps, step.moves) for step in steps[::4]] == [
        (4, 0, False),
        (0, 5, False),
        (0, 5, True),
    ]
