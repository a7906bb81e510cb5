"""Dates as people type them: `2027-04-02`, `25 Dec`, `Dec 24-26`, `24.12.2027 to 2.1.2028`."""

import calendar
import re
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from cabinet.settings.weekly_hours import UNTIL

LEAP_YEAR = 2000
YEARS = range(2000, 2200)

_BETWEEN = re.compile(r"[;&\[\]]|\band\b|,(?! ?\d{4}\b(?![-/.]\d))|(?<=\d{4}-\d\d-\d\d) (?=\d)")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,})\.?", r"(?P<year>\d{4})"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"{_DAY}[ -]?(?:of )?{_MONTH}(?:,?[ -]?{_YEAR})?",
        rf"{_MONTH} ?{_DAY}(?:(?:, ?| ){_YEAR})?",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)(?:\. ?{_YEAR}?)?",
        rf"(?P<day>\d\d?)(?P<either_order>[-/])(?P<month>\d\d?)(?:[-/]{_YEAR})?",
    )
]


@dataclass(frozen=True, slots=True, order=True)
class Day:
    year: int
    """0 for every year."""
    month: int
    day: int

    def __str__(self) -> str:
        if self.year:
            return f"{self.year}-{self.month:02}-{self.day:02}"
        return f"{self.day} {calendar.month_abbr[self.month]}"


@dataclass(frozen=True, slots=True)
class Closure:
    first: Day
    last: Day

    def __contains__(self, when: date) -> bool:
        day = Day(self.first.year and when.year, when.month, when.day)
        if self.first <= self.last:
            return self.first <= day <= self.last
        return day >= self.first or day <= self.last

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


@lru_cache(maxsize=8)
def read_closures(entries: tuple[str, ...]) -> tuple[Closure, ...]:
    parts = _BETWEEN.split(" ".join(";".join(entries).lower().split()))
    return tuple(dict.fromkeys(_closure(part.strip()) for part in parts if part.strip()))


def _closure(text: str) -> Closure:
    if day := _day(text):
        return Closure(day, day)
    for dash in re.finditer(UNTIL, text):
        left, right = text[: dash.start()].strip(), text[dash.end() :].strip()
        first, last = _day(left), _day(right)
        if last and not first and re.search("[a-z]", right):
            first = _day(f"{left} {calendar.month_abbr[last.month].lower()}")  # 24-26 Dec
            first = first if first and first.day <= last.day else None
        elif first and not last and re.search("[a-z]", left):
            last = _day(f"{calendar.month_abbr[first.month].lower()} {right}")  # Dec 24-26
            last = last if last and first.day <= last.day else None
        if first and last:
            return _range(first, last, text)
    raise ValueError(f'{text!r:.40} is not a date. Write it like "2027-04-02", "25 Dec" or "24 Dec to 2 Jan"')


def _range(first: Day, last: Day, text: str) -> Closure:
    """A year that is given once goes for both ends."""
    over_new_year = (first.month, first.day) > (last.month, last.day)
    if last.year and not first.year:
        first = _checked(replace(first, year=last.year - over_new_year), text)
    elif first.year and not last.year:
        last = _checked(replace(last, year=first.year + over_new_year), text)
    if first > last and (first.year or first.month == last.month):
        raise ValueError(f"{text!r:.40} ends before it starts")
    return Closure(first, last)


def _day(text: str) -> Day | None:
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not match:
        return None
    year, month, day = int(match["year"] or 0), _month(match["month"]), int(match["day"])
    if not month:
        return None
    if match.groupdict().get("either_order") and 1 <= day <= 12 and day != month:
        if month <= 12:
            raise ValueError(
                f"does {text} mean {Day(year, month, day)} or {Day(year, day, month)}? Write it that way"
            )
        month, day = day, month
    return _checked(Day(year, month, day), text)


def _month(typed: str) -> int:
    if typed.isdigit():
        return int(typed)
    return next((n for n, name in enumerate(calendar.month_name) if name.lower().startswith(typed)), 0)


def _checked(day: Day, text: str) -> Day:
    year = day.year or LEAP_YEAR
    if year not in YEARS or day.month > 12 or not 1 <= day.day <= calendar.monthrange(year, day.month)[1]:
        raise ValueError(f"there is no such date as {text!r:.40}")
    return day
