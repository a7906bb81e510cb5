"""Reading a TOML file that a person has typed, a line at a time, so that a mistake costs only its line."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError

LARGEST_FILE = 256 << 10
LONGEST_LINE = 2000
MOST_ENTRIES = 2000
DEEPEST_VALUE = 8
_MOST_LINES, _MOST_ENDS = 200, 12

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_RUNS_ON = re.compile(r"""[^=]+=\s*(\[|\{|\"\"\"|''')""")
_CLOSES = re.compile(r"""\]|\"\"\"|'''""")
_UNQUOTED = re.compile(r"""([^#=]+=[ \t]*)([^\s#="'“”„‘’{][^#="'“”„‘’]*?)([ \t]*(?:#.*)?)""")
_FIRST_WORD = re.compile(r"\s*([\w.-]*)")
_NOT_UTF_8 = "is not UTF-8 text. Open it in your editor and save it as UTF-8"


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    name: str
    """The whole dotted key. Empty if it cannot be told."""
    value: Any = None
    flaw: str = ""
    """Why the line cannot be used."""
    unquoted: bool = False
    """The value is no TOML, and is given as the text that was typed."""


@dataclass(frozen=True, slots=True)
class Document:
    path: Path
    entries: Sequence[Entry] = ()
    text: str = ""
    """The file, with quotes round the values that lacked them."""

    def place(self, line: int) -> str:
        return f"{self.path}, line {line}" if line else str(self.path)


def tidy_name(typed: str) -> str:
    """`Sound . Music-dB` is `sound.music_db`."""
    return ".".join(re.sub(r"[\s-]+", "_", part.strip()) for part in typed.lower().split("."))


def read_document(path: Path) -> Document:
    """A file that cannot be read has one flawed entry, on line 0."""
    try:
        return scan(_read_text(path), path)
    except CabinetError as error:
        return Document(path, [Entry(0, "", flaw=str(error))])


# A change reads the same two files several times, on a thread that shares the GIL with the frames.
@lru_cache(maxsize=8)
def scan(text: str, path: Path) -> Document:
    lines = text.split("\n")
    entries: list[Entry] = []
    first_lines: dict[str, int] = {}
    headers: dict[int, str] = {}
    table: str | None = ""  # None under a broken header, where nobody can tell what a key belongs to.
    done = 0
    while done < len(lines):
        number, line = done + 1, lines[done]
        if len(entries) + len(headers) > MOST_ENTRIES:
            raise CabinetError(f"it has more than {MOST_ENTRIES} keys")
        if line.lstrip(" \t")[:1] in ("", "#"):
            done += 1
            continue
        is_header = line.lstrip().startswith("[") or ("]" in line and "=" not in line)
        found, done = _statement(lines, done)
        if is_header:
            table = None if found[0].flaw else found[0].name
            headers[number] = table or ""
            entries += [replace(it, name="") for it in found if it.flaw]
        elif table is None:
            entries.append(Entry(number, "", flaw="it is under a broken [table] line"))
        else:
            entries += (_in_table(it, table, first_lines) for it in found)
    text = "\n".join(lines)
    if not any(it.flaw for it in entries):
        entries += _clashes(text, headers)
    return Document(path, entries, text)


def _read_text(path: Path) -> str:
    try:
        # Opening a pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise CabinetError("it is not a file")
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CabinetError(f"it cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CabinetError(f"it {_NOT_UTF_8}") from error
    if len(text) > LARGEST_FILE:
        raise CabinetError(f"it is larger than {LARGEST_FILE >> 10} KiB")
    return text


def _statement(lines: list[str], start: int) -> tuple[list[Entry], int]:
    """What begins on one line, and the index of the line after it. It puts missing quotes into `lines`."""
    line, number = lines[start], start + 1
    # tomllib's time grows with the square of the number of dots in a key.
    if len(line) > LONGEST_LINE:
        return [_flawed(number, line, f"it is longer than {LONGEST_LINE} letters")], number
    for end in _possible_ends(lines, start):
        try:
            return list(_flat(tomllib.loads("\n".join(lines[start:end])), number)), end
        except RecursionError:
            return [_flawed(number, line, "it is nested too deeply")], number
        except tomllib.TOMLDecodeError as error:
            message = str(error)
        if "end of document" not in message:
            break
    if quoted := _quoted(line):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            found = [replace(it, unquoted=True) for it in _flat(tomllib.loads(quoted), number)]
            lines[start] = quoted
            return found, number
    return [_flawed(number, line, _cause(message, line))], number


def _possible_ends(lines: list[str], start: int) -> Iterator[int]:
    """A list or a text may run on, up to one of the next few lines that could close it."""
    yield start + 1
    if _RUNS_ON.match(lines[start]):
        following = takewhile(lambda line: len(line) <= LONGEST_LINE, lines[start + 1 : start + _MOST_LINES])
        ends = (end for end, line in enumerate(following, start + 2) if _CLOSES.search(line))
        yield from islice(ends, _MOST_ENDS)


def _quoted(line: str) -> str | None:
    """`pace = 0,7` as TOML."""
    typed = _UNQUOTED.fullmatch(line)
    if not typed or not typed[2].isprintable() or typed[2].count("[") != typed[2].count("]"):
        return None
    is_truth = typed[2].lower() in ("true", "false")
    return typed[1] + (typed[2].lower() if is_truth else json.dumps(typed[2], ensure_ascii=False)) + typed[3]


def _flawed(number: int, line: str, flaw: str) -> Entry:
    word = _FIRST_WORD.match(line[:100])
    return Entry(number, tidy_name(word[1]) if word else "", flaw=flaw)


def _in_table(entry: Entry, table: str, first_lines: dict[str, int]) -> Entry:
    if not entry.name:
        return entry
    name = f"{table}.{entry.name}" if table else entry.name
    if name in first_lines and not entry.flaw:
        return Entry(
            entry.line, name, flaw=f"{name} is set twice: it is already set on line {first_lines[name]}"
        )
    first_lines.setdefault(name, entry.line)
    return replace(entry, name=name)


def _flat(table: Mapping[str, Any], line: int, prefix: str = "") -> Iterator[Entry]:
    for typed, value in table.items():
        name = prefix + tidy_name(typed)
        if _is_deep(value):
            yield Entry(line, name, flaw=f"{name} is nested too deeply")
        elif isinstance(value, dict) and value:
            yield from _flat(value, line, f"{name}.")
        else:
            yield Entry(line, name, value)


def _is_deep(value: object, levels: int = DEEPEST_VALUE) -> bool:
    """Python cannot even print a value that is deep enough."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(not levels or _is_deep(item, levels - 1) for item in inner)


def _clashes(text: str, headers: Mapping[int, str]) -> Iterator[Entry]:
    """Lines that are right by themselves may still be no TOML together."""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        number = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        yield Entry(number, headers.get(number, ""), flaw=_cause(str(error), ""))


def _cause(message: str, line: str) -> str:
    code = line.partition("#")[0]
    if "\0" in line:
        return f"it {_NOT_UTF_8}"
    if re.search("[“”„‘’]", code):
        return 'it has curly quotes. Use straight ones: "like this"'
    if re.search(r"[^\S \t]", code):
        return "it has a special space, as web pages do. Type the line again"
    if message.startswith("Cannot declare"):
        return "this [table] is already further up. Move these lines there"
    return f'{_PLACE.sub("", message)}. A line looks like name = 5, name = true or name = "text"'
