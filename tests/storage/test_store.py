import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path

import pytest

from cabinet.core.files import signature
from cabinet.lab.soak.faults import full_disk
from cabinet.play.controls import InputKind
from cabinet.sound.settings import SoundSettings
from cabinet.storage import database, events, queries
from cabinet.storage.scores import Board, Name, Placing, rules_key
from cabinet.storage.store import Store
from cabinet.storage.usage import Count, Tally

CHOMP = Board("chomp", faces=True, rules="1")
MAZE = Board("maze", faces=False, rules="1", timed=True)
WALRUS = Name(3, 7)
SAMPLE = Path(__file__).with_name("scores-v1.db")


class Clock:
    moment = datetime(2026, 3, 1, 12)

    def __call__(self):
        return self.moment.timestamp()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scores.db"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start(path, clock):
    def start():
        store = stack.enter_context(closing(Store(path, clock)))
        store.flush(60)
        return store

    with ExitStack() as stack:
        yield start


def points(store, board=CHOMP, today=False):
    return [score.points for score in store.best(board, today)]


def test_boards_are_kept_apart_and_outlive_a_restart(start):
    store = start()
    assert [store.add_score(CHOMP, it, WALRUS).all_time for it in (5, 9, 5, 0)] == [1, 1, 3, None]
    assert [store.add_score(MAZE, it, WALRUS).today for it in (9000, 7000, 0)] == [1, 1, None]
    store.add_score(Board("chomp", False, "1"), 99, WALRUS)
    store.add_score(Board("chomp", True, "2"), 99, WALRUS)
    store.close()
    for it in store, start():
        assert (points(it), points(it, MAZE, today=True)) == ([9, 5, 5], [7000, 9000])
        assert it.best(CHOMP, today=True)[0].name == WALRUS


def test_a_full_board_takes_only_better_scores_and_today_starts_afresh(start, clock):
    store = start()
    for _ in range(10):
        store.add_score(CHOMP, 50, WALRUS)
    assert store.add_score(CHOMP, 50, WALRUS) == Placing(None, None)
    clock.moment = datetime(2026, 3, 2, 0, 1)
    assert store.add_score(CHOMP, 1, WALRUS) == Placing(today=1, all_time=None)
    assert points(store, today=True) == [1]


def test_a_jumping_clock_loses_nothing(start, clock, path):
    store = start()
    for score, year in enumerate([2026, 1970, 2106, 2026], 1):
        clock.moment = datetime(year, 3, 1)
        store.add_score(CHOMP, score, WALRUS)
        store.record_round("chomp", [InputKind.FACE], 30)
        assert store.flush(60)
    assert (points(store), points(store, today=True)) == ([4, 3, 2, 1], [4, 1])
    with database.reading(path) as db:
        assert queries.totals(db)[Tally.ROUNDS, "chomp", ""] == 4


def test_an_idle_cabinet_writes_nothing_even_with_a_chattering_switch(start, path):
    store = start()
    assert not path.exists()
    store.add_score(CHOMP, 5, WALRUS)
    store.flush(60)
    before = signature(path), signature(path.parent)
    for _ in range(5):
        store.record_round("chomp", [InputKind.BOT] * 4, 30)
        store.record_buttons({"panel1.b": 2}, ["panel1.a"])
        store.flush(60)
    assert (signature(path), signature(path.parent)) == before

    store.close()
    with database.reading(path) as db:
        assert queries.totals(db) == {("presses", "", "panel1.b"): 10, ("stuck", "", "panel1.a"): 1}


@contextmanager
def read_only_disk():
    """SQLite falls back to this mode there. Permissions would not stop root."""
    connect = sqlite3.connect
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda it, *a, **k: connect(it.replace("=rw", "=ro"), *a, **k))
        yield


