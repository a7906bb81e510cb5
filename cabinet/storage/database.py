"""The SQLite file: its schema, its migrations, and what to do when it is damaged."""

import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.core.files import create

APPLICATION_ID = int.from_bytes(b"Face")
BUSY_S = 10.0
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


class DamagedError(CabinetError):
    pass


@contextmanager
def connect(path: Path, *, must_exist: bool = True) -> Iterator[sqlite3.Connection]:
    """One short use of the file, in autocommit mode. Every failure becomes a `CabinetError`.

    It keeps SQLite's rollback journal: unlike WAL, that opens on a read-only disk and writes nothing to read.
    """
    try:
        if not must_exist and not path.exists():
            with suppress(FileExistsError):
                os.close(create(path))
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
    with connect(path, must_exist=False) as db:
        _migrate(db, path)
        yield db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Like `opened`, but makes no file: a cabinet that has never run has an empty database."""
    if path.exists():
        with opened(path) as db:
            yield db
    else:
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            _migrate(db, path)
            yield db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Raises if this release must leave the file alone."""
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise DamagedError(f"{path} is not a Facecade database")
    if version > len(MIGRATIONS):
        raise CabinetError(f"{path} is from a newer Facecade. Upgrade again, or move the file away")
    return int(version)


def verify(db: sqlite3.Connection, path: Path) -> None:
    """Reads the whole file."""
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(f"{path} is damaged: {verdict.splitlines()[-1]}")


def free_name(path: Path, label: str) -> Path:
    names = (path.with_stem(f"{path.stem}.{label}-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def set_aside(path: Path) -> Path:
    """Rename a damaged file and its journal."""
    aside = free_name(path, "damaged")
    try:
        with suppress(FileNotFoundError):
            Path(f"{path}-journal").rename(f"{aside}-journal")
        return path.rename(aside)
    except OSError as error:
        raise CabinetError(f"{path} is damaged and cannot be set aside: {error.strerror}") from error


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    if version_of(db, path) == len(MIGRATIONS):
        return
    with transaction(db):
        # Asked again under the lock, in case another process came first.
        for statement in itertools.chain(*MIGRATIONS[version_of(db, path) :]):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
