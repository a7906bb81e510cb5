"""The days that are asked for, and their counts. `cabinet stats` and the report both read them here."""

import time
from collections import Counter
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection

from cabinet.admin.uptime_counter import opening_hours
from cabinet.core.errors import CabinetError
from cabinet.settings.sections import HoursSettings
from cabinet.storage import queries, uptime
from cabinet.storage.usage import Count


@dataclass(frozen=True, slots=True)
class Period:
    """Both ends are included."""

    since: date | None = None
    until: date | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise CabinetError(f"the first day, {self.since}, is after the last, {self.until}")

    def __str__(self) -> str:
        return " ".join(
            f"{word} {day}" for word, day in [("since", self.since), ("until", self.until)] if day
        )

    @property
    def ends(self) -> tuple[str, str]:
        return str(self.since or date.min), str(self.until or date.max)

    def overlaps(self, first_day: str, last_day: str) -> bool:
        since, until = self.ends
        return first_day <= until and last_day >= since


def read_counts(db: Connection, period: Period, hours: HoursSettings | None) -> dict[Count, int]:
    """With `hours`, a cabinet that is down just now has that counted too. A backup ends where it was made."""
    counts = queries.counts(db, *period.ends)
    unsaved = uptime.count_unsaved(db, int(time.time()), opening_hours(hours)) if hours else Counter()
    for what, seconds in unsaved.items():
        if period.overlaps(what.day, what.day):
            counts[what] = counts.get(what, 0) + seconds
    return counts
