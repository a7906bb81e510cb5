"""Opening hours as counts of seconds, and the mark that says how far they have been counted.

A cabinet without power records nothing, so the time since the mark is counted afterwards.
"""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from cabinet.storage import database
from cabinet.storage.usage import Count, Tally

SAVE_EVERY_S = 30 * 60
"""Of opening hours, on a cabinet that has nothing else to save."""
LONGEST_GAP_S = 90 * 24 * 3600
"""After a longer one the cabinet has been in store, or its clock was wrong."""
_STEP_S = 15 * 60
"""Every time zone's midnight falls on such a step."""
_LAST_MOMENT = datetime(9999, 1, 1).timestamp()

IsOpen = Callable[[datetime], bool] | None
"""None if no opening hours are set. The cabinet is then open whenever it runs."""


class Mark(NamedTuple):
    until: int
    """In seconds since 1970."""
    clock_was_set: bool
    """At any time so far. Until then the date is a guess, and a leap to the right one is no down time."""


def count_time(start: int, end: int, is_open: IsOpen, worked: bool) -> Counter[Count]:
    counts = Counter[Count]()
    while start < end:
        stop = min(end, start - start % _STEP_S + _STEP_S)
        moment = datetime.fromtimestamp(start)
        opened = not is_open or is_open(moment)
        if is_open and opened != is_open(datetime.fromtimestamp(stop - 1)):
            stop = min(stop, start - start % 60 + 60)
        day = moment.date().isoformat()
        counts[Count(day, Tally.OPEN_SECONDS if opened else Tally.CLOSED_SECONDS)] += stop - start
        if opened and worked:
            counts[Count(day, Tally.WORKED_SECONDS)] += stop - start
        start = stop
    return counts


def count_gap(start: int, end: int, is_open: IsOpen) -> Counter[Count]:
    """For a time in which it was not running. Only opening hours can tell a power cut from a night."""
    counts = count_time(start, end, is_open, worked=False) if end - start <= LONGEST_GAP_S else Counter()
    return counts if is_open else Counter({Count(it.day, Tally.OFF_SECONDS): n for it, n in counts.items()})


def open_seconds(counts: Counter[Count]) -> int:
    return sum(seconds for what, seconds in counts.items() if what.tally == Tally.OPEN_SECONDS)


def count_unsaved(db: Connection, now: int, is_open: IsOpen) -> Counter[Count]:
    """The time since the mark. It is a gap only once a running cabinet would have saved it."""
    mark = read_mark(db)
    counts = count_gap(mark.until, now, is_open) if mark else Counter()
    closed = Counter({what: n for what, n in counts.items() if what.tally == Tally.CLOSED_SECONDS})
    return counts if counts.total() - closed.total() > SAVE_EVERY_S + 60 else closed


def read_mark(db: Connection) -> Mark | None:
    """None too if people have played on a later day, as under a release that keeps no mark."""
    if not database.has_table(db, "uptime_mark"):
        return None
    found = db.execute(
        "SELECT until, clock_was_set FROM uptime_mark WHERE until BETWEEN 0 AND ?", (_LAST_MOMENT,)
    ).fetchall()
    if not found:
        return None
    mark = Mark(int(found[0][0]), bool(found[0][1]))
    later = db.execute(
        "SELECT 1 FROM usage AS played WHERE day > ? AND tally = ? AND NOT EXISTS "
        "(SELECT 1 FROM usage WHERE day = played.day AND tally IN (?, ?)) LIMIT 1",
        (
            datetime.fromtimestamp(mark.until).date().isoformat(),
            *(Tally.VISITS, Tally.OPEN_SECONDS, Tally.CLOSED_SECONDS),
        ),
    )
    return None if later.fetchall() else mark


def write_mark(db: Connection, mark: Mark) -> None:
    db.execute("REPLACE INTO uptime_mark VALUES (1, ?, ?)", mark)


def forget_mark(db: Connection) -> None:
    """For a restored backup, which cannot know what the cabinet has done since it was made."""
    if database.has_table(db, "uptime_mark"):
        db.execute("DELETE FROM uptime_mark")
