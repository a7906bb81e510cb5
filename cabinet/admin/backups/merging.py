"""The settings that a restore leaves: the backup's, and some of this cabinet's own."""

import secrets
from dataclasses import dataclass
from typing import Any

from cabinet.admin.backups import contents
from cabinet.admin.backups.archive import SETTINGS, Backup
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.core.toml_lines import scan
from cabinet.settings.editing import edited
from cabinet.settings.effective import effective
from cabinet.settings.keys import keys
from cabinet.settings.privacy_switches import OFF, off_values, switched_off
from cabinet.settings.reading import Reading, interpret, read_file
from cabinet.settings.values import Values, values_of

_WIFI_NAME, _WIFI_PASSWORD = "phones.wifi_name", "phones.wifi_password"
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True, slots=True)
class Merged:
    text: str
    values: Values
    notes: list[str]
    """What the operator would not expect."""


def merged_settings(home: Home, backup: Backup, clone: bool) -> Merged:
    """Raises if the backup's settings have a mistake, or name a path outside the home."""
    with backup.unpacked(SETTINGS) as path:
        reading = _checked(interpret(read_file(path), home.languages, {}, {}))
    theirs, own, notes = values_of(reading.settings), values_of(effective(home).reading.settings), list[str]()
    # A switch that the backup does not mention gives no leave to turn it on.
    changes: dict[str, Any] = off_values(switched_off(own) - reading.obeyed.keys())
    if clone:
        changes |= {name: own[name] for name, key in keys().items() if key.is_local}
        changes |= off_values(switched_off(theirs))
    else:
        changes |= _secrets(theirs, own, backup.manifest.left_out, notes)
    changes = {name: it for name, it in changes.items() if it != theirs[name]}
    # A switch that is left out of the file would be taken for a lost line.
    changes = {name: theirs[name] for name in OFF.keys() - reading.obeyed.keys()} | changes
    text = edited(reading.document, changes)
    values = values_of(_checked(interpret(scan(text, home.settings_file), home.languages, {}, {})).settings)
    for key, typed in contents.named_paths(values).items():
        if not contents.is_operators(typed):
            raise CabinetError(
                f"{backup.path} is refused: {key} is {typed!r}, "
                "a path outside the operator's part of the home"
            )
    if switched_on := sorted(switched_off(own) - switched_off(values)):
        notes.append(f"Switched on, as the backup says: {', '.join(switched_on)}")
    return Merged(text, values, notes)


def _checked(reading: Reading) -> Reading:
    """A key of a later release, or of a game that is not installed, is no reason to refuse."""
    if mistakes := [problem for problem in reading.problems if not problem.harmless]:
        raise CabinetError(str(mistakes[0]))
    if not reading.document.entries:
        raise CabinetError(f"{reading.document.path} is empty")
    return reading


def _secrets(theirs: Values, own: Values, left_out: list[str], notes: list[str]) -> dict[str, Any]:
    """For those that the backup lacks."""
    found = {}
    for name in (name for name, key in keys().items() if key.is_secret and not theirs[name]):
        if name not in left_out:
            another_open_network = name == _WIFI_PASSWORD and theirs[_WIFI_NAME] not in ("", own[_WIFI_NAME])
            found[name] = theirs[name] if another_open_network else own[name]
        elif own[name]:
            found[name] = own[name]
            notes.append(f"{name} is not in the backup, so this cabinet keeps its own")
        elif name.endswith("password"):
            found[name] = "".join(secrets.choice(_UNMISTAKABLE) for _ in range(12))
            notes.append(f"{name} is not in the backup, so it is a new one")
        else:
            notes.append(f"{name} is not in the backup. Set it again")
    return found
