"""Everything that visitors read, in the cabinet's language."""

import string
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError

FALLBACK = "en"
LARGEST_FILE = 256 << 10
LONGEST_PHRASE = 200


class Words:
    """One language. A file `CODE.toml` in `own_folder` adds a language, or rewords one of ours.

    Whatever a language leaves out is shown in English.
    """

    def __init__(self, language: str = FALLBACK, own_folder: Path | None = None) -> None:
        self.language = language
        own_file = own_folder / f"{language}.toml" if own_folder else None
        own = _read_own(own_file) if own_file and own_file.exists() else None
        if own is None and language not in built_in_languages():
            known = ", ".join(built_in_languages())
            raise CabinetError(f"there is no language {language!r}: choose from {known}, or add {own_file}")
        self.phrases: Mapping[str, str] = {**built_in(FALLBACK), **built_in(language), **(own or {})}

    def __call__(self, key: str, **values: object) -> str:
        phrase = self.phrases[key]
        return phrase.format_map(values) if values else phrase

    def table(self, name: str) -> dict[str, str]:
        """The phrases under one table, by the rest of their keys."""
        prefix = f"{name}."
        return {
            key.removeprefix(prefix): text for key, text in self.phrases.items() if key.startswith(prefix)
        }


def built_in_languages() -> list[str]:
    return sorted(folder.name for folder in files("cabinet.assets").joinpath("languages").iterdir())


@cache
def built_in(language: str) -> Mapping[str, str]:
    if language not in built_in_languages():
        return {}
    parts = files("cabinet.assets").joinpath("languages").joinpath(language).iterdir()
    return {
        key: text for part in parts for key, text in _flat(tomllib.loads(part.read_text(encoding="utf-8")))
    }


def blanks(phrase: str) -> set[str]:
    """Each `{blank}` in a phrase, with any conversion or format that it asks for."""
    return {
        f"{name}{conversion or ''}{form}"
        for _, name, form, conversion in string.Formatter().parse(phrase)
        if name is not None
    }


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        key = prefix + name.strip().lower()
        if isinstance(value, dict):
            yield from _flat(value, f"{key}.")
        else:
            yield key, value


def _read_own(path: Path) -> dict[str, str]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE >> 10} KiB")
        return {key: _checked(key, text) for key, text in _flat(tomllib.loads(path.read_text("utf-8-sig")))}
    except (OSError, ValueError, RecursionError) as error:
        raise CabinetError(f"{path}: {error}") from error


def _checked(key: str, text: object) -> str:
    english = built_in(FALLBACK).get(key)
    if english is None:
        raise ValueError(f"there is no phrase {key!r}")
    if not isinstance(text, str) or len(text) > LONGEST_PHRASE:
        raise ValueError(f"{key} must be text in quotes, of at most {LONGEST_PHRASE} letters")
    if unknown := blanks(text) - blanks(english):
        raise ValueError(f"{key} cannot have the blank {{{min(unknown)}}}. In English it is: {english}")
    return " ".join(unicodedata.normalize("NFC", text).split())
