"""The settings file on the boot partition, for setting up a card from any laptop.

Each line of it is copied into the real settings once, when it is new or has changed. A later
`cabinet config set` therefore wins, and the cabinet never writes to the boot partition.
"""

from dataclasses import replace
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.core.files import signature, write_atomically
from cabinet.core.paths import Home
from cabinet.core.toml_lines import read_document
from cabinet.settings import editing
from cabinet.settings.keys import spelt
from cabinet.settings.model import Settings
from cabinet.settings.privacy_switches import OFF, switched_off
from cabinet.settings.reading import Reading, interpret
from cabinet.settings.values import values_of


def untaken(home: Home, settings: Settings) -> Reading | None:
    """The boot file's lines that are not yet in the settings, laid over those."""
    if home.boot_file is None or not signature(home.boot_file):
        return None
    # Compared as text, because 1 == True.
    taken = {(it.name, spelt(it.value)) for it in read_document(taken_file(home)).entries if not it.flaw}
    document = read_document(home.boot_file)
    new = [it for it in document.entries if it.flaw or (it.name, spelt(it.value)) not in taken]
    values = values_of(settings)
    return interpret(replace(document, entries=new), home.languages, values, values)


def take_boot_settings(home: Home, settings: Settings) -> list[str]:
    """Takes the lines that have no mistake, and returns their keys. Raises if they cannot be saved."""
    boot = untaken(home, settings)
    if boot is None:
        return []
    path = taken_file(home)
    copy = read_document(path)
    faulty = {problem.key for problem in boot.problems}
    new = {name: value for name, value in boot.obeyed.items() if name not in faulty}
    earlier = {it.name: it.value for it in copy.entries if not it.flaw}
    # A line that has been deleted counts as new when it returns. One that cannot be read is not deleted.
    present = {it.name for it in read_document(boot.document.path).entries}
    taken = {name: it for name, it in earlier.items() if name in present or boot.problems} | new
    if signature(path) and (not copy.text or any(it.flaw for it in copy.entries)):
        # With the copy damaged, an old line looks new, and must not undo a later `config set`.
        new = {name: it for name, it in new.items() if name not in OFF.keys() - switched_off(new)}
    if new:
        editing.change(home, new)
    if spelt(taken) != spelt(earlier):
        lines = ["# Taken from the boot partition.", *(f"{name} = {spelt(it)}" for name, it in taken.items())]
        try:
            write_atomically(path, "\n".join([*lines, ""]).encode())
        except OSError as error:
            raise CabinetError(f"{path} cannot be written: {error.strerror}") from error
    return list(new)


def taken_file(home: Home) -> Path:
    return home.data_dir / "settings.from-boot.toml"
