"""From values as people type them to checked `Settings`."""

import datetime
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cabinet.core.errors import CabinetError
from cabinet.core.words import Words
from cabinet.settings.keys import Key, keys, spelt, unknown
from cabinet.settings.model import Settings

LANGUAGE_KEYS = ("look.language", "look.second_language")
VERBATIM_KEYS = ("phones.wifi_name", "phones.wifi_password")
"""Spaces and quotes are part of these."""
LONGEST_VALUE = 1000
MOST_SUGGESTIONS = 20

Values = Mapping[str, Any]
"""By dotted key. What is left out has its default."""


@dataclass(frozen=True, slots=True)
class Problem:
    key: str
    """A setting, a table, or a name that is neither."""
    cause: str

    def concerns(self, name: str) -> bool:
        return not self.key or f"{name}.".startswith(f"{self.key}.")


class InvalidError(CabinetError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].cause)
        self.problems = problems


def from_command_line(key: Key, text: str) -> Any:
    """The shell has usually taken the quotes off, so text needs none."""
    if len(text) > LONGEST_VALUE:
        raise CabinetError(f"{key.name} cannot be longer than {LONGEST_VALUE} letters")
    if key.name in VERBATIM_KEYS:
        return text
    try:
        # Inside braces, nothing can follow the value as a comment.
        (value,) = tomllib.loads(f"typed = {{value = {text}}}")["typed"].values()
    except (ValueError, RecursionError):
        value = text
    if key.is_list:
        return value if isinstance(value, list) else text.strip("[] ")
    return text if key.kinds == [str] and not isinstance(value, str) else value


def build(values: Values) -> Settings:
    """Raises `InvalidError`. It does not touch the disk."""
    strangers = [name for name in values if name not in keys()]
    problems = [Problem(name, unknown(name)) for name in strangers[:MOST_SUGGESTIONS]]
    nested: dict[str, Any] = {}
    for key in keys().values():
        table = nested
        for part in key.table.split("."):
            table = table.setdefault(part, {})
        try:
            table[key.leaf] = _tidy(key, values[key.name]) if key.name in values else key.default
        except ValueError:
            problems.append(_wrong_value(key, values[key.name]))
    try:
        settings = Settings.model_validate(nested)
    except ValidationError as error:
        raise InvalidError(problems + [_explain(details, values) for details in error.errors()]) from error
    if problems:
        raise InvalidError(problems)
    return settings


def checked(values: Values, languages: Path) -> Settings:
    """`build`, and then see that the languages can be read."""
    settings = build(values)
    for name in LANGUAGE_KEYS:
        if (code := keys()[name].value_in(settings)) != keys()[name].default:
            try:
                Words(code, languages)
            except CabinetError as error:
                raise InvalidError([Problem(name, f"{name}: {error}")]) from error
    return settings


def salvaged(values: Values, languages: Path, needed: Collection[str] = ()) -> Settings:
    """`checked`, with defaults in place of whatever is wrong. Raises only if that is a `needed` key."""
    try:
        return checked(values, languages)
    except InvalidError as error:
        if fatal := [it for it in error.problems if any(map(it.concerns, needed))]:
            raise InvalidError(fatal) from error
        rest = {
            name: value
            for name, value in values.items()
            if name in keys() and not any(it.concerns(name) for it in error.problems)
        }
        if len(rest) == len(values):
            raise
    return salvaged(rest, languages, needed)


def values_of(settings: Settings) -> dict[str, Any]:
    return {name: key.value_in(settings) for name, key in keys().items()}


def _tidy(key: Key, value: Any) -> Any:
    if len(str(value)) > LONGEST_VALUE:
        raise ValueError("too long")
    if not key.is_list:
        return _tidy_item(key, value)
    if isinstance(value, str):
        value = [item for item in value.split(",") if item.strip()]
    return [_tidy_item(key, item) for item in (value if isinstance(value, list | tuple) else [value])]


def _tidy_item(key: Key, value: Any) -> Any:
    for choice in key.choices:
        if str(choice).lower() == str(value).strip().lower():
            return choice
    if isinstance(value, bool) and bool not in key.kinds:
        raise ValueError("pydantic would take true for 1")
    if key.kinds == [str] and isinstance(value, int | datetime.time):
        return str(value)
    if isinstance(value, str):
        value = value if key.name in VERBATIM_KEYS else value.strip()
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value):
            raise ValueError("control characters, or bytes that are no text")
    return value


def _explain(details: ErrorDetails, values: Values) -> Problem:
    path = [str(part) for part in details["loc"]]
    names = (".".join(path[:length]) for length in range(len(path), 0, -1))
    name = next((name for name in names if name in keys()), ".".join(path))
    if name in keys() and details["type"] != "value_error":
        return _wrong_value(keys()[name], values.get(name), whole=details["type"] == "int_from_float")
    cause = details["msg"].removeprefix("Value error, ")
    return Problem(name, f"{name}: {cause}" if name else cause)


def _wrong_value(key: Key, value: object, whole: bool = False) -> Problem:
    shown = "that" if key.is_secret else spelt(value)
    shown = shown if len(shown) <= 60 else f"{shown[:40]}… ({len(shown)} letters)"
    return Problem(key.name, f"{key.name} must be {'a whole number' if whole else key.allowed}, not {shown}")
