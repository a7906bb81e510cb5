"""Changing the settings file: checked first, whole or not at all, with the operator's comments kept."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from cabinet.core.errors import CabinetError
from cabinet.core.files import locked, write_atomically
from cabinet.core.paths import Home
from cabinet.settings.keys import find_key, tidy_name
from cabinet.settings.reading import interpret, parse, read_text
from cabinet.settings.template import template
from cabinet.settings.values import Values, salvaged


def change(home: Home, changes: Values) -> dict[str, Any]:
    """Write the changes, and return them as written. Other mistakes may stay, to be mended one by one."""
    path = home.settings_file
    with _turn(home):
        text = read_text(path) or template()
        try:
            values = parse(text, path)
        except CabinetError as error:
            raise CabinetError(f"{error}\nMend that first, with `cabinet config edit`") from error
        settings = salvaged({**values, **changes}, home.languages, needed=changes)
        written = {name: find_key(name).value_in(settings) for name in changes}
        try:
            document = tomlkit.parse(text)
            for name, value in written.items():
                _put(document, name, value)
        except (TOMLKitError, TypeError) as error:
            raise CabinetError(f"{path} is laid out in a way that needs `cabinet config edit`") from error
        text = tomlkit.dumps(document)
        parse(text, path)
        _write(home, text)
    return written


def contents(home: Home) -> bytes:
    """The file as it is, however broken."""
    with _turn(home):
        return _bytes(home.settings_file)


def replace(home: Home, text: str, expected: bytes) -> None:
    """Write a whole file, unless somebody else has changed it since `expected` was read."""
    with _turn(home):
        if _bytes(home.settings_file) != expected:
            raise CabinetError(f"{home.settings_file} was changed by somebody else meanwhile")
        _write(home, text)


def reset(home: Home) -> Path | None:
    """Go back to the defaults. Returns where the old file is kept, if there was anything to keep."""
    path = home.settings_file
    kept = path.with_name("settings.before-reset.toml")
    with _turn(home):
        old = _bytes(path)
        worth_keeping = old not in (b"", template().encode())
        if worth_keeping:
            write_atomically(kept, old)
        _write(home, template())
    return kept if worth_keeping else None


def create_if_missing(home: Home) -> None:
    with _turn(home):
        if not home.settings_file.exists():
            _write(home, template())


def keep_as_last_good(home: Home, text: str) -> None:
    with _turn(home):
        _keep(home, text)


@contextmanager
def _turn(home: Home) -> Iterator[None]:
    try:
        with locked(home.settings_dir):
            yield
    except OSError as error:
        cure = ". Use sudo, or join the group facecade" if isinstance(error, PermissionError) else ""
        raise CabinetError(f"{home.settings_file} cannot be written: {error.strerror}{cure}") from error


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


def _write(home: Home, text: str) -> None:
    write_atomically(home.settings_file.resolve(), text.encode())
    try:
        interpret(text, home.settings_file, home.languages)
    except CabinetError:
        return
    _keep(home, text)


def _keep(home: Home, text: str) -> None:
    if _bytes(home.last_good_settings) != text.encode():
        write_atomically(home.last_good_settings, text.encode())


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""
