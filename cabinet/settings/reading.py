"""Reading a settings file, and saying at which line it is wrong."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.settings.keys import keys, tables, tidy_name
from cabinet.settings.model import Settings
from cabinet.settings.values import InvalidError, Problem, checked

VERSION = 1
LARGEST_FILE = 256 << 10
LONGEST_LINE = 2000
DEEPEST_VALUE = 8

_TRUTH = re.compile(r"^([^#=\n]+=[ \t]*)(true|false)(?=[ \t]*(?:#|$))", re.IGNORECASE | re.MULTILINE)
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HEADER = re.compile(r"\s*\[+([^\]#]+)\]")
_ASSIGNMENT = re.compile(r"([^#=]+)=")


def read_text(path: Path) -> str:
    """A file that is not there is empty, which means all defaults."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise CabinetError(f"{path} cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CabinetError(f"{path} is not UTF-8 text. Save it again, choosing UTF-8") from error
    if len(text) > LARGEST_FILE:
        raise CabinetError(f"{path} is larger than {LARGEST_FILE >> 10} KiB, so it is not a settings file")
    return _TRUTH.sub(lambda match: match[1] + match[2].lower(), text)


def parse(text: str, path: Path) -> dict[str, Any]:
    """The file's values by dotted key, not yet checked."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        # tomllib's time grows with the square of the number of dots in a key.
        if len(line) > LONGEST_LINE:
            raise CabinetError(f"{path}, line {number}: it is longer than {LONGEST_LINE} letters")
    try:
        document = tomllib.loads(text)
    except RecursionError as error:
        raise CabinetError(f"{path}: its lists are nested too deeply") from error
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        number = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        cause = _syntax_cause(_PLACE.sub("", str(error)), lines[number - 1])
        raise CabinetError(f"{path}, line {number}: {cause}") from error
    values: dict[str, Any] = {}
    for name, value in _flat(document):
        if name in values:
            raise CabinetError(locate(Problem(name, f"{name} is set twice"), text, path))
        if _is_deep(value):
            raise CabinetError(locate(Problem(name, f"{name} is nested too deeply"), text, path))
        values[name] = value
    if str(version := values.pop("version", VERSION)).strip() != str(VERSION):
        cause = f"this Facecade reads version {VERSION} of the settings, not {version!r}"
        raise CabinetError(locate(Problem("version", cause), text, path))
    return values


def interpret(text: str, path: Path, languages: Path) -> Settings:
    try:
        return checked(parse(text, path), languages)
    except InvalidError as error:
        more = len(error.problems) - 1
        others = f" (and {more} more: see `cabinet config check`)" if more else ""
        raise CabinetError(locate(error.problems[0], text, path) + others) from error


def load(path: Path, languages: Path) -> Settings:
    return interpret(read_text(path), path, languages)


def mistakes(path: Path, languages: Path) -> list[str]:
    try:
        text = read_text(path)
        checked(parse(text, path), languages)
    except InvalidError as error:
        return [locate(problem, text, path) for problem in error.problems]
    except CabinetError as error:
        return [str(error)]
    return []


def locate(problem: Problem, text: str, path: Path) -> str:
    """The problem with its file and line: the key's own line, or else its table's."""
    lines = dict(_named_lines(text))
    name = problem.key
    while name and name not in lines:
        name = name.rpartition(".")[0]
    inside = (number for it, number in lines.items() if it.startswith(f"{problem.key}."))
    number = lines.get(name) or next(inside, None)
    return f"{path}, line {number}: {problem.cause}" if number else f"{path}: {problem.cause}"


def _named_lines(text: str) -> Iterator[tuple[str, int]]:
    table = ""
    for number, line in enumerate(re.sub("[\"']", "", text).split("\n"), 1):
        if header := _HEADER.match(line):
            table = tidy_name(header[1])
            yield table, number
        elif assignment := _ASSIGNMENT.match(line):
            yield tidy_name(f"{table}.{assignment[1]}" if table else assignment[1]), number


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for typed, value in table.items():
        name = prefix + tidy_name(typed)
        # One level of an unknown table is opened, so that the suggestion can name a whole key.
        if isinstance(value, dict) and name not in keys() and (name in tables() or not prefix):
            yield from _flat(value, f"{name}.")
        else:
            yield name, value


def _is_deep(value: object, levels: int = DEEPEST_VALUE) -> bool:
    """Python cannot even print a value that is deep enough."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(not levels or _is_deep(item, levels - 1) for item in inner)


def _syntax_cause(message: str, line: str) -> str:
    if re.search("[“”„‘’]", line.partition("#")[0]):
        return 'it has curly quotes. Use straight ones: "like this"'
    if re.search(r"[^\S \t]", line.partition("#")[0]):
        return "it has a special space, as web pages do. Type the line again"
    if message.startswith("Cannot overwrite"):
        return "this setting is already set further up"
    if message.startswith("Cannot declare"):
        return "this [table] is already further up. Move these lines there"
    if re.search(r"=\s*-?\d+,\d", line):
        return "write a number with a point, not a comma"
    return f'{message}. A line looks like name = 5, name = true or name = "text"'
