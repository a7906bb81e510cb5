"""One HTML page, with no script and no other file."""

import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from importlib.resources import files
from pathlib import Path
from sqlite3 import Connection

import jinja2

from cabinet.admin.backups.archive import open_backup
from cabinet.admin.report import charts, wording
from cabinet.admin.report.period import Period, read_counts
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.play.words import Words
from cabinet.settings.live import in_force
from cabinet.settings.sections import HoursSettings
from cabinet.storage import damage, database, events
from cabinet.storage.audience import Audience, summarise_audience
from cabinet.storage.report import PLAY_TALLIES, Report, summarise
from cabinet.storage.usage import Count

MOST_BACKUPS = 20
_INPUTS = {"buttons": "Stick and buttons"}


@dataclass(frozen=True, slots=True)
class _Cabinet:
    name: str
    counts: Mapping[Count, int]
    play: Report
    audience: Audience
    events: list[tuple[events.Event, int]]
    """Each with its number of scores."""
    days: list[date]
    """Those with any count, in order."""

    @property
    def open_days(self) -> int:
        return sum(bool(it.open_seconds or it.stopped) for it in self.audience.people_by_day.values())

    @property
    def off_days(self) -> int:
        # The clocks' change makes one day an hour short.
        days = self.audience.people_by_day.values()
        return sum(it.off_seconds >= 23 * 3600 and not it.open_seconds for it in days)

    @property
    def stopped_a_day(self) -> float:
        return self.audience.people.stopped / self.open_days if self.audience.people and self.open_days else 0

    @property
    def uncounted_days(self) -> int:
        """With play, but from before people were counted."""
        return len(self.play.by_day.keys() - self.audience.people_by_day.keys())


def report_page(
    home: Home, since: date | None = None, until: date | None = None, backups: Sequence[Path] = ()
) -> str:
    """About this cabinet, beside those of `backups`. Where there is no cabinet, the first of them leads."""
    if len(backups) > MOST_BACKUPS:
        raise CabinetError(f"a report compares at most {MOST_BACKUPS} backups")
    if damage.is_lost(home.database):
        raise CabinetError(f"{home.database} has gone. `cabinet scores restore FILE` brings back a backup")
    period, settings, cabinets = Period(since, until), in_force(home), []
    if own := home.database.exists() or not backups:
        with database.reading(home.database, check=True) as db:
            cabinets.append(_read(settings.cabinet.shown_name, db, period, settings.hours))
    for path in backups:
        with _opened(path) as (name, db):
            cabinets.append(_read(name, db, period, None))
    names = [it.name for it in cabinets]
    for index, path in enumerate(backups, own):
        # Cabinets often share a host name, and their backups a file name.
        if names.count(names[index]) > 1:
            cabinets[index] = replace(cabinets[index], name=f"{names[index]} ({_as_text(path)})")
    return _render(settings.look.title if own else cabinets[0].name, cabinets, period)


@contextmanager
def _opened(backup: Path) -> Iterator[tuple[str, Connection]]:
    """The cabinet's name and counts, from `cabinet backup` or `cabinet scores backup`."""
    if not backup.is_file() or backup.suffix.lower() == ".zip" or zipfile.is_zipfile(backup):
        with open_backup(backup) as whole, whole.scores() as db:
            yield whole.manifest.name, db
    else:
        with database.connect(backup) as db:
            database.verify(db, backup)
            yield _as_text(backup.stem), db


def _as_text(path: Path | str) -> str:
    """A file's name need not be UTF-8."""
    return str(path).encode(errors="replace").decode()


def _read(name: str, db: Connection, period: Period, hours: HoursSettings | None) -> _Cabinet:
    counts = read_counts(db, period, hours)
    held = [
        (event, events.count_scores(db, event))
        for event in events.every(db)
        if period.overlaps(event.started[:10], (event.ended or str(date.today()))[:10])
    ]
    play = summarise({what: n for what, n in counts.items() if what.tally in PLAY_TALLIES}, ())
    audience = summarise_audience(counts)
    days = sorted(map(date.fromisoformat, {*play.by_day, *audience.people_by_day}))
    return _Cabinet(name, counts, play, audience, held, days)


def _render(title: str, cabinets: Sequence[_Cabinet], period: Period) -> str:
    main, today, phrases = cabinets[0], date.today(), Words().phrases
    days = [day for cabinet in cabinets for day in cabinet.days] or [period.since or period.until or today]
    first, last = period.since or min(days), period.until or max(days)
    by_day = main.audience.people_by_day
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(
            lambda name: (files("cabinet.assets") / "report" / name).read_text("utf-8")
        ),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        say=wording,
        title=title,
        main=main,
        cabinets=cabinets,
        dates=wording.days_between(first, last),
        today=today,
        counted_from=date.fromisoformat(min(by_day)) if by_day else None,
        first=first,
        timeline=charts.timeline(by_day, main.days[0], main.days[-1]) if by_day else None,
        busy=charts.busy_hours(main.counts, by_day),
        game_title=lambda game: phrases.get(f"{game}.title", game),
        input_title=lambda kind: _INPUTS.get(kind, kind.capitalize()),
        parse_day=lambda moment: date.fromisoformat(moment[:10]),
    )
