"""The scenes follow what a game declares, and the lobby takes any number of games."""

import math

import pytest

from cabinet.core.errors import CabinetError
from cabinet.lab.gallery.rehearsal import START, towards
from cabinet.play.command import TICK_S, Direction
from cabinet.play.controls import Controls
from cabinet.play.failures import MOST_IN_A_ROW
from cabinet.play.game import Outcome, Pad, Players, Signal
from cabinet.play.lessons import Lesson
from cabinet.play.registry import registry
from cabinet.runtime import reports
from cabinet.visit.seating import IDLE_S
from cabinet.visit.tutorial import STILL_S
from tests.visit.tiny_game import install, offer
from tests.visit.visitors import ANNA, PHONE, SECOND_STICK, STICK, inputs, playing, press_start, said

ONE_LESSON = {"lessons": lambda kind: [Lesson("tiny.goal", chomps=3)]}


@pytest.fixture
def with_games(rehearse, monkeypatch):
    def make(*names, lobby_s=3, **declarations):
        play = rehearse(size=(320, 180), play__lobby_s=lobby_s, privacy__gifs=False)
        for name in names:
            install(play, monkeypatch, name, **declarations)
        offer(play, *names)
        play.flow.end_visit()
        return play

    return make


def come(play, *people, to):
    for who in people:
        play.join(who)
    play.until(lambda: play.scene == to)


def pad(play):
    return reports.pad_screen(play.flow).players[0]


@pytest.mark.parametrize("count", [1, 2, 3, 8])
@pytest.mark.parametrize("who", [ANNA, STICK, PHONE])
def test_the_lobby_wraps_both_ways_one_game_for_each_turn(with_games, count, who):
    names = [f"game{number}" for number in range(count)]
    play = with_games(*names, lobby_s=7)
    come(play, who, to="lobby")
    play.tick()
    for way, index in ((Direction.LEFT, -1), (Direction.RIGHT, 0), (Direction.RIGHT, 1)):
        play.hold(who, towards(way), 1.4)
        assert play.context.visit.game == names[index % count]
    words = said(play)
    assert {name for name in names if f"{name} title" in words} == set(names[:3])
    assert [name for name in names if f"{name} goal" in words] == [names[1 % count]]


def test_whoever_has_no_place_is_told_so_and_plays_the_next_round(with_games):
    play = with_games("tiny", players=Players(most=1), length_s=IDLE_S - 1, **ONE_LESSON)
    come(play, STICK, PHONE, to="tutorial")
    assert list(play.flow.scene.learners) == [0]
    assert pad(play).message == "You play next!"
    assert "You play next!" in said(play)

    play.until(lambda: playing(play))
    play.wait(15)
    assert play.flow.scene.match.seats == {0}
    assert (pad(play).message, pad(play).idle) == ("You play next!", False)
    assert "You play next!" in said(play)

    play.until(lambda: play.scene == "tutorial")
    assert list(play.flow.scene.learners) == [1]


def test_bots_make_up_the_fewest_and_no_lessons_mean_no_tutorial(with_games):
    play = with_games("tiny", players=Players(fewest=2, bots=False), pad=lambda lead: Pad.STICK)
    come(play, PHONE, to="lobby")
    play.until(lambda: play.scene != "lobby")

    assert (play.scene, inputs(play)) == ("round", ["phone", "bot"])
    assert reports.pad_screen(play.flow).analog
    assert pad(play).steers_only


def test_of_two_latecomers_at_once_one_gets_the_last_place_and_a_result(with_games):
    play = with_games("tiny", players=Players(most=2, bots=False))
    come(play, ANNA, to="round")
    play.controllers |= {STICK: START, SECOND_STICK: START}
    play.tick()
    play.rest()
    play.until(lambda: play.scene == "results")

    assert [standing.person.controller for standing in play.context.visit.standings] == [ANNA, STICK]


def test_a_teams_total_is_shown_once_and_goes_on_the_board_once(with_games):
    play = with_games("tiny", outcome=Outcome.TEAM, write_score=lambda words, score: f"{score} nuts")
    come(play, STICK, PHONE, to="results")
    play.wait(2)

    words, board = said(play), play.context.choices.board("tiny", faces=False)
    assert "You all win!" in words
    assert "Together: 120 nuts" in words
    assert words.count("nuts") == 1
    assert pad(play).score_text == "60 nuts"
    assert [score.points for score in play.context.store.best(board, today=True)] == [120]


@pytest.mark.parametrize(
    ("signals", "reach", "active"),
    [(Signal.LEAN, 0.6, True), (Signal.LEAN, 0.15, False), (Signal.TURN, 0.6, False)],
)
def test_only_a_deliberate_change_in_a_signal_that_is_read_is_activity(with_games, signals, reach, active):
    play = with_games("tiny", signals=signals, length_s=60, **ONE_LESSON)

    def lean_for(seconds):
        for _ in range(round(seconds / TICK_S)):
            play.controllers[ANNA] = Controls(lean=(reach * math.cos(play.ticks / 30), 0.0))
            play.tick()

    come(play, ANNA, to="tutorial")
    lean_for(STILL_S + 1)
    assert (play.scene == "tutorial") is active
    play.until(lambda: playing(play))
    lean_for(IDLE_S + 1)
    assert inputs(play)[0] == ("face" if active else "bot")


@pytest.mark.parametrize("scene", ["lobby", "round", "results"])
@pytest.mark.parametrize("how", ["taken out", "set aside"])
def test_a_game_that_goes_in_mid_visit_is_not_played_again(with_games, scene, how):
    play = with_games("tiny", "other")
    come(play, STICK, to=scene)
    if how == "taken out":
        offer(play, "other")
    else:
        for _ in range(MOST_IN_A_ROW):
            play.context.failures.failed(RuntimeError(), "tiny")
    said(play)
    if scene != "lobby":
        play.until(lambda: play.scene == "results")
        press_start(play)
    play.until(lambda: play.scene == "round")

    assert play.flow.scene.match.game.name == "other"


def test_with_no_usable_game_the_error_says_why(rehearse, monkeypatch):
    monkeypatch.setattr(registry(), "games", {})
    monkeypatch.setattr(registry(), "faults", {"tiny": "the game tiny is set aside"})

    with pytest.raises(CabinetError, match="no game to play; the game tiny is set aside"):
        rehearse()
