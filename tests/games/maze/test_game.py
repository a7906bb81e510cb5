import pytest

from cabinet.games.maze.game import GAME
from cabinet.games.maze.rules.round import Event
from cabinet.games.maze.settings import MazeSettings
from cabinet.play.controls import InputKind
from cabinet.play.rounds import Setup
from cabinet.play.words import Words
from cabinet.storage.scores import rules_key
from tests.games.cues import cues_of
from tests.games.maze.playing import FORWARD, in_play, run
from tests.pictures import LANGUAGES


def test_every_event_has_a_sound_of_its_own_and_only_results_end_the_music():
    cues = list(cues_of(GAME, in_play(), list(Event)))
    assert len({cue.effect for cue in cues}) == len(Event)
    assert {cue.effect for cue in cues if cue.ends_music} == {"maze.win", "maze.lose"}


@pytest.mark.parametrize(("mouse", "pan"), [((6, 3), 1), ((6, 7), -1)])
def test_the_warning_comes_from_the_cats_side(mouse, pan):
    round_ = in_play(mouse=mouse)
    (cue,) = cues_of(GAME, round_, run(round_, 0.1))
    assert (cue.effect, cue.pan) == ("maze.warning", pytest.approx(pan))


@pytest.mark.parametrize("kind", [kind for kind in InputKind if kind is not InputKind.BOT])
def test_every_input_has_a_tutorial_in_every_language(kind):
    short, long = GAME.lessons(kind), GAME.practice(kind)
    assert 0 < len(short) == len(long) <= 4
    assert short != long
    for lesson in short:
        assert len({Words(language)(lesson.words) for language in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize(("difficulty", "clock"), [("standard", 45), ("gentle", 60)])
def test_the_setting_chooses_the_tuning(difficulty, clock):
    assert GAME.new_round(MazeSettings(difficulty=difficulty), Setup(0)).clock == clock


def test_the_summary_says_whether_and_when():
    round_ = in_play(mouse=(12, 9))
    run(round_, 1, FORWARD)
    assert GAME.summary(round_) == {"won": True, "seconds": 0.133}


def test_another_portrait_keeps_the_best_times_and_another_difficulty_does_not():
    usual = rules_key(1, MazeSettings())
    assert rules_key(1, MazeSettings(portrait="director.jpg")) == usual
    assert rules_key(1, MazeSettings(difficulty="gentle")) != usual
