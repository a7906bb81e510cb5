import csv
import json
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from cabinet.core.paths import find_home
from cabinet.lab.soak.faults import full_disk
from cabinet.play.controls import InputKind
from cabinet.play.words import Words
from cabinet.storage.scores import ANIMALS, COLOURS, Board, Name
from cabinet.storage.store import Store
from cabinet.storage.usage import Tally
from tests.operating import cabinet, eventually

CHOMP = Board("chomp", True, "1")


@pytest.fixture
def store():
    """A running cabinet's, with two scores."""
    with closing(Store(find_home().database)) as store:
        store.add_score(CHOMP, 5, Name(0, 0))
        store.add_score(CHOMP, 9, Name(COLOURS - 1, ANIMALS - 1))
        assert store.flush(60)
        yield store


def shown(store):
    return [score.points for score in store.best(CHOMP, today=False)]


def test_a_new_cabinet_has_empty_lists_and_gets_no_file(capsys):
    assert cabinet(capsys, "scores").out == "No scores yet.\n"
    assert json.loads(cabinet(capsys, "scores", "--json").out) == {"scores": []}
    assert json.loads(cabinet(capsys, "stats", "--json").out)["total"]["rounds"] == 0
    assert not find_home().database.exists()


def test_scores_are_listed_with_their_names(capsys, store):
    store.add_score(Board("maze", False, "1", timed=True), 31509, Name(0, 0))
    store.flush(60)
    best = json.loads(cabinet(capsys, "scores", "--today", "--json").out)["scores"][0]
    assert best == {
        "id": 2,
        "game": "chomp",
        "input": "faces",
        "rules": "1",
        "place": 1,
        "name": f"{Words()('name.colour.11')} {Words()('name.animal.23')}",
        "score": 9,
        "unit": "points",
        "day": date.today().isoformat(),
    }
    assert "31.50 s" in cabinet(capsys, "scores").out


def test_the_export_has_every_score_and_no_formula(capsys, store):
    for points in range(1, 13):
        store.add_score(Board('=HYPERLINK("x"),', True, "@1"), points, Name(0, 0))
    store.flush(60)
    rows = list(csv.DictReader(cabinet(capsys, "scores", "--csv").out.splitlines()))
    assert len(rows) == 14
    assert (rows[0]["game"], rows[0]["rules"], rows[0]["score"]) == ('\'=HYPERLINK("x"),', "'@1", "12")


def test_a_removed_score_leaves_the_running_cabinets_screen(capsys, store):
    assert "nothing was removed" in cabinet(capsys, "scores", "remove", 1, 77).err
    assert cabinet(capsys, "scores", "remove", 2).code == 0
    eventually(lambda: shown(store) == [5])


def test_backup_and_restore_work_beside_a_running_cabinet(capsys, store, tmp_path):
    copy = tmp_path / "what? #1.db"
    assert cabinet(capsys, "scores", "backup", copy).code == 0
    assert "already exists" in cabinet(capsys, "scores", "backup", copy).err
    store.add_score(CHOMP, 20, Name(0, 0))
    store.flush(60)

    replaced = cabinet(capsys, "scores", "restore", copy).out.split()[-1]
    eventually(lambda: shown(store) == [9, 5])
    cabinet(capsys, "scores", "restore", replaced)
    store.add_score(CHOMP, 1, Name(0, 0))
    assert store.flush(60)
    assert shown(store) == [20, 9, 5, 1]


def test_a_backup_can_replace_a_damaged_database(capsys, store, tmp_path):
    cabinet(capsys, "scores", "backup", tmp_path / "copy.db")
    store.close()
    find_home().database.write_text("rubbish" * 100)
    assert "is damaged" in cabinet(capsys, "scores").err
    assert "damaged-1" in cabinet(capsys, "scores", "restore", tmp_path / "copy.db").out
    assert len(json.loads(cabinet(capsys, "scores", "--json").out)["scores"]) == 2


