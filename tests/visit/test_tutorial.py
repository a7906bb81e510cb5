import sqlite3
from contextlib import closing

import pytest

from cabinet.lab.gallery.rehearsal import CHOMP, towards
from cabinet.play.command import Direction
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind
from cabinet.play.cues import Effect
from cabinet.visit.tutorial import SHORT_S
from tests.visit.visitors import ANNA, BEN, STICK, do_as_told, press_start, said

PEOPLE = [Controller(kind, 0) for kind in InputKind if kind is not InputKind.BOT]


def begin(play, *people):
    for who in people:
        play.join(who)
    play.until(lambda: play.scene == "tutorial")
    play.wait(0.6)
    return play.flow.scene.learners


def tallies(play):
    assert play.context.store.flush()
    with closing(sqlite3.connect(play.context.store.status()["file"])) as db:
        return {
            row[1].removeprefix("tutorial_")
            for row in db.execute("SELECT * FROM usage")
            if "tutorial" in row[1]
        }


@pytest.mark.parametrize("game", ["chomp", "maze"])
@pytest.mark.parametrize("who", PEOPLE, ids=lambda who: who.kind)
def test_a_quick_learner_passes_every_lesson_within_20_s(rehearse, game, who):
    play = rehearse(play__games=[game])
    learner = begin(play, who)[0]

    assert play.until(lambda: play.scene == "round", lambda: do_as_told(play)) < 19
    assert learner.passed == len(learner.lessons) > 0
    assert tallies(play) == {"started", "finished"}


def test_practice_has_twelve_steps_and_a_broken_hold_starts_over(rehearse):
    play = rehearse(play__tutorial="practice")
    learner = begin(play, ANNA)[0]
    play.hold(ANNA, towards(Direction.LEFT), 3)
    assert (learner.passed, learner.share) == (0, 0)
    assert "Try again" in said(play)

    play.until(lambda: play.scene == "round", lambda: do_as_told(play))
    assert learner.passed == 12


def test_each_learner_goes_at_their_own_pace(play):
    learners = begin(play, ANNA, BEN)
    play.hold(ANNA, towards(Direction.LEFT), 1.2)

    assert [learner.passed for learner in learners.values()] == [1, 0]
    assert "Look up" in said(play)
    assert "Look left" in said(play)


def test_turning_too_far_nags_once_and_does_not_pass(play):
    learner = begin(play, ANNA)[0]
    play.hold(ANNA, Controls(Direction.LEFT, too_far=True), 2)

    assert learner.passed == 0
    assert "Not so far!" in said(play)
    assert [cue.effect for cue in play.heard].count(Effect.NAG) == 1


def test_tiny_chomps_nag_and_count_for_half(play):
    learner = begin(play, ANNA)[0]
    play.until(lambda: learner.lesson.chomps and not learner.praising, lambda: do_as_told(play))
    play.rest()

    play.hold(ANNA, Controls(a=True, mouth=0.3), 0.3)

    assert "Wider and slower!" in said(play)
    assert learner.share == 0.25


def test_a_face_skips_by_keeping_its_mouth_open(play):
    begin(play, ANNA)
    play.hold(ANNA, CHOMP, 2.7)

    assert play.scene == "round"
    assert tallies(play) == {"started", "skipped"}


def test_start_skips_ones_own_lessons_first_and_then_everybodys(play):
    begin(play, ANNA, STICK)
    press_start(play)
    assert play.scene == "tutorial"

    press_start(play)
    assert play.scene == "round"


def test_someone_who_never_gets_it_plays_all_the_same(play):
    begin(play, ANNA)

    def fidget():
        play.controllers[ANNA] = towards(Direction.DOWN) if play.ticks % 60 < 30 else AT_REST

    assert play.until(lambda: play.scene == "round", fidget) <= SHORT_S
    assert tallies(play) == {"started", "dropped"}
