"""Which of the operator's files belong in a backup, and under which names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from cabinet.admin.backups.archive import APPLIED_PRESET, MANIFEST, TIME_ZONE, is_litter, leads_outside
from cabinet.core.paths import Home
from cabinet.settings.keys import keys
from cabinet.settings.values import Values
from cabinet.sound.client import theme_files
from cabinet.sound.themes import PROVENANCE_FILE, theme_of

FOLDERS = ("languages", "fonts", "presets")
"""In the settings folder. A backup holds the whole of each."""
THEMES = "sound.theme_folder"

_CABINETS_OWN = ("settings.*toml", "settings.*.off", "scores.*db*", "faults.json", "replays", "backups")
_NEVER_RESTORED = (
    *_CABINETS_OWN,
    MANIFEST,
    APPLIED_PRESET,
    TIME_ZONE,
    "*.sock",
    "first-start*",
    "clock-set",
    "replaced",
    "~*",
)


def named_paths(values: Values) -> dict[str, str]:
    """As typed, by the setting that names each."""
    return {
        name: values[name]
        for name, key in keys().items()
        if (key.names_file and values[name]) or name == THEMES
    }


def start_of(home: Home, key: str) -> Path:
    """Where that setting's relative path starts."""
    return home.data_dir if key == THEMES else home.settings_dir


def path_of(home: Home, key: str, typed: str) -> Path:
    # `Path.expanduser` raises for an unknown user.
    return start_of(home, key) / os.path.expanduser(typed)  # noqa: PTH111


def is_operators(name: str) -> bool:
    """Whether a restore may write there: inside the home, and over none of the cabinet's own files."""
    parts = PurePosixPath(name).parts
    if (
        not parts
        or leads_outside(name)
        or is_litter(name)
        or "\\" in name
        or re.search("[\ud800-\udfff]", name)
    ):
        return False
    return not any(PurePosixPath(parts[0]).match(pattern) for pattern in _NEVER_RESTORED)


def portable_name(home: Home, key: str, typed: str) -> str:
    """What the setting says in a backup. A file from outside the home gets a place inside it."""
    if is_operators(typed):
        return typed
    path, start = path_of(home, key, typed), start_of(home, key)
    if path.is_relative_to(start) and is_operators(inside := str(path.relative_to(start))):
        return inside
    moved = f"files/{key}/{path.name}"
    return moved if key != THEMES and is_operators(moved) else f"files/{key}"


def files_under(path: Path) -> Iterator[Path]:
    """A file itself, or all in a folder. Links to files are followed, and links to folders are not."""
    if path.is_file():
        yield path
    for folder, _, names in os.walk(path, onerror=_unless_absent):
        found = (Path(folder, name) for name in sorted(names))
        yield from (it for it in found if it.is_file() and not is_litter(str(it.relative_to(path))))


def themes_in(folder: Path) -> list[Path]:
    """Only what the cabinet plays, as the folder may be somebody's whole collection."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [it for it in paths if it.is_file() and is_theme(it)]


def is_theme(path: Path) -> bool:
    return theme_of(path) in theme_files() or path.name == PROVENANCE_FILE


def _unless_absent(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        raise error
