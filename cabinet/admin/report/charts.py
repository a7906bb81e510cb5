"""The numbers behind the report's charts. The template draws them."""

import calendar
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from cabinet.storage.audience import People
from cabinet.storage.usage import Count, Tally

_MOST_COLUMNS = 62
_MOST_LABELS = 8
_MOST_GRID_LINES = 5


class _Unit(NamedTuple):
    name: str
    days: int
    start: Callable[[date], date]
    label: str


_UNITS = (
    _Unit("day", 1, lambda day: day, "%-d %b"),
    _Unit("week", 7, lambda day: day - timedelta(day.weekday()), "%-d %b"),
    _Unit("month", 31, lambda day: day.replace(day=1), "%b %Y"),
    _Unit("year", 366, lambda day: day.replace(month=1, day=1), "%Y"),
)


class Column(NamedTuple):
    label: str
    labelled: bool
    people: People | None
    """None if nobody was counting."""


class Timeline(NamedTuple):
    unit: str
    columns: list[Column]
    grid: range
    """The values of the horizontal lines. The last is the top."""


class BusyHours(NamedTuple):
    hours: range
    averages: dict[str, list[float]]
    """By weekday, the people who stopped in each hour of an open day."""
    most: float
    peak: tuple[str, int]


def timeline(by_day: Mapping[str, People], first: date, last: date) -> Timeline:
    length = (last - first).days + 1
    unit = next((it for it in _UNITS if length <= it.days * _MOST_COLUMNS), _UNITS[-1])
    days = (first + timedelta(n) for n in range(length))
    groups = [list(group) for _, group in itertools.groupby(days, unit.start)]
    every = math.ceil(len(groups) / _MOST_LABELS)
    if unit.name == "day" and every > 2:
        every = 7
    columns = []
    for index, group in enumerate(groups):
        counted = [by_day[name] for day in group if (name := day.isoformat()) in by_day]
        total = People.total(counted) if counted else None
        # A label is wider than its column, and one at the very end would run off the page.
        labelled = index % every == 0 and index < len(groups) - every // 3
        columns.append(Column(group[0].strftime(unit.label), labelled, total))
    return Timeline(unit.name, columns, _grid(max(it.people.stopped if it.people else 0 for it in columns)))


def busy_hours(counts: Mapping[Count, int], by_day: Mapping[str, People]) -> BusyHours | None:
    """Averaged over the days on which it ran, so that neither five Saturdays nor a power cut tilt it."""
    weekdays = {
        day: date.fromisoformat(day).weekday()
        for day, it in by_day.items()
        if it.worked_seconds or it.stopped
    }
    sums = defaultdict[tuple[int, int], int](int)
    for (day, tally, _, hour), count in counts.items():
        if tally == Tally.PEOPLE_BY_HOUR and day in weekdays and hour[:2].isdecimal():
            sums[weekdays[day], int(hour[:2])] += count
    if not sums:
        return None
    hours = range(min(hour for _, hour in sums), max(hour for _, hour in sums) + 1)
    averages = {
        name: [sums[weekday, hour] / days for hour in hours]
        for weekday, name in enumerate(calendar.day_name)
        if (days := list(weekdays.values()).count(weekday))
    }
    cells = ((n, (name, hour)) for name, row in averages.items() for hour, n in zip(hours, row, strict=True))
    return BusyHours(hours, averages, *max(cells, key=lambda cell: cell[0]))


def _grid(most: int) -> range:
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(it for it in steps if it * _MOST_GRID_LINES >= most)
    return range(0, max(most, 1) + step, step)
