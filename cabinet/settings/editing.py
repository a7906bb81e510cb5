"""Changing the settings file: checked first, whole or not at all, with the operator's comments kept."""

import re
from collections.abc import Callable, Collection, Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from cabinet.core.errors import CabinetError
from cabinet.core.files import locked, write_atomically
from cabinet.core.paths import Home
from cabinet.core.toml_lines import Document, Entry, scan, tidy_name
from cabinet.settings.keys import find_key, keys, tables
from cabinet.settings.last_good import Memory, is_emptied, judge, read_settings, recall, remember
from cabinet.settings.model import Settings
from cabinet.settings.privacy_switches import is_illegible, off_values, switched_off
from cabinet.settings.reading import Reading, interpret
from cabinet.settings.template import template
from cabinet.settings.values import InvalidError, Values, values_of

_HIDDEN = "#hidden from tomlkit#"
_BY_HAND = "Mend that first, with `cabinet config edit`"


def change(
    home: Home,
    changes: Values,
    remove: Collection[str] = (),
    held: Memory | None = None,
    approve: Callable[[Settings, Settings], None] | None = None,
) -> dict[str, Any]:
    """Write the changes, and return them as written. Other mistakes may stay, to be mended one by one.

    `approve` is given the settings before and after, and raises if nothing is to be written.
    """
    changes = {find_key(name).name: value for name, value in changes.items()}
    with _turn(home):
        memory = recall(home, held)
        before = read_settings(home, memory)
        if unreadable := [it for it in before.document.entries if not it.line]:
            raise CabinetError(f"{home.settings_file}: {unreadable[0].flaw}\n{_BY_HAND}")
        document = _restored(before, memory)
        written = _checked(changes, document, before, home)
        saved = written.copy()
        if written.get("hours.closes", "").startswith(("10", "11")):
            # No leading zero shows that these are in the morning, so an "am" must be kept.
            saved["hours.closes"] = changes["hours.closes"]
        after = judge(scan(edited(document, saved, remove), document.path), home, memory)
        if stuck := [name for name in saved if after.obeyed.get(name) != saved[name]]:
            raise CabinetError(
                "\n".join([f"{stuck[0]} cannot be changed:", *map(str, after.problems), _BY_HAND])
            )
        if approve:
            approve(before.settings, after.settings)
        _write(home, after)
    return written


def draft(home: Home) -> tuple[bytes, bytes]:
    """The file as it is, however broken, and what an editor should start from."""
    with _turn(home):
        memory = recall(home)
        reading, old = read_settings(home, memory), _bytes(home.settings_file)
        restored = _restored(reading, memory)
    return old, restored.text.encode() or old


def replace(home: Home, reading: Reading, expected: bytes) -> None:
    """Write a whole file, unless somebody else has changed it since `expected` was read."""
    with _turn(home):
        if _bytes(home.settings_file) != expected:
            raise CabinetError(f"{home.settings_file} was changed by somebody else meanwhile")
        _write(home, reading)


def overwrite(home: Home, reading: Reading) -> None:
    with _turn(home):
        _write(home, reading)


def reset(home: Home) -> Path | None:
    """Go back to the defaults. Returns where the old settings are kept, if there were any to keep."""
    path = home.settings_file
    kept = path.with_name("settings.before-reset.toml")
    with _turn(home):
        old = _bytes(path) or recall(home).text.encode()
        worth_keeping = old not in (b"", template().encode())
        if worth_keeping:
            write_atomically(kept, old)
        _write(home, _defaults(home))
    return kept if worth_keeping else None


def keep(home: Home, reading: Reading) -> None:
    """Remember what a running cabinet has read, or on its first run write the commented file."""
    with _turn(home):
        now = read_settings(home, recall(home))
        if not now.document.text and not now.problems and not reading.problems:
            _write(home, _defaults(home))
        elif now.document.text == reading.document.text:
            remember(home, reading)


