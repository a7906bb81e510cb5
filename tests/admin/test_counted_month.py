"""A known crowd and known faults, through the real counters and store, into `stats` and the report."""

import json
import re
import shutil
from collections import Counter
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from cabinet.admin.report.page import report_page
from cabinet.admin.uptime_counter import UptimeCounter
from cabinet.core.files import signature
from cabinet.core.paths import find_home
from cabinet.play.controls import AT_REST, Controller, InputKind
from cabinet.play.faces import Face
from cabinet.settings import editing
from cabinet.settings.live import in_force
from cabinet.storage import backup, database, queries
from cabinet.storage.scores import Name
from cabinet.storage.store import Store
from cabinet.storage.usage import Count, Tally
from cabinet.visit.people_counter import GONE_S, PeopleCounter
from cabinet.visit.seating import Seat
from tests.operating import cabinet

HOUR = 3600
FIRST_RELEASE = Path(__file__).parents[1] / "storage" / "scores-v1.db"


def at(day, hour, minute=0):
    return datetime(2026, 6, day, hour, minute)


def face(number, may_play=True):
    return Face(number, (0.5, 0.5), (0.2, 0.2), may_play=may_play)


def seat(kind, number):
    return Seat(Controller(kind, number), Name(0, 0), AT_REST, AT_REST)


class Venue:
    """Open from 10:00 to 17:00, except on Mondays."""

    def __init__(self):
        hours = {"enabled": True, "opens": "10:00", "closes": "17:00", "closed_days": ["monday"]}
        editing.change(find_home(), {f"hours.{key}": value for key, value in hours.items()})
        self.hours = in_force(find_home()).hours
        self.clock_is_set = True

    def switch_on(self, moment):
        self.now = moment.timestamp()
        self.store = Store(find_home().database, lambda: self.now)
        self.store.flush(60)
        self.uptime = UptimeCounter(self.store, lambda: self.now, lambda: self.clock_is_set)
        self.people = PeopleCounter(self.store.record_stay)
        self.step(0)

    def switch_off(self):
        self.store.close()

    def cut_the_power(self):
        """Whatever it had not yet saved is lost."""
        self.store.flush(60)
        saved = find_home().database.read_bytes()
        self.store.close()
        find_home().database.write_bytes(saved)

    def step(self, seconds, faces=(), seats=(), working=True):
        self.now += seconds
        self.uptime.poll(self.now, self.hours, working)
        self.people.poll(self.now, faces, dict(enumerate(seats)))

    def idle_until(self, moment, working=True):
        while self.now < moment.timestamp():
            self.step(min(30, moment.timestamp() - self.now), working=working)

    def show(self, seconds, faces=(), seats=()):
        for _ in range(seconds):
            self.step(1, faces, seats)


@pytest.fixture
def venue():
    return Venue()


def stats(capsys, since="2026-06-01", until="2026-06-30"):
    return json.loads(cabinet(capsys, "stats", "--json", "--since", since, "--until", until).out)


def text_of(page):
    return " ".join(re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL).split())


def visit(venue, random, number, truth):
    """One person, and a passer-by behind them. `truth` is told what was staged."""
    kind = random.choice([None, InputKind.FACE, InputKind.FACE, InputKind.BUTTONS, InputKind.PHONE])
    looks_s, plays_s, finishes = random.randint(2, 20), random.randint(5, 50), random.random() < 0.7
    venue.show(1, [face(-number)])
    venue.show(looks_s, [face(number), face(-number, may_play=False)])
    truth.update(stopped=1, seconds=looks_s)
    if kind:
        taken = seat(kind, number)
        venue.show(plays_s, [face(number)], [taken])
        taken.rounds += 2 * finishes
        # Those who look down at their hands are found again under another number.
        venue.show(3, [face(number if kind is InputKind.FACE else number + 100_000)], [taken])
        truth.update({"joined": 1, "finished": finishes, "seconds": plays_s + 3, kind.value: 1})
    venue.step(GONE_S)


