"""Deletes the uploads that nothing names any more, so that they cannot fill the card."""

import hashlib
import logging
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cabinet.admin.backups import journal
from cabinet.admin.operator_files import picture_paths
from cabinet.core.files import locked
from cabinet.core.paths import Home
from cabinet.settings.live import in_force

KEPT_UNUSED = 5

log = logging.getLogger(__name__)


def stamped(stem: str, suffix: str, data: bytes) -> str:
    """A file's name that goes with its content."""
    return f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}{suffix}"


def replaced_folder(home: Home) -> Path:
    return home.uploads / "replaced"


def delete_old_uploads(home: Home, slots: Collection[str]) -> None:
    """An upload is `stamped` with its slot, so a file that the operator has added or altered is not one."""
    try:
        folders = (home.uploads, replaced_folder(home))
        found = [path for folder in folders for path in folder.glob("*-*") if _slot_of(path) in slots]
        if len(found) <= KEPT_UNUSED:
            return
        with journal.turn(home), locked(home.settings_dir):
            for path in _unused(home, found)[:-KEPT_UNUSED]:
                if path.name == stamped(_slot_of(path), path.suffix, path.read_bytes()):
                    path.unlink()
                    log.info("staff page: deleted %s, which is no longer used", path)
    except OSError as error:
        log.warning("staff page: old uploads are not deleted: %s", error)


def _slot_of(path: Path) -> str:
    return path.name.rpartition("-")[0]


def _unused(home: Home, paths: list[Path]) -> list[Path]:
    """The oldest first. Any mention counts, as a file with a mistake may yet be mended."""
    texts = b"\n".join(_settings_texts(home))
    linked = {path.resolve() for path in picture_paths(home, in_force(home)).values()}
    unused = (path for path in paths if path.name.encode() not in texts and path.resolve() not in linked)
    return sorted(unused, key=lambda path: path.stat().st_mtime_ns)


def _settings_texts(home: Home) -> Iterator[bytes]:
    """The settings, and all that can bring other settings into force."""
    copies = (path for folder in (home.settings_dir, home.data_dir) for path in folder.glob("settings*"))
    for path in (*copies, *home.presets.glob("*"), home.applied_preset, home.boot_file):
        if path and path.is_file():
            yield path.read_bytes()
    # The undo of a restore holds the pictures that were in use, but not those of its presets.
    for path in journal.kept_folder(home).glob("*.zip"):
        with suppress(BadZipFile, zlib.error), ZipFile(path) as undo:
            yield from (
                undo.read(name) for name in undo.namelist() if name.lower().endswith((".toml", ".json"))
            )
