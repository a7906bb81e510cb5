"""Events, such as a party. An event's board is a view of the usual one: the scores saved while it ran."""

import bisect
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from cabinet.core.errors import CabinetError
from cabinet.storage import database

LONGEST_NAME = 40
_LAST_SCORE = "(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'scores')"
_SOUND = (
    "typeof(name) = 'text' AND started = strftime('%Y-%m-%d %H:%M', started, '+0 days') "
    "AND ended IS strftime('%Y-%m-%d %H:%M', ended, '+0 days') "
    "AND typeof(after_score) = 'integer' AND typeof(last_score) IN ('integer', 'null')"
)


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    name: str
    started: str
    """In local time, such as 2026-06-01 18:30. Scores belong to it by their ids, whatever the clock does."""
    ended: str | None
    after_score: int
    last_score: int | None

    @property
    def condition(self) -> str:
        """SQL that is true of its scores."""
        ended = "" if self.last_score is None else f" AND id <= {self.last_score:d}"
        return f"id > {self.after_score:d}{ended}"

    def renumbered(self, ids: Sequence[int]) -> "Event":
        """For when only the scores with these sorted ids are kept, and are numbered again from 1."""
        last = None if self.last_score is None else bisect.bisect(ids, self.last_score)
        return replace(self, after_score=bisect.bisect(ids, self.after_score), last_score=last)


def start(path: Path, name: str) -> Event:
    name = _checked(name)
    with database.opened(path) as db, database.transaction(db):
        if event := current(db):
            raise CabinetError(f"the event “{event.name}” is still running. End it first")
        db.execute(
            f"INSERT INTO events (name, started, after_score) VALUES (?, ?, {_LAST_SCORE})", (name, _now())
        )
        return every(db)[-1]


def end(path: Path) -> Event:
    with database.reading(path) as db, database.transaction(db):
        if not current(db):
            raise CabinetError("no event is running")
        db.execute(f"UPDATE events SET ended = ?, last_score = {_LAST_SCORE} WHERE ended IS NULL", (_now(),))
        return every(db)[-1]


def put_back(db: Connection, salvaged: Iterable[Event]) -> None:
    """Just before their scores, which they number from 1."""
    db.executemany(
        "INSERT INTO events (name, started, ended, after_score, last_score) "
        f"VALUES (?, ?, ?, ? + {_LAST_SCORE}, ? + {_LAST_SCORE})",
        [(it.name, it.started, it.ended, it.after_score, it.last_score) for it in salvaged],
    )


def running(path: Path) -> Event | None:
    with database.reading(path) as db:
        return current(db)


def current(db: Connection) -> Event | None:
    return next((event for event in every(db) if event.ended is None), None)


def every(db: Connection) -> list[Event]:
    """The oldest first."""
    if not database.has_table(db, "events"):
        return []
    query = f"SELECT id, name, started, ended, after_score, last_score FROM events WHERE {_SOUND} ORDER BY id"
    return [Event(*row) for row in db.execute(query)]


def count_scores(db: Connection, event: Event) -> int:
    return int(db.execute(f"SELECT count(*) FROM scores WHERE {event.condition}").fetchone()[0])


def named(db: Connection, name: str) -> Event:
    """The latest of that name, in any letter case."""
    wanted = _checked(name).casefold()
    for event in reversed(every(db)):
        if event.name.casefold() == wanted:
            return event
    raise CabinetError(f"there is no event “{name}”. `cabinet event` lists them")


def _checked(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    # Joiners are not printable, but Persian and emoji need them.
    if flaw := next((it for it in name if not it.isprintable() and it not in "\u200c\u200d"), None):
        raise CabinetError(f"an event's name cannot hold the character U+{ord(flaw):04X}")
    if not 1 <= len(name) <= LONGEST_NAME:
        raise CabinetError(f"an event needs a name of 1 to {LONGEST_NAME} letters")
    return name


def _now() -> str:
    return f"{datetime.now():%Y-%m-%d %H:%M}"
