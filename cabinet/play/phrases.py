"""Reads the phrases that ship with the cabinet and with each game."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

FALLBACK = "en"
_LANGUAGES = files("cabinet.assets") / "languages"


def built_in_languages() -> list[str]:
    return sorted(folder.name for folder in _LANGUAGES.iterdir())


@cache
def cabinet_phrases(language: str) -> Mapping[str, str]:
    parts = (_LANGUAGES / language).iterdir() if language in built_in_languages() else ()
    return {key: text for part in parts for key, text in _read(part)}


def game_phrases(folder: Traversable) -> dict[str, dict[str, str]]:
    """By language, from `words/CODE.toml` in a game's folder."""
    parts = (part for part in (folder / "words").iterdir() if part.name.endswith(".toml"))
    return {part.name.removesuffix(".toml"): dict(_read(part)) for part in parts}


def _read(file: Traversable) -> Iterator[tuple[str, str]]:
    return _flat(tomllib.loads(file.read_text(encoding="utf-8-sig")))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, str(value)
