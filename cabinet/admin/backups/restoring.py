"""Restoring a backup, also on a running cabinet. Nothing changes until all is checked and on the disk."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from cabinet.admin.backups import contents, journal, undo_copies
from cabinet.admin.backups.archive import APPLIED_PRESET, SCORES, TIME_ZONE, Backup, open_backup
from cabinet.admin.backups.making import write_backup
from cabinet.admin.backups.merging import merged_settings
from cabinet.core.errors import CabinetError
from cabinet.core.files import create, make_folder
from cabinet.core.paths import Home
from cabinet.settings.keys import keys
from cabinet.settings.values import Values

_UNDO = "cabinet.zip"


@dataclass(frozen=True, slots=True)
class Restored:
    summary: str
    kept: Path | None
    """A backup of the cabinet as it was. None if the home was empty."""
    notes: list[str]


def restore(
    home: Home, path: Path, *, clone: bool = False, marks: Sequence[Path] = (), stale: Sequence[Path] = ()
) -> Restored:
    """The empty files `marks` are made, and the files `stale` removed, if and only if it is restored."""
    with open_backup(path) as backup:
        backup.verify()
        with journal.turn(home):
            return _restore(home, backup, clone, marks, stale)


def _restore(
    home: Home, backup: Backup, clone: bool, marks: Sequence[Path], stale: Sequence[Path]
) -> Restored:
    settings = merged_settings(home, backup, clone)
    placed = _places(home, backup, settings.values, clone)
    removed = [path for path in _replaced_whole(home, settings.values) if path not in placed]
    with_scores = not clone and backup.holds(SCORES)
    if with_scores:
        with backup.scores():
            pass
    elif not clone:
        settings.notes.append("The backup holds no scores, so this cabinet keeps its own")
    journal.draft_of(home.database).unlink(missing_ok=True)
    with ExitStack() as drafts:
        for path, name in (placed | ({home.database: SCORES} if with_scores else {})).items():
            with _drafting(home, path, drafts) as file:
                backup.copy(name, file)
        with _drafting(home, home.settings_file, drafts) as file:
            file.write(settings.text.encode())
        for mark in marks:
            with _drafting(home, mark, drafts):
                pass
        kept = _keep(home, [*placed, *removed])
        try:
            journal.commit(home, [*placed, *marks], [*removed, *stale])
        except (CabinetError, OSError) as error:
            if journal.is_committed(home):
                raise CabinetError(f"{error}. The next start, backup or restore finishes this one") from error
            if kept:
                kept.unlink()
            raise
    for name in _UNDO, home.database.name:
        undo_copies.prune(journal.kept_folder(home) / name)
    made, what = backup.manifest, "look and rules" if clone else "backup"
    summary = f"Restored the {what} of {made.name[:64]}, made on {made.made[:10]}"
    return Restored("".join(filter(str.isprintable, summary)), kept, settings.notes)


def _places(home: Home, backup: Backup, values: Values, clone: bool) -> dict[Path, str]:
    """Where each of the backup's files goes. One that the cabinet would never read is not unpacked."""
    names = [PurePosixPath(name) for name in backup.names]
    places = {
        home.settings_dir / it: str(it) for it in names if it.parent.parts and it.parts[0] in contents.FOLDERS
    }
    for key, typed in contents.named_paths(values).items():
        named, start = PurePosixPath(typed), contents.start_of(home, key)
        if key == contents.THEMES:
            themes = (named / it.name for it in names if contents.is_theme(Path(it.name)))
            places |= {start / it: str(it) for it in themes if backup.holds(str(it))}
        elif backup.holds(str(named)) and not (clone and keys()[key].is_local):
            places[start / named] = str(named)
    # A clone takes the values in force as its usual ones, since a preset may have changed local settings.
    kept_apart = {} if clone else {home.applied_preset: APPLIED_PRESET, home.time_zone: TIME_ZONE}
    places |= {path: name for path, name in kept_apart.items() if backup.holds(name)}
    for path in places:
        if path.is_dir() or any(it in places or it.is_file() for it in path.parents):
            raise CabinetError(f"{backup.path} is refused: {path} would be both a file and a folder")
    return places


def _replaced_whole(home: Home, values: Values) -> Iterator[Path]:
    """Files that the cabinet finds by their names alone, so one that stayed would change its look."""
    for folder in contents.FOLDERS:
        yield from contents.files_under(home.settings_dir / folder)
    yield from contents.themes_in(home.data_dir / values[contents.THEMES])
    yield from contents.files_under(home.applied_preset)


@contextmanager
def _drafting(home: Home, path: Path, drafts: ExitStack) -> Iterator[IO[bytes]]:
    draft = journal.draft_of(path)

    def discard() -> None:
        if not journal.is_committed(home):
            with suppress(OSError):
                draft.unlink()

    drafts.callback(discard)
    make_folder(path.parent)
    draft.unlink(missing_ok=True)
    with os.fdopen(create(draft), "wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _keep(home: Home, touched: list[Path]) -> Path | None:
    replaced = {}
    for path in filter(Path.is_file, [*touched, home.settings_file]):
        start = home.settings_dir if path.is_relative_to(home.settings_dir) else home.data_dir
        replaced[str(path.relative_to(start))] = path
    if not replaced and not home.database.exists():
        return None
    kept = undo_copies.next_copy(journal.kept_folder(home) / _UNDO)
    return write_backup(home, kept, passwords=True, replaced=replaced).path
