"""The SQLite file: its schema, its migrations, and how damage is noticed."""

import itertools
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.core.files import locked, write_atomically

APPLICATION_ID = int.from_bytes(b"Face")
BUSY_S = 10.0
QUICK_TO_VERIFY = 4 << 20
"""Bytes, which hold about 40,000 scores."""
_WRITE_VERSION_AT = 18
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
# A garbled schema or text has no error code of its own.
_DAMAGE_WORDS = ("no such table", "no such column", "no column named", "unsupported file format", "decode")

# The schema's version is the number of these that have been run. Add to the end, and never edit one.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE boards (
            id INTEGER PRIMARY KEY, game TEXT NOT NULL, faces INTEGER NOT NULL, rules TEXT NOT NULL,
            timed INTEGER NOT NULL, UNIQUE (game, faces, rules, timed))""",
        """CREATE TABLE scores (
            id INTEGER PRIMARY KEY AUTOINCREMENT, board INTEGER NOT NULL REFERENCES boards,
            points INTEGER NOT NULL, sort_key INTEGER NOT NULL, colour INTEGER NOT NULL,
            animal INTEGER NOT NULL, day TEXT NOT NULL)""",
        "CREATE INDEX best_of_all_time ON scores (board, sort_key)",
        "CREATE INDEX best_of_a_day ON scores (board, day, sort_key)",
        """CREATE TABLE usage (
            day TEXT, tally TEXT, game TEXT, input TEXT, count INTEGER NOT NULL,
            PRIMARY KEY (day, tally, game, input)) WITHOUT ROWID""",
    ),
]
# SQLite has no checksums, but it can compare a row with its indexes. With these, every value is held twice.
# They are no migration, as any release keeps them up to date, and so a rollback still opens the file.
_SECOND_COPIES = (
    "CREATE INDEX IF NOT EXISTS copy_of_scores ON scores (points, colour, animal)",
    "CREATE INDEX IF NOT EXISTS copy_of_usage ON usage (count)",
)
# Nor are these, which an earlier release ignores. A file gains them at its first write.
_ADDED_TABLES = (
    """CREATE TABLE IF NOT EXISTS events (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        after_score INTEGER NOT NULL, last_score INTEGER)""",
    """CREATE TABLE IF NOT EXISTS uptime_mark (
        id INTEGER PRIMARY KEY CHECK (id = 1), until INTEGER NOT NULL, clock_was_set INTEGER NOT NULL)""",
)
_ADDITIONS = (*_SECOND_COPIES, *_ADDED_TABLES)


class DamagedError(CabinetError):
    pass


class NewerError(CabinetError):
    pass


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """One short use of the file, in autocommit mode. Every failure becomes a `CabinetError`.

    It keeps SQLite's rollback journal: unlike WAL, that opens on a read-only disk and writes nothing to read.
    """
    try:
        address = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, BUSY_S, isolation_level=None, uri=True)) as db:
            db.execute("PRAGMA synchronous = EXTRA")
            yield db
    except OSError as error:
        raise CabinetError(f"{path}: {error.strerror}") from error
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE_CODES or any(words in str(error) for words in _DAMAGE_WORDS):
            raise DamagedError(f"{path} is damaged: {error}") from error
        raise CabinetError(f"{path}: {error}") from error


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """The database, made if need be, at the newest version."""
    if not path.exists():
        _create(path)
    with connect(path) as db:
        _migrate(db, path)
        yield db


@contextmanager
def reading(path: Path, *, check: bool = False) -> Iterator[sqlite3.Connection]:
    """Like `opened`, but makes no file: a cabinet that has never run has an empty database.

    `check` verifies the file first, if that is quick.
    """
    if path.exists():
        with opened(path) as db:
            if check and is_quick_to_verify(path):
                verify(db, path)
            yield db
    else:
        with _empty(*_statements(len(MIGRATIONS))) as db:
            yield db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        for statement in _ADDED_TABLES:
            db.execute(statement)
        yield
        for statement in _SECOND_COPIES:
            db.execute(statement)


def has_table(db: sqlite3.Connection, name: str) -> bool:
    """Reading never adds a table, so that it works on a read-only disk and leaves a backup as it is."""
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchall())


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """Raises unless the schema is, to the letter, that of a version which this release knows."""
    owner, version, found = _read_schema(db)
    if not found:
        raise DamagedError(f"{path} is damaged: it is empty")
    if owner != APPLICATION_ID or version < 1:
        raise DamagedError(f"{path} is damaged, or is not a Facecade database")
    if version > len(MIGRATIONS):
        raise NewerError(
            f"{path} is from a newer Facecade. Upgrade again, or use `cabinet scores restore`, which keeps it"
        )
    needed = _schema_made_by(*_statements(version))
    for name, sql in _schema_made_by(*_statements(version), *_ADDITIONS).items():
        if (name in needed or name in found) and found.get(name, "") != sql:
            raise DamagedError(f"{path} is damaged: the schema of {name} has changed")
    return version


def is_quick_to_verify(path: Path) -> bool:
    return path.stat().st_size <= QUICK_TO_VERIFY


def verify(db: sqlite3.Connection, path: Path) -> None:
    """Reads the whole file."""
    version_of(db, path)
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(f"{path} is damaged: {verdict.splitlines()[-1]}")
    # SQLite takes this for a read-only file. Opening the file ourselves would drop this process's locks.
    if path.exists() and is_quick_to_verify(path) and db.serialize()[_WRITE_VERSION_AT] > 2:
        raise DamagedError(f"{path} is damaged: its header forbids writing")


def _create(path: Path) -> None:
    """It appears whole, so an empty file is always a damaged one."""
    try:
        with locked(path.parent), _empty(*_statements(len(MIGRATIONS)), *_ADDITIONS) as db:
            if not path.exists():
                write_atomically(path, db.serialize())
    except OSError as error:
        raise CabinetError(f"{path}: {error.strerror}") from error


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    if version_of(db, path) == len(MIGRATIONS):
        return
    with transaction(db):
        # Asked again under the lock, in case another process came first.
        for statement in _statements(len(MIGRATIONS), since=version_of(db, path)):
            db.execute(statement)


def _statements(version: int, since: int = 0) -> list[str]:
    return [*itertools.chain(*MIGRATIONS[since:version]), f"PRAGMA user_version = {version}"]


@contextmanager
def _empty(*statements: str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)
        yield db


def _read_schema(db: sqlite3.Connection) -> tuple[int, int, dict[str, str | None]]:
    """The application's id, the version, and the text of each table and index, all as of one moment."""
    rows = db.execute(
        "SELECT application_id, user_version, name, sql "
        "FROM pragma_application_id, pragma_user_version LEFT JOIN sqlite_master"
    ).fetchall()
    return rows[0][0], rows[0][1], {name: sql for *_, name, sql in rows if name}


@cache
def _schema_made_by(*statements: str) -> dict[str, str | None]:
    with _empty(*statements) as db:
        return _read_schema(db)[2]
