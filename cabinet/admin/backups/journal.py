"""Makes a restore all or nothing, even across a power cut.

Each new file is first written as a hidden draft beside its place. Writing the journal commits the restore:
from then on it is finished, if need be by the next start, backup or restore.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from cabinet.admin.backups import undo_copies
from cabinet.core.errors import CabinetError
from cabinet.core.files import locked, make_folder, sync_folder, write_atomically
from cabinet.core.paths import Home
from cabinet.settings import editing
from cabinet.settings.reading import interpret, read_file
from cabinet.storage import backup as score_backup


class Journal(BaseModel):
    """Paths are relative, as a card may be put into another computer."""

    placed: list[Path] = []
    removed: list[Path] = []


def kept_folder(home: Home) -> Path:
    """Holds what restores have replaced, and the journal."""
    return home.data_dir / "backups"


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.restoring")


@contextmanager
def turn(home: Home) -> Iterator[None]:
    """One restore at a time, with any earlier one finished."""
    home.data_dir.mkdir(parents=True, exist_ok=True)
    home.settings_dir.mkdir(parents=True, exist_ok=True)
    make_folder(kept_folder(home))
    with locked(kept_folder(home)):
        if _file(home).exists():
            _apply(home)
        yield


def finish(home: Home) -> bool:
    """Returns whether there was a restore to finish."""
    if not is_committed(home):
        return False
    with turn(home):
        return True


def is_committed(home: Home) -> bool:
    return _file(home).exists()


def commit(home: Home, placed: list[Path], removed: list[Path]) -> None:
    """Put the drafts in their places, with those of the settings and, if there is one, the scores."""
    for folder in {path.parent for path in (*placed, home.settings_file, home.database)}:
        sync_folder(folder)
    placed, removed = (
        [Path(os.path.relpath(it, home.data_dir)) for it in paths] for paths in (placed, removed)
    )
    write_atomically(_file(home), Journal(placed=placed, removed=removed).model_dump_json().encode())
    try:
        _apply_scores(home)
    except (CabinetError, OSError):
        # Only this step needs much room or may find its file busy. It is first, so it can be called off.
        _file(home).unlink()
        raise
    _apply(home)


def _apply(home: Home) -> None:
    """Each step may be done twice."""
    try:
        journal = Journal.model_validate_json(_file(home).read_bytes())
    except ValidationError as error:
        _file(home).unlink()
        raise CabinetError("an interrupted restore cannot be finished. Restore the backup again") from error
    _apply_scores(home)
    placed, removed = (
        [Path(os.path.normpath(home.data_dir / it)) for it in paths]
        for paths in (journal.placed, journal.removed)
    )
    for path in removed:
        path.unlink(missing_ok=True)
    for path in placed:
        if draft_of(path).exists():
            draft_of(path).replace(path)
    for folder in {path.parent for path in (*placed, *removed)}:
        sync_folder(folder)
    # Last, so that a running cabinet finds the files that the settings name.
    if (settings := draft_of(home.settings_file)).exists():
        editing.overwrite(home, interpret(read_file(settings), home.languages, {}, {}))
        settings.unlink()
    _file(home).unlink()
    sync_folder(kept_folder(home))


def _apply_scores(home: Home) -> None:
    if (scores := draft_of(home.database)).exists():
        kept = score_backup.restore(home.database, scores)
        if kept and undo_copies.LABEL in kept.name:
            with suppress(OSError):  # The scores have been replaced, so it is too late to fail.
                kept.rename(undo_copies.next_copy(kept_folder(home) / home.database.name))
        sync_folder(home.data_dir)
        scores.unlink()


def _file(home: Home) -> Path:
    return kept_folder(home) / ".journal.json"
