"""`cabinet report` and `cabinet event`, as an operator types them."""

import csv
import json
import os
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest

from cabinet.core.paths import find_home
from cabinet.play.controls import InputKind
from cabinet.settings import editing
from cabinet.storage import damage, database, queries
from cabinet.storage.scores import Board, Name, Placing
from cabinet.storage.store import Store
from cabinet.storage.usage import Count, Stay, Tally
from tests.operating import cabinet, eventually

CHOMP = Board("chomp", True, "1")
FIRST_RELEASE = Path(__file__).parents[1] / "storage" / "scores-v1.db"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.texts += [text.strip()] if text.strip() else []

    def row(self, name):
        start = len(self.texts) - self.texts[::-1].index(name)
        return self.texts[start : start + 8]


@pytest.fixture
def store():
    with closing(Store(find_home().database)) as opened:
        yield opened


def with_people(path, stopped, day="2026-06-02"):
    with database.opened(path) as db:
        counts = {Tally.PEOPLE_STOPPED: stopped, Tally.PEOPLE_SECONDS: 90 * stopped, Tally.OPEN_SECONDS: 400}
        counts[Tally.WORKED_SECONDS] = 300
        queries.add_counts(db, {Count(day, tally): count for tally, count in counts.items()})
    return path


def test_other_cabinets_are_compared_over_the_same_days_and_left_as_they_are(capsys, tmp_path):
    with_people(find_home().database, 10)
    north = with_people(with_people(tmp_path / "north.db", 30), 50, "2026-06-03")
    before = with_people(north, 999, "2026-06-04").read_bytes()
    output = tmp_path / "june.html"

    ran = cabinet(capsys, "report", "--until", "2026-06-03", "-o", output, north, FIRST_RELEASE)

    assert (ran.code, north.read_bytes()) == (0, before)
    assert Page(output).row("north") == ["40", "2", "80", "0", "0", "1 min 30 s", "0", "75%"]
    assert Page(output).row("scores-v1")[:6] == ["–"] * 6


def test_whole_backups_are_compared_by_name_also_where_there_is_no_cabinet(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editing.change(find_home(), {"cabinet.name": "Foyer"})
    for name in "may.zip", "june.zip":
        with_people(find_home().database, 10)
        assert cabinet(capsys, "backup", name).code == 0
    monkeypatch.setenv("CABINET_HOME", str(tmp_path / "laptop"))

    assert cabinet(capsys, "report", "may.zip", "june.zip").code == 0

    page = Page(tmp_path / "report.html")
    assert (page.row("Foyer (may.zip)")[2], page.row("Foyer (june.zip)")[2]) == ("10", "20")
    assert "10 people" in page.texts


@pytest.mark.parametrize("name", ["<img src=x onerror=f()>", "=1+1", "@A1\"><b a='", "{{ 7 * 7 }}&amp;"])
def test_markup_and_formulas_stay_text(capsys, tmp_path, store, name):
    editing.change(find_home(), {"look.title": name})
    cabinet(capsys, "event", "start", name + "e")
    store.record_stay(Stay(40, InputKind.FACE), 40)
    store.record_round(name + "g", [InputKind.FACE], 30)
    store.flush(60)
    backup, output = with_people(tmp_path / f"{name}f.db", 3), tmp_path / "report.html"

    cabinet(capsys, "report", "-o", output, backup)

    page = Page(output)
    assert {name, name + "e", name + "f", name + "g"} <= set(page.texts)
    assert not page.tags & {"img", "script", "link"}
    assert not page.attributes & {"src", "href", "onerror", "a"}
    quote = "'" if name[0] in "=@" else ""
    for command, ending in ("event", "e"), ("stats", "g"):
        cells = {
            cell for row in csv.reader(cabinet(capsys, command, "--csv").out.splitlines()) for cell in row
        }
        assert quote + name + ending in cells


def test_a_files_name_need_not_be_utf_8(capsys, tmp_path):
    backup = with_people(tmp_path / "a.db", 3).rename(tmp_path / os.fsdecode(b"caf\xe9.db"))
    assert cabinet(capsys, "report", "-o", tmp_path / "report.html", backup).code == 0
    assert "caf?" in Page(tmp_path / "report.html").texts


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", "--since", "2026-06-02", "--until", "2026-06-01"], "is after the last"),
        (["stats", "--since", "2026-06-02", "--until", "2026-06-01"], "is after the last"),
        (["report", "-o", "north.db"], "must end in .html"),
        (["report", "-o", "nowhere/report.html"], "no folder nowhere"),
        (["report", "south.db"], "no file south.db"),
        (["report", "north.db"], "north.db"),
        (["event", "end"], "no event is running"),
        (["event", "start", " "], "1 to 40 letters"),
        (["event", "start", "x" * 41], "1 to 40 letters"),
        (["event", "start", "a\x1b[2J"], "U+001B"),
        (["scores", "--event", "Gala"], "no event"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(capsys, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("north.db").write_text("not a database")
    ran = cabinet(capsys, *arguments)
    assert (ran.code, cause in ran.err) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["not a database"]
    assert not find_home().database.exists()


def test_a_new_cabinet_has_a_report_that_says_so(capsys, tmp_path):
    cabinet(capsys, "report", "--since", "0001-01-01", "-o", tmp_path / "report.html")
    assert "This cabinet has no counts for these days." in Page(tmp_path / "report.html").texts


def test_a_lost_database_is_not_reported_as_an_empty_one(capsys, tmp_path):
    damage.note_presence(find_home().database)
    assert "has gone" in cabinet(capsys, "report", "-o", tmp_path / "report.html").err


def test_an_event_has_its_own_board_and_leaves_the_usual_ones_whole(capsys, store):
    def listed(*options):
        return [it["score"] for it in json.loads(cabinet(capsys, "scores", "--json", *options).out)["scores"]]

    store.add_score(CHOMP, 90, Name(0, 0))
    store.flush(60)
    cabinet(capsys, "event", "start", "Ana’s", "party")
    assert "Ana’s party” is still running" in cabinet(capsys, "event", "start", "Another").err
    eventually(lambda: store.event)
    assert store.add_score(CHOMP, 20, Name(0, 1)) == Placing(today=2, all_time=2, event=1)
    store.add_score(CHOMP, 50, Name(0, 2))
    store.flush(60)
    with closing(Store(find_home().database)) as restarted:
        restarted.flush(60)
        assert [score.points for score in restarted.best(CHOMP, False, restarted.event)] == [50, 20]

    cabinet(capsys, "event", "end")
    eventually(lambda: not store.event)
    assert store.add_score(CHOMP, 70, Name(0, 3)) == Placing(2, 2)
    store.flush(60)

    assert (listed("--event", "ana’s party"), listed()) == ([50, 20], [90, 70, 50, 20])
    cabinet(capsys, "scores", "remove", 3)
    assert listed("--event", "Ana’s party") == [20]
    assert json.loads(cabinet(capsys, "event", "--json").out)["events"][0]["scores"] == 1