@contextmanager
def _turn(home: Home) -> Iterator[None]:
    try:
        with locked(home.settings_dir):
            yield
    except OSError as error:
        cure = ". Use sudo, or join the group facecade" if isinstance(error, PermissionError) else ""
        raise CabinetError(f"{home.settings_file} cannot be written: {error.strerror}{cure}") from error


def _defaults(home: Home) -> Reading:
    return interpret(scan(template(), home.settings_file), home.languages, {}, {})


def _restored(reading: Reading, memory: Memory) -> Document:
    """The file with the lines put back that it has lost, so that a change alters nothing else."""
    document = reading.document
    if any(map(is_illegible, document.entries)):
        return document
    in_force = values_of(reading.settings)
    if is_emptied(document, memory):
        document = scan(memory.text or template(), document.path)
        missing = {} if memory.text else {name: in_force[name] for name in memory.values}
        missing |= off_values(switched_off(in_force))
    else:
        lacking = memory.values.keys() - {entry.name for entry in document.entries}
        missing = {
            name: it for name, it in in_force.items() if name in lacking and it != keys()[name].default
        }
    return scan(edited(document, missing), document.path) if missing else document


def _checked(changes: Values, document: Document, before: Reading, home: Home) -> dict[str, Any]:
    """The changes in their plain form. Raises if they are wrong, or make something else wrong."""
    entries = [it for it in document.entries if it.name in keys() and it.name not in changes]
    entries += (Entry(0, name, value) for name, value in changes.items())
    trial = interpret(Document(document.path, entries), home.languages, values_of(before.settings), {})
    known = {it.cause for it in interpret(document, home.languages, values_of(before.settings), {}).problems}
    if fatal := [it for it in trial.problems if it.cause not in known or changes.keys() & it.blamed]:
        raise InvalidError(fatal)
    return {name: keys()[name].value_in(trial.settings) for name in changes}


def edited(document: Document, changes: Values, remove: Collection[str] = ()) -> str:
    """The text with the changes in it. tomlkit cannot read a flawed line, so it gets those as comments."""
    typed = document.text.split("\n")
    lines = typed.copy()
    for entry in document.entries:
        if entry.flaw and entry.name not in tables():
            replaced = entry.name in changes or entry.name in remove
            lines[entry.line - 1] = "" if replaced else f"{_HIDDEN}{entry.line}"
    try:
        tree = tomlkit.parse("\n".join(lines))
        for name in remove:
            _remove(tree, name)
        for name, value in changes.items():
            _put(tree, name, value)
    except (TOMLKitError, TypeError, AttributeError) as error:
        raise CabinetError(
            f"{document.path} is laid out in a way that needs `cabinet config edit`"
        ) from error
    return re.sub(f"{_HIDDEN}([0-9]+)", lambda line: typed[int(line[1]) - 1], tomlkit.dumps(tree))


def _put(table: MutableMapping[str, Any], name: str, value: object) -> None:
    """Set a dotted key under whatever spelling the file already uses."""
    for typed in table:
        if tidy_name(typed) == name:
            table[typed] = value
            return
    first, _, rest = name.partition(".")
    if not rest:
        table[first] = value
        return
    spellings = [typed for typed in table if tidy_name(typed) == first] or [first]
    # A file may have both [sound] and [Sound].
    typed = max(spellings, key=lambda typed: rest in map(tidy_name, table.get(typed, ())))
    if typed not in table:
        table[typed] = {}
    _put(table[typed], rest, value)


def _remove(table: Any, name: str) -> None:
    for typed in list(table):
        if tidy_name(typed) == name:
            del table[typed]
        elif name.startswith(prefix := f"{tidy_name(typed)}."):
            for inner in table[typed] if isinstance(table[typed], list) else [table[typed]]:
                if isinstance(inner, dict):
                    _remove(inner, name.removeprefix(prefix))


def _write(home: Home, reading: Reading) -> None:
    write_atomically(home.settings_file.resolve(), reading.document.text.encode())
    remember(home, reading)


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""
