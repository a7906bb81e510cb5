"""Copies of the database. SQLite makes them under its own locks, so a cabinet may be running."""

import os
import sqlite3
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.core.files import create, locked
from cabinet.storage import damage, database, queries, uptime


def check_new_file(copy: Path) -> None:
    if copy.exists():
        raise CabinetError(f"{copy} already exists. Choose a new name")
    if not copy.parent.is_dir():
        raise CabinetError(f"there is no folder {copy.parent}")


def back_up(path: Path, copy: Path) -> None:
    check_new_file(copy)
    if damage.is_lost(path):
        raise CabinetError(f"{path} has gone, so there is nothing to back up")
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
        database.verify(source, copy)
        with locked(path.parent):
            kept = _keep(path) if path.exists() else None
            if path.exists():
                with database.connect(path) as db:
                    source.backup(db)
            else:
                _copy_whole(source, path)
            with database.connect(path) as db:
                uptime.forget_mark(db)
    return kept


def clear_scores(path: Path) -> Path | None:
    """The counts stay. Returns where the scores are kept, if there were any."""
    # The transaction keeps the cabinet from saving a score between the copy and the deletion.
    with database.reading(path, check=True) as db, database.transaction(db):
        if not queries.best(db, places=1):
            return None
        back_up(path, kept := damage.free_name(path, "before-clear"))
        queries.remove_all_scores(db)
    return kept


def _keep(path: Path) -> Path:
    """A file that this release cannot vouch for is renamed, so that not a byte of it changes."""
    kept = damage.free_name(path, "before-restore")
    try:
        back_up(path, kept)
    except database.DamagedError:
        return damage.set_aside(path)
    except database.NewerError:
        return damage.set_aside(path, "before-restore")
    return kept


def _copy_whole(db: sqlite3.Connection, copy: Path) -> None:
    """Half a backup must never bear a backup's name."""
    draft = copy.with_name(f".{copy.name}.new")
    draft.unlink(missing_ok=True)
    try:
        os.close(create(draft))
        with database.connect(draft) as target:
            db.backup(target)
        draft.rename(copy)
    finally:
        draft.unlink(missing_ok=True)