def test_a_month_with_a_known_crowd_gives_the_truth(venue, capsys):
    random, days, by_hour, number = Random(1), {}, Counter(), 0
    for day in range(1, 31):
        closed = at(day, 0).weekday() == 0
        truth = days[f"2026-06-{day:02}"] = Counter(open_seconds=0 if closed else 7 * HOUR)
        if day in (8, 18):
            continue  # Nobody switched it on: a Monday, and a Thursday.
        truth["worked_seconds"] = truth["open_seconds"]
        venue.switch_on(at(day, 9, 55))
        for hour in () if closed else range(10, 17):
            venue.idle_until(at(day, hour))
            if (day, hour) == (24, 11):
                venue.idle_until(at(day, 11, 25), working=False)
                truth["worked_seconds"] -= 25 * 60
            for _ in range(random.randint(1, 2)):
                number += 1
                by_hour[f"{hour}:00"] += 1
                visit(venue, random, number, truth)
            if (day, hour) == (10, 13):
                # Just after a save. What a cut at another time costs has a test of its own.
                venue.cut_the_power()
                venue.switch_on(datetime.fromtimestamp(venue.now + 40 * 60))
                truth["worked_seconds"] -= 40 * 60
        venue.idle_until(at(day, 10 if closed else 17, 2))
        venue.switch_off() if closed else venue.cut_the_power()

    found, total = stats(capsys), sum(days.values(), Counter())
    names = "stopped", "joined", "finished", "seconds", "open_seconds", "worked_seconds"

    def figures(of):
        return {name: of[name] for name in names}

    assert {day: figures(it) for day, it in found["people_by_day"].items()} == {
        day: figures(it) for day, it in days.items()
    }
    assert figures(found["people"]) == figures(total)
    assert found["stopped_by_hour"] == by_hour
    assert found["joined_by_input"] == {kind: total[kind] for kind in ("face", "buttons", "phone")}
    assert sum(found["stopped_by_stay"].values()) == total["stopped"] > 200
    page = text_of(report_page(find_home(), date(2026, 6, 1), date(2026, 6, 30)))
    for name in names[:3]:
        assert f" {total[name]} {name}" in page
    assert "95.3% working" in page
    assert "down for 8 h 5 min of the 175 h" in page


def test_two_people_at_one_stick_and_a_parent_who_joins_later_are_three(venue, capsys):
    venue.switch_on(at(2, 11))
    venue.show(5, [face(1)])
    # The children are too small for the camera.
    first, second = seat(InputKind.BUTTONS, 1), seat(InputKind.BUTTONS, 1)
    venue.show(20, [face(1)], [first])
    parent = seat(InputKind.FACE, 1)
    venue.show(20, [face(1)], [first, parent])
    venue.show(40, [face(1)], [second, parent])
    venue.people.close()
    venue.switch_off()
    found = stats(capsys)
    assert (found["people"]["stopped"], found["joined_by_input"]) == (3, {"buttons": 2, "face": 1})


def test_an_idle_cabinet_writes_twice_an_open_hour_and_never_when_closed(venue):
    venue.switch_on(at(2, 8))
    writes, last = [], None
    for minutes in range(10, 12 * 60, 10):
        venue.idle_until(moment := at(2, 8) + timedelta(minutes=minutes))
        venue.store.flush(60)
        if last != (last := signature(find_home().database)):
            writes.append(moment)
    venue.switch_off()
    assert writes == [at(2, 10) + timedelta(minutes=30 * n) for n in range(1, 15)]


def test_a_power_cut_is_down_time_from_the_last_save(venue, capsys):
    venue.switch_on(at(2, 10))
    venue.idle_until(at(2, 10, 59))
    venue.cut_the_power()
    venue.switch_on(at(2, 12))
    venue.switch_off()
    people = stats(capsys)["people"]
    assert (people["worked_seconds"], people["open_seconds"]) == (HOUR / 2, 2 * HOUR)


def test_a_cabinet_that_is_down_now_is_reported_so_without_running_again(venue, capsys, monkeypatch):
    venue.switch_on(at(2, 10))
    venue.idle_until(at(2, 11))
    venue.cut_the_power()
    for now, open_hours in (at(2, 11, 29), 1), (at(3, 12), 9):
        monkeypatch.setattr("cabinet.admin.report.period.time.time", now.timestamp)
        people = stats(capsys)["people"]
        assert (people["worked_seconds"], people["open_seconds"]) == (HOUR, open_hours * HOUR)