def test_a_backup_is_restored_after_a_rollback_and_the_newer_file_is_kept(capsys, store, tmp_path):
    path = find_home().database
    cabinet(capsys, "scores", "backup", tmp_path / "before.db")
    with closing(sqlite3.connect(path)) as db:
        db.executescript("ALTER TABLE scores RENAME TO results; PRAGMA user_version = 2")
    newer = path.read_bytes()
    store.add_score(CHOMP, 7, Name(0, 0))
    assert not store.flush(60)
    for command in ["clear"], ["remove", 1]:
        assert "newer Facecade" in cabinet(capsys, "scores", *command).err

    ran = cabinet(capsys, "scores", "restore", tmp_path / "before.db")

    assert (ran.code, Path(ran.out.split()[-1]).read_bytes()) == (0, newer)
    assert store.flush(60)
    assert (shown(store), store.fault) == ([9, 7, 5], None)


def test_clearing_empties_a_running_cabinets_boards_leaves_the_counts_and_can_be_undone(capsys, store):
    store.record_round("chomp", [InputKind.FACE], 30)
    store.flush(60)

    kept = cabinet(capsys, "scores", "clear").out.split()[-1]

    eventually(lambda: shown(store) == [])
    assert store.fault is None
    assert json.loads(cabinet(capsys, "stats", "--json").out)["total"]["rounds"] == 1
    assert cabinet(capsys, "scores", "clear").out == "No scores to clear.\n"
    cabinet(capsys, "scores", "restore", kept)
    eventually(lambda: shown(store) == [9, 5])


def test_nothing_is_cleared_unless_the_copy_was_made(capsys, store):
    with full_disk():
        ran = cabinet(capsys, "scores", "clear")
    assert ran.code == 1
    assert len(json.loads(cabinet(capsys, "scores", "--json").out)["scores"]) == 2


def test_what_is_not_a_backup_is_not_restored(capsys, store, tmp_path):
    whole = find_home().database.read_bytes()
    for name, data in {"empty": b"", "text": b"id,game\n" * 50, "cut": whole[:10_000]}.items():
        (tmp_path / name).write_bytes(data)
    with closing(sqlite3.connect(tmp_path / "foreign")) as db:
        db.execute("CREATE TABLE scores (x)")
    for name in "empty", "text", "cut", "foreign", "absent":
        ran = cabinet(capsys, "scores", "restore", tmp_path / name)
        assert ran.code == 1
        assert str(tmp_path / name) in ran.err
    assert find_home().database.read_bytes() == whole


def test_stats_sum_by_day_game_and_input(capsys, store):
    crowd = [InputKind.FACE, InputKind.FACE, InputKind.PHONE, InputKind.BOT]
    store.record_buttons({"panel1.a": 900}, ["panel2.b"])
    store.record_visit("chomp", crowd)
    store.record_round("chomp", crowd, 30)
    store.record_round("maze", [InputKind.FACE], 90)
    store.count(Tally.TUTORIAL_STARTED, 3)
    store.count(Tally.TUTORIAL_DROPPED)
    store.flush(60)

    report = json.loads(cabinet(capsys, "stats", "--json").out)
    total = {"visits": 1, "rounds": 2, "players": 4, "seconds": 120}
    assert (report["total"], report["by_day"]) == (total, {date.today().isoformat(): total})
    assert report["by_game"]["maze"] == {"visits": 0, "rounds": 1, "players": 1, "seconds": 90}
    assert report["by_input"] == {
        "face": {"visits": 1, "rounds": 2, "players": 3},
        "phone": {"visits": 1, "rounds": 1, "players": 1},
    }
    assert report["tutorial"] == {"started": 3, "finished": 0, "skipped": 0, "dropped": 1}
    assert report["stuck"] == {"panel2.b": 1}
    assert "panel1.up" in report["dead"]

    assert "Seems dead" in cabinet(capsys, "stats").out
    assert f"{date.today()},rounds,maze,all,1" in cabinet(capsys, "stats", "--csv").out.splitlines()
    assert "Nobody has played since" in cabinet(capsys, "stats", "--since", "2999-01-01").out
