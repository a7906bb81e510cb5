"""A win leads to the next level, whose scores are kept by day."""

import pytest

from cabinet.lab.gallery.rehearsal import START
from cabinet.play.game import Outcome, Players
from cabinet.storage import database, queries
from cabinet.storage.scores import Board, Name, Placing
from cabinet.storage.store import Store
from cabinet.visit.cards import score_lists
from tests.visit.tiny_game import install, offer
from tests.visit.visitors import SECOND_STICK, STICK, said

DAY_S = 86_400


@pytest.fixture
def play(rehearse, monkeypatch):
    play = rehearse(size=(320, 180), play__lobby_s=3, privacy__gifs=False)
    declared = {"outcome": Outcome.TIMED, "players": Players(bots=False), "highest_level": lambda _: 3}
    install(play, monkeypatch, "tiny", length_s=0.2, **declared)
    offer(play, "tiny")
    play.flow.end_visit()
    return play


def next_round(play, who):
    play.hold(who, START)
    play.until(lambda: play.scene == "round")
    setup = play.flow.scene.match.setup
    play.until(lambda: play.scene == "results")
    play.wait(1.1)
    return setup


def test_wins_lead_up_to_the_highest_level_and_the_next_visitor_begins_again(play):
    play.join(STICK)
    setups = [next_round(play, STICK)]
    assert "Press Start for level 2" in said(play)
    setups += [next_round(play, STICK) for _ in range(3)]
    assert [setup.level for setup in setups] == [1, 2, 3, 3]
    assert {setup.level_seed for setup in setups} == {int(play.context.store.today().replace("-", ""))}
    (listed,) = score_lists(play.context, "tiny")
    assert (len(listed.scores), listed.furthest.board.level) == (1, 3)

    play.context.visit.forget_all_but([])
    play.join(SECOND_STICK)
    assert play.context.next_level() == 1


def test_a_highest_level_that_is_lowered_holds_for_the_rematch_and_the_score_card(play, monkeypatch):
    play.join(STICK)
    for _ in range(2):
        next_round(play, STICK)

    monkeypatch.setattr(play.context.game, "highest_level", lambda _: 1)

    assert play.context.next_level() == 1
    assert [listed.furthest.board.level for listed in score_lists(play.context, "tiny")] == [1]


def test_times_on_a_later_level_compete_only_on_their_own_day(tmp_path):
    now = [100 * DAY_S]
    first = Board("maze", True, "1-0", timed=True)
    second, path = first.at_level(2), tmp_path / "scores.db"
    store = Store(path, lambda: now[0])
    yesterday = store.today()
    assert store.add_score(second, 9000, Name(0, 0)) == Placing(today=1)
    now[0] += DAY_S
    assert store.highest_level(first, today=True) == first
    assert store.highest_level(first, today=False) == second
    assert store.add_score(second, 20_000, Name(0, 1)) == Placing(today=1)
    store.flush()
    store.close()
    with database.reading(path) as db:
        assert [it.points for it in queries.best(db)[second]] == [20_000]
        assert [it.points for it in queries.best(db, yesterday)[second]] == [9000]
        assert [it.points for it in queries.best(db, places=None)[second]] == [9000, 20_000]