@pytest.mark.parametrize(
    ("was_set", "leap_days", "down_hours"), [(True, 1, 7), (False, 20, 0), (True, -1, 0), (True, 9000, 0)]
)
def test_a_leap_of_the_clock_is_down_time_only_if_it_can_be_a_power_cut(
    venue, capsys, was_set, leap_days, down_hours
):
    venue.clock_is_set = was_set
    venue.switch_on(at(3, 10))
    venue.idle_until(at(3, 10, 10))
    venue.clock_is_set = True
    venue.step(leap_days * 24 * HOUR)
    venue.switch_off()
    people = stats(capsys)["people"]
    assert people["open_seconds"] - people["worked_seconds"] == down_hours * HOUR


@pytest.mark.parametrize("between", ["rollback", "restore"])
def test_days_that_nobody_counted_are_no_down_time(venue, capsys, tmp_path, between):
    path = find_home().database
    venue.switch_on(at(2, 10))
    venue.idle_until(at(2, 10, 10))
    venue.switch_off()
    if between == "restore":
        backup.back_up(path, tmp_path / "copy.db")
        backup.restore(path, tmp_path / "copy.db")
    else:
        with database.opened(path) as db:
            queries.add_counts(db, {Count("2026-06-05", Tally.VISITS, "chomp"): 1})
    venue.switch_on(at(9, 10))
    venue.idle_until(at(9, 10, 10))
    venue.switch_off()
    found = stats(capsys)
    assert list(found["people_by_day"]) == ["2026-06-02", "2026-06-09"]
    assert found["people"]["open_seconds"] == found["people"]["worked_seconds"] == 1200


def test_the_first_releases_days_are_neither_empty_nor_down_and_it_can_have_its_file_back(venue, capsys):
    path = Path(shutil.copy(FIRST_RELEASE, find_home().database))
    before = json.loads(cabinet(capsys, "stats", "--json").out)
    scores = cabinet(capsys, "scores", "--csv").out
    page = text_of(report_page(find_home()))
    assert (before["people"], before["people_by_day"]) == (None, {})
    assert "not yet people or working hours" in page
    assert "0 stopped" not in page
    assert path.read_bytes() == FIRST_RELEASE.read_bytes()

    venue.switch_on(at(2, 10))
    venue.show(10, [face(1)])
    venue.step(GONE_S)
    venue.switch_off()
    after = stats(capsys, since="2000-01-01", until="2026-06-02")
    assert list(after["people_by_day"]) == ["2026-06-02"]
    assert (after["by_day"], cabinet(capsys, "scores", "--csv").out) == (before["by_day"], scores)
    page = text_of(report_page(find_home(), until=date(2026, 6, 2)))
    assert "counted from 2 June 2026" in page
    assert "100% working" in page

    # What the first release asks of a file: its version, and its own tables to the letter.
    schema = (
        "SELECT name, sql FROM sqlite_master UNION SELECT 'version', user_version FROM pragma_user_version"
    )
    with database.connect(FIRST_RELEASE) as old, database.connect(path) as new:
        assert set(old.execute(schema)) < set(new.execute(schema))


def test_without_opening_hours_nights_at_the_wall_switch_are_no_down_time(venue, capsys, monkeypatch):
    editing.change(find_home(), {"hours.enabled": False})
    venue.hours = in_force(find_home()).hours
    for day in 2, 4:
        venue.switch_on(at(day, 10))
        venue.idle_until(at(day, 10, 45))
        venue.idle_until(at(day, 11), working=False)
        venue.cut_the_power()
    for now, off_hours in (at(4, 11, 20), 47), (at(4, 20), 56):
        monkeypatch.setattr("cabinet.admin.report.period.time.time", now.timestamp)
        people = stats(capsys)["people"]
        found = [people[f"{name}_seconds"] / HOUR for name in ("worked", "open", "off")]
        assert found == [1.5, 2, off_hours]
    page = text_of(report_page(find_home()))
    assert "75% working of the time that it was on" in page
    assert "leaves out 56 h in which it was off, including 1 whole day." in page


def test_closed_dates_and_a_weekdays_own_hours_decide_what_is_down_time(venue, capsys):
    editing.change(find_home(), {"hours.by_day": "thu 9:10-21", "hours.closed_dates": "2026-06-03"})
    venue.hours = in_force(find_home()).hours
    for moment in at(2, 20), at(5, 8):
        venue.switch_on(moment)
        venue.step(1)
        venue.switch_off()
    days = stats(capsys, "2026-06-03", "2026-06-04")["people_by_day"]
    assert [it["open_seconds"] for it in days.values()] == [0, 12 * HOUR - 600]
