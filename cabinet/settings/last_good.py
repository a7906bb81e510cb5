"""What the cabinet remembers of its settings, for when the file is emptied, cut short or garbled.

That is a copy of the last good file, and an empty file for each privacy switch that is off. An empty file
cannot be damaged along with the copy, and follows the switch even while the settings have a mistake.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from cabinet.core.files import create, write_atomically
from cabinet.core.paths import Home
from cabinet.core.toml_lines import Document
from cabinet.settings.keys import keys
from cabinet.settings.privacy_switches import OFF, OFF_IF_UNKNOWN, is_illegible, off_values, switched_off
from cabinet.settings.reading import Reading, interpret, read_file
from cabinet.settings.values import Problem, Values

_MOST_DELETED_AT_THE_END = 10
_MEND = "`cabinet config edit` brings them back into the file, and `cabinet config reset` starts afresh"


@dataclass(frozen=True, slots=True)
class Memory:
    values: Values
    text: str = ""
    """The last good file. Empty if there is none, or if it is damaged."""

    def after(self, reading: Reading) -> "Memory":
        if reading.is_good:
            return Memory(reading.obeyed, reading.document.text)
        switches = {name: value for name, value in reading.obeyed.items() if name in OFF}
        return Memory({**self.values, **switches}, self.text)


def recall(home: Home, held: Memory | None = None) -> Memory:
    """`held` is a running cabinet's own, for a disk that has lost its copy or could not take one."""
    copy = interpret(read_file(home.last_good_settings), home.languages, {}, {})
    held = held or Memory({})
    if copy.is_good and copy.document.text.strip():
        memory = Memory(copy.obeyed, copy.document.text)
    else:
        memory = Memory({**copy.obeyed, **held.values}, held.text)
    off = {name for name in OFF if os.path.lexists(_marker(home, name))} | switched_off(held.values)
    return replace(memory, values={**memory.values, **off_values(off)})


def remember(home: Home, reading: Reading) -> None:
    """Writes only what has changed. The caller holds the settings folder's lock."""
    off = switched_off(reading.obeyed)
    for name in OFF.keys() & reading.obeyed.keys():
        if name not in off:
            _marker(home, name).unlink(missing_ok=True)
        elif not _marker(home, name).exists():
            os.close(create(_marker(home, name)))
    text = reading.document.text
    if reading.is_good and text and read_file(home.last_good_settings).text != text:
        write_atomically(home.last_good_settings, text.encode())


def read_settings(home: Home, memory: Memory) -> Reading:
    path = home.settings_file
    if _is_there(path):
        return judge(read_file(path), home, memory)
    if not memory.values and not _is_there(home.last_good_settings):
        return interpret(Document(path), home.languages, {}, {})
    return _from_memory(Document(path), "it is missing", home, memory)


def judge(document: Document, home: Home, memory: Memory) -> Reading:
    """What a cabinet that remembers `memory` makes of a settings file."""
    if is_emptied(document, memory):
        return _from_memory(document, "it is empty", home, memory)
    reading = interpret(document, home.languages, memory.values, {})
    lost = _lost(document, memory)
    illegible = any(map(is_illegible, document.entries))
    if not lost and not illegible:
        return reading
    # Lines have gone, so a key that is left out does not ask for its default.
    reading = interpret(document, home.languages, memory.values, memory.values)
    if not illegible:
        cause = (
            f"it no longer has {min(lost)}, so the keys that it lacks keep their last good values. "
            "Any `cabinet config set` writes them back, and "
            f"`cabinet config reset {min(lost)}` gives that one its default"
        )
        problems = [*reading.problems, Problem("", cause, document.place(0))]
    else:
        rest = "keep their last good values" if memory.text else "have their defaults"
        first, *others = reading.problems
        problems = [replace(first, cause=f"{first.cause} (keys that cannot be read {rest})"), *others]
    return replace(reading, problems=problems, overruled=reading.overruled | lost)


def is_emptied(document: Document, memory: Memory) -> bool:
    """Comments alone are a file of defaults, unless there were other values before."""
    if any(entry.flaw or entry.name != "version" for entry in document.entries):
        return False
    return not document.text.strip() or any(it != keys()[name].default for name, it in memory.values.items())


def _lost(document: Document, memory: Memory) -> set[str]:
    """Chosen values that have gone from the file, and that nobody is taken to have deleted on purpose."""
    lacking = memory.values.keys() - {entry.name for entry in document.entries}
    if len(lacking) > _MOST_DELETED_AT_THE_END and memory.text.startswith(document.text):
        return {name for name in lacking if memory.values[name] != keys()[name].default}
    return lacking & switched_off(memory.values)


def _from_memory(document: Document, what: str, home: Home, memory: Memory) -> Reading:
    unknown = set() if memory.text else set(OFF_IF_UNKNOWN)
    reading = interpret(document, home.languages, {}, {**memory.values, **off_values(unknown)})
    cause = (
        f"{what}, so the last good settings are in force. {_MEND}"
        if memory.text
        else f"{what}, and there are no last good settings. `cabinet config reset` starts afresh"
    )
    problems = [Problem("", cause, document.place(0)), *reading.problems]
    return replace(reading, problems=problems, overruled=reading.overruled | unknown)


def _is_there(path: Path) -> bool:
    """A folder that may not be entered, or a link to a stick that is out, may well hold settings."""
    try:
        path.lstat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return True


def _marker(home: Home, switch: str) -> Path:
    return home.data_dir / f"settings.{switch}.off"
