"""Copies of the database. SQLite makes them under its own locks, so a cabinet may be running."""

import sqlite3
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.storage import database


def back_up(path: Path, copy: Path) -> None:
    if copy.exists():
        raise CabinetError(f"{copy} already exists. Choose a new name")
    if not copy.parent.is_dir():
        raise CabinetError(f"there is no folder {copy.parent}")
    with database.reading(path) as db:
        database.verify(db, path)
        _copy_whole(db, copy)


def restore(path: Path, copy: Path) -> Path | None:
    """Returns where the replaced scores are kept, if there were any."""
    if not copy.is_file():
        raise CabinetError(f"there is no file {copy}")
    if path.exists() and path.samefile(copy):
        raise CabinetError(f"{copy} is the database in use")
    with database.connect(copy) as source:
        if not database.version_of(source, copy):
            raise CabinetError(f"{copy} is empty")
        database.verify(source, copy)
        kept = _keep(path) if path.exists() else None
        with database.connect(path, must_exist=False) as db:
            source.backup(db)
    return kept


def _keep(path: Path) -> Path:
    kept = database.free_name(path, "before-restore")
    try:
        back_up(path, kept)
    except database.DamagedError:
        return database.set_aside(path)
    return kept


def _copy_whole(db: sqlite3.Connection, copy: Path) -> None:
    """Half a backup must never bear a backup's name."""
    draft = copy.with_name(f".{copy.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with database.connect(draft, must_exist=False) as target:
            db.backup(target)
        draft.rename(copy)
    finally:
        draft.unlink(missing_ok=True)
