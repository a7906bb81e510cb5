"""The counts of people and of opening hours, summed up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields

from cabinet.storage.usage import STAYS, Count, Tally

_FIELDS: dict[str, str] = {
    Tally.PEOPLE_STOPPED: "stopped",
    Tally.PEOPLE_JOINED: "joined",
    Tally.PEOPLE_FINISHED: "finished",
    Tally.PEOPLE_SECONDS: "seconds",
    Tally.OPEN_SECONDS: "open_seconds",
    Tally.WORKED_SECONDS: "worked_seconds",
    Tally.CLOSED_SECONDS: "closed_seconds",
    Tally.OFF_SECONDS: "off_seconds",
}


@dataclass(frozen=True, slots=True)
class People:
    """Who came in some stretch of time, and how much of it the cabinet was there for them."""

    stopped: int = 0
    joined: int = 0
    finished: int = 0
    seconds: int = 0
    open_seconds: int = 0
    worked_seconds: int = 0
    closed_seconds: int = 0
    off_seconds: int = 0

    @classmethod
    def total(cls, parts: Iterable["People"]) -> "People":
        parts = list(parts)
        return cls(*(sum(getattr(part, it.name) for part in parts) for it in fields(cls)))


@dataclass(slots=True)
class Audience:
    """Its fields are those of `cabinet stats --json`. A day on which nobody was counting is left out."""

    people: People | None = None
    people_by_day: dict[str, People] = field(default_factory=dict)
    stopped_by_hour: dict[str, int] = field(default_factory=dict)
    stopped_by_stay: dict[str, int] = field(default_factory=dict)
    joined_by_input: dict[str, int] = field(default_factory=dict)


def summarise_audience(counts: Mapping[Count, int]) -> Audience:
    days = defaultdict[str, dict[str, int]](dict)
    hours, stays, inputs = Counter[str](), Counter[str](), Counter[str]()
    parts: dict[str, Counter[str]] = {
        Tally.PEOPLE_BY_HOUR: hours,
        Tally.PEOPLE_BY_STAY: stays,
        Tally.PEOPLE_JOINED: inputs,
    }
    for (day, tally, _, kind), count in counts.items():
        if kind and tally in parts:
            parts[tally][kind] += count
        elif tally in _FIELDS:
            days[day][_FIELDS[tally]] = count
    if not days:
        return Audience()
    by_day = {day: People(**days[day]) for day in sorted(days)}
    by_stay = {length: stays[length] for length in STAYS.values()}
    by_hour = dict(sorted(hours.items()))
    return Audience(People.total(by_day.values()), by_day, by_hour, by_stay, dict(inputs.most_common()))
