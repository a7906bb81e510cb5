"""Every setting by its dotted key, with what the file and the reference page say about it."""

import difflib
import inspect
import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, reduce
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from cabinet.core.errors import CabinetError
from cabinet.core.section import Applies
from cabinet.core.toml_lines import tidy_name
from cabinet.settings.model import Settings


@dataclass(frozen=True, slots=True)
class Key:
    name: str
    field: FieldInfo
    default: Any
    in_local_table: bool

    @property
    def table(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def leaf(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_list(self) -> bool:
        return isinstance(self.default, list)

    @property
    def is_secret(self) -> bool:
        return bool(self._extra("secret")) or self.name.endswith("password")

    @property
    def is_local(self) -> bool:
        return self.in_local_table or self.is_secret or bool(self._extra("local"))

    @property
    def names_file(self) -> bool:
        """Any game's `portrait` does, flagged or not."""
        return bool(self._extra("file")) or self.leaf == "portrait"

    @property
    def is_unwritten(self) -> bool:
        """Its default is every game that is installed, which a line in the file would freeze."""
        return self.name == "play.games"

    @property
    def unit(self) -> str:
        return self._extra("unit")

    @property
    def applies(self) -> Applies:
        return Applies(self._extra("applies") or Applies.NOW)

    @property
    def kinds(self) -> list[Any]:
        """The types and fixed choices that the value, or each item of a list, may have."""
        return list(_kinds(self.field.annotation))

    @property
    def choices(self) -> list[str | int]:
        return [kind for kind in self.kinds if isinstance(kind, str | int)]

    @property
    def allowed(self) -> str:
        """In words, such as `0 to 100`."""
        limits = [
            getattr(rule, end) for rule in self.field.metadata for end in ("ge", "le") if hasattr(rule, end)
        ]
        span = " to ".join(f"{limit:g}" for limit in limits) if len(limits) == 2 else ""
        words = {bool: "true or false", str: "text", int: span or "a whole number", float: span or "a number"}
        options = [words[kind] for kind in self.kinds if kind in words] + [spelt(it) for it in self.choices]
        listed = " or ".join(filter(None, [", ".join(options[:-1]), *options[-1:]]))
        return f"a list, each {listed}" if self.is_list else listed

    def value_in(self, settings: Settings) -> Any:
        return to_jsonable_python(reduce(getattr, self.name.split("."), settings))

    def shown(self, value: object) -> str:
        """As a line of the file, without giving a password away."""
        return f"{self.name} = {'(hidden)' if self.is_secret and value else spelt(value)}"

    def _extra(self, name: str) -> str:
        extra = self.field.json_schema_extra
        return str(extra.get(name) or "") if isinstance(extra, dict) else ""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    about: str
    keys: tuple[Key, ...]


@cache
def tables() -> dict[str, Table]:
    return {table.name: table for name, section in Settings() for table in _tables(name, section, "")}


@cache
def keys() -> dict[str, Key]:
    return {key.name: key for table in tables().values() for key in table.keys}


def find_key(typed: str) -> Key:
    name = tidy_name(typed)
    if name not in keys():
        raise CabinetError(unknown(name))
    return keys()[name]


def find_keys(typed: str) -> list[Key]:
    """One key, or all of a table's."""
    prefix = f"{tidy_name(typed)}."
    return [key for key in keys().values() if key.name.startswith(prefix)] or [find_key(typed)]


def unknown(name: str) -> str:
    """Says that there is no such key, and which one was probably meant."""
    if name in tables():
        return f"{name} is a table of settings: `cabinet config show {name}` lists them"
    name = name[:80]
    same_leaf = [key.name for key in keys().values() if key.leaf == name.rpartition(".")[2]]
    close = difflib.get_close_matches(name, same_leaf, 1, 0) or difflib.get_close_matches(
        name, [*keys(), *tables()], 1
    )
    hint = f"Did you mean {close[0]}?" if close else "`cabinet config show` lists them all."
    return f"there is no setting {name!r}. {hint}"


def spelt(value: object) -> str:
    """A value as the file has it. For numbers, text and lists, JSON is TOML."""
    return json.dumps(value, ensure_ascii=False, default=str)


def _tables(name: str, section: BaseModel, about: str) -> Iterator[Table]:
    fields = type(section).model_fields
    inner = {leaf: value for leaf, value in section if isinstance(value, BaseModel)}
    own = (
        Key(f"{name}.{leaf}", fields[leaf], to_jsonable_python(value), getattr(section, "all_local", False))
        for leaf, value in section
        if leaf not in inner
    )
    yield Table(name, " ".join((about or inspect.getdoc(section) or "").split()), tuple(own))
    for leaf, value in inner.items():
        yield from _tables(f"{name}.{leaf}", value, fields[leaf].description or "")


def _kinds(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif get_origin(annotation):
        for argument in get_args(annotation):
            yield from _kinds(argument)
    elif isinstance(annotation, type) and issubclass(annotation, Enum):
        yield from (member.value for member in annotation)
    elif annotation in (bool, int, float, str):
        yield annotation
