"""Which of the boot partition's files have been taken. The cabinet cannot write there.

Each has an empty file in the home, which cannot be damaged into taking an old backup again.
"""

import hashlib
import os
from pathlib import Path

from cabinet.admin.backups.journal import kept_folder
from cabinet.core.files import create, make_folder, sync_folder
from cabinet.core.paths import Home

CLONE = "facecade-clone"
_SAMPLE = 1 << 20


def marks_folder(home: Home) -> Path:
    return kept_folder(home) / ".taken"


def use_of_backup(path: Path) -> str:
    """Part of its mark, so that one which was cloned can be renamed and restored whole."""
    return CLONE if path.name.lower().startswith(CLONE) else ""


def mark_of(home: Home, path: Path, name: str = "") -> Path:
    """By content, as FAT's dates shift with the time zone. A zip's end has every file's checksum."""
    with path.open("rb") as file:
        start, size = file.read(_SAMPLE), file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _SAMPLE))
        digest = hashlib.sha256(os.fsencode(f"{name} {size} ") + start + file.read())
    return marks_folder(home) / digest.hexdigest()


def set_mark(mark: Path) -> None:
    make_folder(mark.parent)
    if not mark.exists():
        os.close(create(mark))
    sync_folder(mark.parent)
