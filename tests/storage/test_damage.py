"""However `scores.db` is cut or garbled, there is no traceback, and nothing goes without a word."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cabinet.admin.doctor.system import check_storage
from cabinet.core.files import write_atomically
from cabinet.core.paths import find_home
from cabinet.play.controls import InputKind
from cabinet.storage import database, queries
from cabinet.storage.scores import ANIMALS, COLOURS, Board, Name
from cabinet.storage.store import Store
from tests.operating import cabinet, eventually

CHOMP = Board("chomp", faces=True, rules="1")
MAZE = Board("maze", faces=False, rules="1", timed=True)
WALRUS = Name(3, 7)
BEST = list(range(12, 2, -1))


def points(store):
    return [score.points for score in store.best(CHOMP, today=False)]


def contents(path):
    with database.reading(path) as db:
        return queries.best(db, places=None), queries.counts(db)


@pytest.fixture
def path():
    path = find_home().database
    with closing(Store(path)) as store:
        for score in range(1, 13):
            store.add_score(CHOMP, score, Name(score % COLOURS, score))
        store.add_score(MAZE, 31500, WALRUS)
        store.record_buttons({"panel1.a": 300}, [])
        store.record_round("chomp", [InputKind.FACE, InputKind.PHONE], 30)
        assert store.flush(60)
    return path


def swap(path, old, new):
    assert old in path.read_bytes()
    write_atomically(path, path.read_bytes().replace(old, new, 1))


def another_programs(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE scores (x)")


LOSSES = {
    "emptied": lambda path: path.write_bytes(b""),
    "one byte": lambda path: path.write_bytes(b"S"),
    "deleted": Path.unlink,
    "replaced": another_programs,
    "schema": lambda path: swap(path, b"colour INTEGER", b"colour INTEGEP"),
    "column": lambda path: swap(path, b"count INTEGER", b"coult INTEGER"),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_running_cabinet_keeps_the_scores_on_show_and_says_so(path, loss):
    with closing(Store(path)) as store:
        store.flush(60)
        LOSSES[loss](path)
        assert store.flush(60)
        assert (points(store), "scores.damaged-1.db" in store.fault) == (BEST, True)
    with closing(Store(path)) as store:
        store.flush(60)
        assert (points(store), store.fault) == (BEST, None)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_loss_while_it_was_stopped_is_told_and_saving_goes_on(path, loss, capsys, tmp_path):
    LOSSES[loss](path)
    for command in ["scores"], ["stats"], ["scores", "backup", tmp_path / "copy.db"]:
        assert str(path) in cabinet(capsys, *command).err
    assert not (tmp_path / "copy.db").exists()
    assert str(path) in check_storage(find_home()).text
    with closing(Store(path)) as store:
        store.add_score(CHOMP, 99, WALRUS)
        assert store.flush(60)
        assert "scores.damaged-1.db" in store.fault
    assert contents(path)[0][CHOMP][0].points == 99


def test_one_flipped_bit_costs_none_of_what_can_still_be_read(path):
    scores, counts = contents(path)
    LOSSES["schema"](path)
    Store(path).close()
    assert contents(path) == (scores, counts)


def test_a_large_file_is_verified_in_a_lull(path, monkeypatch):
    monkeypatch.setattr(database, "QUICK_TO_VERIFY", 0)
    swap(path, b"panel1.a", b"panel1.c")
    with closing(Store(path)) as store:
        assert "damaged" in eventually(lambda: store.fault)


def test_the_first_releases_file_gains_its_second_copies_and_keeps_its_version(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("scores-v1.db"), tmp_path))
    with closing(Store(path)) as store:
        store.record_buttons({"panel1.start": 1}, [])
    with database.connect(path) as db:
        assert database.version_of(db, path) == 1
    swap(path, b"panel1.start", b"panel1.stare")
    with pytest.raises(database.DamagedError), database.connect(path) as db:
        database.verify(db, path)


def test_no_damage_ends_in_a_traceback_or_a_silent_loss(path, capsys):
    whole, (scores, counts) = path.read_bytes(), contents(path)
    questions = ["scores", "--csv"], ["stats", "--json"]
    answers = [cabinet(capsys, *question).out for question in questions]
    in_use = [at for at, byte in enumerate(whole) if byte or at < 100]
    flips = st.lists(st.tuples(st.sampled_from(in_use), st.integers(1, 255)), max_size=3)

    @settings(max_examples=60)
    @given(flips, st.none() | st.integers(0, len(whole)), st.booleans())
    @example([(18, 2)], None, False)
    @example([(63, 1)], None, True)
    def holds(flips, length, running):
        for file in path.parent.glob("*.db*"):
            file.unlink()
        path.write_bytes(whole)
        garbled = bytearray(whole)
        for at, bits in flips:
            garbled[at] ^= bits
        damaged = bytes(garbled[:length])
        if not running:
            path.write_bytes(damaged)
            for question, answer in zip(questions, answers, strict=True):
                ran = cabinet(capsys, *question)
                assert ran.out == answer if ran.code == 0 else str(path) in ran.err
        with closing(Store(path)) as store:
            store.flush(60)
            if running:
                write_atomically(path, damaged)
            store.add_score(CHOMP, 99, WALRUS)
            saved, fault, shown = store.flush(60), store.fault, store.best(CHOMP, today=False)
        assert all(it.name.colour in range(COLOURS) and it.name.animal in range(ANIMALS) for it in shown)
        if running:
            assert [it.points for it in shown] == [99, *BEST[:9]]
        if not saved:
            # A garbled version cannot be told from a newer release's.
            assert ("newer Facecade" in fault, path.read_bytes()) == (True, damaged)
        elif fault:
            assert path.with_name("scores.damaged-1.db").read_bytes() == damaged
            assert "total" in json.loads(cabinet(capsys, "stats", "--json").out)
        else:
            now, counted = contents(path)
            assert (now[CHOMP][1:], now[MAZE], counted) == (scores[CHOMP], scores[MAZE], counts)

    holds()
