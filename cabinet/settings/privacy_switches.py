"""The settings that must never come on unasked, and which lines of a file put them in doubt."""

from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from typing import Any

from pydantic import TypeAdapter

from cabinet.core.toml_lines import Entry
from cabinet.settings.keys import keys, tables
from cabinet.settings.spelling import tidy
from cabinet.settings.values import Values
from cabinet.vision.cameras.source import parse_source
from cabinet.visit.settings import PrivacySettings

CAMERA = "camera.source"
OFF_IF_UNKNOWN = (*(f"privacy.{leaf}" for leaf in PrivacySettings.model_fields), "phones.enabled")
"""The camera is not among them: with these off it only steers the game."""
OFF: dict[str, Any] = {**dict.fromkeys(OFF_IF_UNKNOWN, False), CAMERA: "none"}
_MISSPELT = 0.85
_TRUTH = TypeAdapter(bool)


def switched_off(values: Values) -> set[str]:
    return {name for name in OFF if name in values and _is_off(name, values[name])}


def off_values(names: Iterable[str]) -> dict[str, Any]:
    return {name: OFF[name] for name in names}


def is_illegible(entry: Entry) -> bool:
    """Nobody can tell what the line was about."""
    return bool(entry.flaw) and entry.name not in keys() and entry.name not in tables()


def in_doubt(entries: Iterable[Entry], obeyed: Collection[str]) -> set[str]:
    """The switches that a line which is not obeyed may have been meant to turn off."""
    doubted: set[str] = set()
    for entry in entries:
        if entry.name in obeyed:
            continue
        # `privacy.gifs = false` at the end of a file belongs to the last table.
        doubted.update(name for name in OFF if f".{entry.name}".endswith(f".{name}"))
        doubted.update(name for name in OFF if name not in obeyed and _may_mean(entry, name))
    return doubted


def _is_off(name: str, value: object) -> bool:
    try:
        if name == CAMERA:
            return parse_source(str(value)) == "none"
        return not _TRUTH.validate_python(tidy(keys()[name], value))
    except ValueError:
        return False


def _may_mean(entry: Entry, switch: str) -> bool:
    if is_illegible(entry) and switch in OFF_IF_UNKNOWN:
        return True
    if entry.name in keys():
        # With a [table] line lost, its `enabled` is the second one of the table above.
        return bool(entry.flaw) and keys()[entry.name].leaf == keys()[switch].leaf
    said = str(entry.value).strip().lower()
    if not entry.flaw and (not _is_off(CAMERA, said) if switch == CAMERA else said == "true"):
        return False
    table, _, leaf = entry.name.rpartition(".")
    key = keys()[switch]
    return (
        entry.name == key.table
        or (leaf == key.leaf and leaf != "enabled")
        or (key.table == "privacy" and _resembles(table, key.table))
        or _resembles(entry.name, switch)
    )


def _resembles(typed: str, name: str) -> bool:
    return SequenceMatcher(None, typed[:80], name).ratio() >= _MISSPELT
