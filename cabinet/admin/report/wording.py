"""Figures as a reader would say them."""

from datetime import date

from cabinet.storage.audience import People

UNKNOWN = "–"


def number(amount: float) -> str:
    return f"{amount:,.0f}"


def share(part: int, whole: int) -> str:
    """Never 0% for some, nor 100% for not all."""
    if not whole:
        return UNKNOWN
    percent = round(100 * part / whole)
    return "<1%" if part and not percent else ">99%" if percent == 100 and part < whole else f"{percent}%"


def working_share(people: People) -> str:
    """Cut, not rounded, so that 100% means all of it."""
    if not people.open_seconds:
        return "closed" if people.closed_seconds else "off" if people.off_seconds else UNKNOWN
    return f"{1000 * people.worked_seconds // people.open_seconds / 10:g}%"


def duration(seconds: float) -> str:
    if (seconds := round(seconds)) < 3600:
        large, small, units = *divmod(seconds, 60), ("min", "s")
    elif (minutes := round(seconds / 60)) < 6000:
        large, small, units = *divmod(minutes, 60), ("h", "min")
    else:
        return f"{number(seconds / 3600)} h"
    return " ".join(f"{n} {unit}" for n, unit in zip((large, small), units, strict=True) if n) or "0 s"


def average_stay(people: People) -> str:
    return duration(people.seconds / people.stopped) if people.stopped else UNKNOWN


def long_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def days_between(first: date, last: date) -> str:
    if first == last:
        return long_day(first)
    if first.year != last.year:
        return f"{long_day(first)} to {long_day(last)}"
    return f"{first.day}{'' if first.month == last.month else f' {first:%B}'} to {long_day(last)}"
