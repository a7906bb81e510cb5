"""Presets: a few settings that are laid over the usual ones, and can be taken off again."""

import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cabinet.admin.safe_changes import change_safely
from cabinet.core.errors import CabinetError
from cabinet.core.files import write_atomically
from cabinet.core.paths import Home
from cabinet.core.toml_lines import read_document, tidy_name
from cabinet.settings.keys import find_key, keys, spelt
from cabinet.settings.live import in_force
from cabinet.settings.privacy_switches import OFF

USUAL = "usual"
"""Not a file: it takes the last preset off."""
LONGEST_NAME = 40
MOST_PRESETS = 30
_BUILT_IN = Path(str(files("cabinet.assets") / "presets"))


class _Applied(BaseModel):
    name: str = USUAL
    usual: dict[str, Any] = {}
    """What the preset's keys were before."""


def names(home: Home) -> list[str]:
    return [USUAL, *(path.stem for path in _files(home).values())]


def current(home: Home) -> str:
    return _applied(home).name


def apply(home: Home, name: str) -> dict[str, Any]:
    """Takes the last preset off too. Returns the settings that it wrote."""
    path = _files(home).get(tidy_name(name))
    if not path and tidy_name(name) != USUAL:
        raise CabinetError(f"there is no preset {name[:80]!r}: choose from {', '.join(names(home))}")
    values, settings = _read(path) if path else {}, in_force(home)
    earlier = {key: value for key, value in _applied(home).usual.items() if key in keys()}
    # A privacy switch that a preset turns off stays off.
    usual = {key: earlier.get(key, keys()[key].value_in(settings)) for key in values if key not in OFF}
    written = change_safely(home, earlier | values)
    applied = _Applied(name=path.stem if path else USUAL, usual=usual)
    write_atomically(home.applied_preset, json.dumps(applied.model_dump()).encode())
    return written


def save(home: Home, name: str, wanted: Iterable[str]) -> Path:
    """Keep the present values of some keys as a new preset."""
    name = " ".join(name.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()) or "/" in name or name[0] == ".":
        raise CabinetError(f"a preset's name has 1 to {LONGEST_NAME} letters, with no / and no dot first")
    if tidy_name(name) in (USUAL, *_files(home)):
        raise CabinetError(f"there is already a preset {name!r}: choose another name")
    if len(_files(home)) >= MOST_PRESETS:
        raise CabinetError(f"there are already {MOST_PRESETS} presets: remove one from {home.presets}")
    settings, path = in_force(home), home.presets / f"{name}.toml"
    write_atomically(path, dotted_toml({key: keys()[key].value_in(settings) for key in wanted}))
    return path


def dotted_toml(values: Mapping[str, object]) -> bytes:
    return "".join(f"{key} = {spelt(value)}\n" for key, value in values.items()).encode()


def _files(home: Home) -> dict[str, Path]:
    """By tidied name. The operator's own take the place of ours."""
    paths = (path for folder in (_BUILT_IN, home.presets) for path in sorted(folder.glob("[!.]*")))
    found = {tidy_name(path.stem): path for path in paths if path.suffix.lower() == ".toml"}
    return {name: path for name, path in found.items() if name != USUAL}


def _read(path: Path) -> dict[str, Any]:
    document, values = read_document(path), {}
    for entry in document.entries:
        # Ours have keys of games that may not be installed, and a copied settings file has a version.
        if entry.name == "version" or (path.parent == _BUILT_IN and entry.name not in keys()):
            continue
        try:
            if entry.flaw:
                raise CabinetError(entry.flaw)
            values[find_key(entry.name).name] = entry.value
        except CabinetError as error:
            raise CabinetError(f"{document.place(entry.line)}: {error}") from error
    return values


def _applied(home: Home) -> _Applied:
    try:
        return _Applied.model_validate_json(home.applied_preset.read_bytes())
    except (OSError, ValueError):
        return _Applied()
