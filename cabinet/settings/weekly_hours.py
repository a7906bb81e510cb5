"""Days and times as people type them: `Mon to Wed 10am-5pm`, `weekends 9:30-13, 14-18`."""

import calendar
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Span = tuple[int, int]
"""Opening and closing, in minutes from the day's start. Closing may be on the next day."""

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
UNTIL = r"(?:[-‐‑–—−~]|\.\.+|\b(?:to|till?|until|through|thru)\b)"
FIRST_LIKELY_OPENING = 6 * 60
NOON, DAY = 12 * 60, 24 * 60
MOST_SPANS = 4

_TIME = re.compile(r"(\d{1,2})(?:[:.,h](\d\d)(?::00)?)? ?(?:h|([ap])\.?m\.?)?", re.IGNORECASE)
_NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}
_GROUPS = {"weekday": "mon-fri", "weekend": "sat-sun", "daily": "mon-sun", "every day": "mon-sun"}
_BETWEEN = r"(?:[\s,;&/+]|\band\b|\bfrom\b)"
_ANY_TIME = rf"(?:\d{{4}}|\d\d?(?:[:.h]\d\d(?::00)?)? ?(?:h|[ap]\.?m\.?)?|{'|'.join(_NAMED_TIMES)})"
_SPAN = re.compile(
    rf"(?P<opens>{_ANY_TIME}) ?{UNTIL} ?(?P<closes>{_ANY_TIME})(?!\w)|closed|all day|24 ?h(?:ours)?\b"
)
_EXAMPLE = 'Write it like "mon-wed 10:00-17:00; sat 10am-8pm; sun closed"'


@dataclass(frozen=True, slots=True)
class Time:
    minutes: int
    half: str
    """`a` or `p`, if that was said."""
    may_be_later: bool
    """5 and 5:00 may be in the afternoon. 05:00 and 5am are plain."""

    @property
    def later(self) -> int:
        return self.minutes + NOON


def read_time(text: str) -> Time:
    text = _NAMED_TIMES.get(text.lower(), text)
    if match := _TIME.fullmatch(text):
        hour, minute, half = int(match[1]), int(match[2] or 0), (match[3] or "").lower()
        if half and 1 <= hour <= 12 and minute < 60:
            return Time((hour % 12 + 12 * (half == "p")) * 60 + minute, half, False)
        if not half and minute < 60 and (hour, minute) <= (24, 0):
            return Time(hour % 24 * 60 + minute, "", hour <= 12 and not text.startswith("0"))
    raise ValueError(f'{text!r:.30} must be a time of day, such as "09:00" or "17:30"')


def clock(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def span(opens: int, closes: int) -> Span:
    return opens, closes + DAY * (closes <= opens)


def read_days(text: str) -> list[Weekday]:
    """A range may run over the end of the week, as in `fri-mon`."""
    text = text.lower().replace(".", " ") if ".." not in text else text.lower()
    for group, days in _GROUPS.items():
        text = re.sub(rf"\b{group}s?\b", days, text)
    found: list[Weekday] = []
    for part in filter(None, re.split(f"(?:{_BETWEEN}|:)+", re.sub(rf"\s*{UNTIL}\s*", "-", text))):
        ends = [_weekday(end) for end in part.split("-", 1)]
        found += (WEEKDAYS[(ends[0] + step) % 7] for step in range((ends[-1] - ends[0]) % 7 + 1))
    return list(dict.fromkeys(found))


@lru_cache(maxsize=8)
def read_week(entries: tuple[str, ...]) -> dict[Weekday, tuple[Span, ...]]:
    """The days that are named, each with its spans. A closed day has none."""
    text = " ".join("; ".join(entries).lower().split())
    groups: list[tuple[list[Weekday], list[Span | None]]] = []
    done = 0
    for match in _SPAN.finditer(text):
        if days := read_days(text[done : match.start()]):
            groups.append((days, []))
        elif not groups:
            raise ValueError(f"on which days is it {match[0].strip()}? {_EXAMPLE}")
        groups[-1][1].append(_read_span(match))
        done = match.end()
    if not re.fullmatch(rf"(?:{_BETWEEN}|\.)*", text[done:]):
        raise ValueError(f"{text[done:].strip(' ,;')!r:.40} needs an opening and a closing time. {_EXAMPLE}")
    week: dict[Weekday, tuple[Span, ...]] = {}
    for days, spans in groups:
        if twice := [day for day in days if day in week]:
            raise ValueError(
                f'{twice[0]} is named twice. For a break, write "{twice[0]} 09:00-12:00, 13:00-17:00"'
            )
        if None in spans and len(spans) > 1:
            raise ValueError(f"{days[0]} is both open and closed. {_EXAMPLE}")
        if len(spans) > MOST_SPANS:
            raise ValueError(f"a day may open at most {MOST_SPANS} times")
        week |= dict.fromkeys(days, tuple(sorted(filter(None, spans))))
    return week


def spelt_week(week: dict[Weekday, tuple[Span, ...]]) -> tuple[str, ...]:
    """An entry for each run of days with the same hours. `read_week` reads it back with no question."""
    runs: list[list[Weekday]] = []
    for before, day in zip((None, *WEEKDAYS), WEEKDAYS, strict=False):
        if day not in week:
            continue
        if before is None or week.get(before) != week[day]:
            runs.append([])
        runs[-1].append(day)
    return tuple(
        "-".join(dict.fromkeys([run[0], run[-1]])) + " " + (", ".join(map(_spelt, week[run[0]])) or "closed")
        for run in runs
    )


def _spelt(span: Span) -> str:
    if span == (0, DAY):
        return "all day"
    # No leading zero shows which half of the day these hours are in.
    halves = {10: "am", 11: "am", 12: "pm"} if span[1] >= DAY + 10 * 60 else {}
    return "-".join(clock(end) + halves.get(end // 60 % 24, "") for end in span)


def _weekday(typed: str) -> int:
    """A day may be written out, in part or in the plural."""
    for number, day in enumerate(calendar.day_name):
        if len(typed) >= 2 and (f"{day.lower()}s".startswith(typed) or typed == f"{day[:3].lower()}s"):
            return number
    raise ValueError(f"{typed!r:.30} is not a day. {_EXAMPLE}")


def _read_span(match: re.Match[str]) -> Span | None:
    if not match["opens"]:
        return None if match[0] == "closed" else (0, DAY)
    opens, closes = (read_time(re.sub(r"^(\d\d)(\d\d)$", r"\1:\2", end.strip())) for end in match.groups())
    usual = span(opens.minutes, closes.minutes)
    other = usual
    if closes.may_be_later and closes.minutes <= opens.minutes < closes.later:
        other = span(opens.minutes, closes.later)
    elif opens.may_be_later and opens.minutes < NOON:
        early = opens.minutes < FIRST_LIKELY_OPENING
        if opens.later < usual[1] and early and closes.half == "p":
            return opens.later, closes.minutes  # 1-5pm
        if opens.later < usual[1] and (early or closes.half):
            other = opens.later, usual[1]
        elif early and closes.may_be_later:
            other = opens.later, closes.later
    if other != usual:
        raise ValueError(
            f"does {match[0].strip()} mean {_spelt(other)} or {_spelt(usual)}? Write it that way"
        )
    return usual