@pytest.mark.parametrize("bad_disk", [full_disk, read_only_disk])
def test_play_goes_on_with_a_bad_disk_and_is_saved_once_it_is_mended(start, bad_disk):
    with closing(start()) as store:
        store.add_score(CHOMP, 5, WALRUS)
    with bad_disk():
        store = start()
        placing = store.add_score(CHOMP, 9, WALRUS)
        saved, fault, shown = store.flush(60), store.fault, points(store)
    assert (placing, saved, shown) == (Placing(1, 1), False, [9, 5])
    assert "not being saved" in fault

    assert store.flush(60)
    assert (store.fault, points(start())) == (None, [9, 5])


def test_a_locked_database_does_not_hold_up_a_frame(start, path):
    store = start()
    with database.opened(path) as db:
        db.execute("BEGIN EXCLUSIVE")
        store.add_score(CHOMP, 9, WALRUS)
        assert points(store) == [9]
        assert not store.flush(0.05)
    assert store.flush(60)


def test_a_damaged_database_is_set_aside_and_the_scores_on_show_are_kept(start, path):
    store = start()
    store.add_score(CHOMP, 5, WALRUS)
    store.flush(60)
    path.write_bytes(b"rubbish" * 1000)
    store.add_score(CHOMP, 9, WALRUS)
    assert store.flush(60)

    aside = path.with_name("scores.damaged-1.db")
    assert aside.read_bytes() == b"rubbish" * 1000
    assert str(aside) in store.fault
    assert points(start()) == [9, 5]
    aside.unlink()
    store.flush(60)
    assert store.fault is None


def test_a_newer_releases_database_is_left_alone(start, path):
    with database.opened(path) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    store = start()
    store.add_score(CHOMP, 9, WALRUS)
    assert not store.flush(60)
    assert "newer Facecade" in store.fault
    assert (points(store), path.read_bytes()) == ([9], before)


def test_the_first_releases_database_opens(start, path):
    shutil.copy(SAMPLE, path)
    store = start()
    assert (points(store, today=True), points(store, MAZE)) == ([42, 17], [31500])
    with database.reading(path) as db:
        assert queries.counts(db)[Count("2026-03-01", Tally.ROUNDS, "chomp", "face")] == 1


def test_a_migration_is_run_once_and_whole_or_not_at_all(start, path, monkeypatch):
    shutil.copy(SAMPLE, path)
    double, released = "UPDATE scores SET points = points * 2", database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", [*released, (double, "NONSENSE")])
    with closing(start()) as store:
        assert "syntax error" in store.fault
    monkeypatch.setattr(database, "MIGRATIONS", [*released, (double,)])
    assert points(start()) == points(start()) == [84, 34]


def test_a_new_setting_keeps_the_boards_and_a_changed_one_does_not():
    class NextRelease(SoundSettings):
        added: int = 1

    assert rules_key(1, SoundSettings(), 1.0) == rules_key(1, NextRelease(), 1.0)
    others = (2, SoundSettings(), 1.0), (1, SoundSettings(volume=1), 1.0), (1, SoundSettings(), 0.7)
    assert len({rules_key(1, SoundSettings(), 1.0), *(rules_key(*it) for it in others)}) == 4


@pytest.mark.parametrize("readable", [True, False])
def test_events_keep_their_own_scores_when_a_damaged_database_is_salvaged(start, path, readable):
    store = start()

    def score(*many):
        for each in many:
            store.add_score(CHOMP, each, WALRUS)
        assert store.flush(60)

    score(1, 2)
    events.start(path, "Gala")
    score(3)
    events.end(path)
    score(4)
    events.start(path, "Party")
    with database.opened(path) as db:
        queries.remove_score(db, 1)
    score(5)
    if readable:
        with database.opened(path) as db:
            db.execute("DROP INDEX best_of_a_day")
    else:
        path.write_bytes(b"rubbish" * 1000)
    score(6)

    assert "damaged" in store.fault
    assert store.event.name == "Party"
    with database.reading(path) as db:
        found = {it.name: [s.points for s in queries.best(db, event=it)[CHOMP]] for it in events.every(db)}
    assert found == ({"Gala": [3]} if readable else {}) | {"Party": [6, 5]}
