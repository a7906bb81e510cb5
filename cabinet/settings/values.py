"""From values by dotted key to checked `Settings`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cabinet.core.errors import CabinetError
from cabinet.settings.keys import Key, keys, spelt, unknown
from cabinet.settings.model import Settings
from cabinet.settings.spelling import AmbiguousError, tidy

Values = Mapping[str, Any]
"""By dotted key. What is left out has its default."""


@dataclass(frozen=True, slots=True)
class Problem:
    key: str
    """A setting, a table, or a name that is neither."""
    cause: str
    place: str = ""
    harmless: bool = False
    """It does not stop the file from being kept as the last good one."""

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause

    def concerns(self, name: str) -> bool:
        return not self.key or f"{name}.".startswith(f"{self.key}.")

    @property
    def blamed(self) -> list[str]:
        """Its key, or those that the cause names if it is about several."""
        if self.key in keys():
            return [self.key]
        words = set(re.findall(r"\w+(?:\.\w+)*", self.cause))
        return [name for name in keys() if {name, name.removeprefix(f"{self.key}.")} & words]


class InvalidError(CabinetError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].cause)
        self.problems = problems


def build(values: Values) -> Settings:
    """Raises `InvalidError`. It does not touch the disk."""
    problems = [Problem(name, unknown(name)) for name in values if name not in keys()]
    nested: dict[str, Any] = {}
    for key in keys().values():
        table = nested
        for part in key.table.split("."):
            table = table.setdefault(part, {})
        try:
            table[key.leaf] = tidy(key, values[key.name]) if key.name in values else key.default
        except AmbiguousError as error:
            problems.append(Problem(key.name, f"{key.name}: {error}"))
        except ValueError:
            problems.append(_wrong_value(key, values[key.name]))
    try:
        settings = Settings.model_validate(nested)
    except ValidationError as error:
        raise InvalidError(problems + [_explain(details, values) for details in error.errors()]) from error
    if problems:
        raise InvalidError(problems)
    return settings


def salvaged(values: Values, fallback: Values) -> tuple[Settings, list[Problem], set[str]]:
    """Each wrong value gives way to its `fallback`, or else its default. Also returns why, and which."""
    values = dict(values)
    problems: dict[Problem, None] = {}
    replaced: set[str] = set()
    while True:
        try:
            return build(values), list(problems), replaced
        except InvalidError as error:
            found = error.problems
        problems.update({it: None for it in found if it.key not in replaced})
        blamed = {name for it in found for name in it.blamed if name in values}
        wrong = blamed or {name for name in values if any(it.concerns(name) for it in found)}
        if not wrong:
            # A default is at fault, so nothing is left to give way.
            raise InvalidError(found)
        for name in wrong:
            if name in fallback and name not in replaced:
                values[name] = fallback[name]
            else:
                del values[name]
            replaced.add(name)


def values_of(settings: Settings) -> dict[str, Any]:
    return {name: key.value_in(settings) for name, key in keys().items()}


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
