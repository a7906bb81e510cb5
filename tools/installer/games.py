"""Outside games. Their wheels are kept beside the releases, and unpacked into whichever release runs."""

import configparser
import re
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from tools.host import environment
from tools.host.errors import ToolError
from tools.host.machine import Machine, say
from tools.installer import layout, releases, service

_FOLDER = "outside-games"
_KEPT = f"{layout.PREFIX}/{_FOLDER}"
_LOADS = (
    "import sys; from cabinet.play.registry import registry; name = sys.argv[1]; "
    "sys.exit(registry().faults.get(name, name not in registry().games))"
)


def add(machine: Machine, release: Path, source: str) -> None:
    """`source` is anything that pip takes. A game of the same name is replaced."""
    with tempfile.TemporaryDirectory() as scratch:
        wheels = Path(scratch, "wheels")
        if Path(source).is_dir():
            # pip builds in place, and would leave root's files in the author's folder.
            machine.copy(Path(source), Path(scratch, "source"))
            source = f"{scratch}/source"
        ours = sorted((release / releases.WHEELS).glob("*.whl"))
        # A game that needs other versions of the cabinet's packages is refused.
        pins = Path(scratch, "pins.txt")
        pins.write_text("".join("{}=={}\n".format(*wheel.name.split("-")) for wheel in ours))
        command = (
            *(*environment.pip(release / "venv"), "wheel", "--no-cache-dir", "--prefer-binary"),
            *(f"--wheel-dir={wheels}", f"--find-links={release / releases.WHEELS}", f"--constraint={pins}"),
        )
        if not machine.attempt(*command, "--no-index", "--", source):
            machine.run(*command, "--", source)
        if machine.dry_run:
            return
        for wheel in ours:
            machine.remove(wheels / wheel.name)
        _store(machine, release, wheels)
    _restart(machine)


def remove(machine: Machine, release: Path, name: str) -> None:
    games = _stored(machine)
    if name not in games:
        raise ToolError(f"{name!r} is not an outside game. Those installed are: {', '.join(games) or 'none'}")
    machine.remove(games[name])
    unpack(machine, release)
    _restart(machine)
    say(f"The game {name} is removed. Its settings and scores stay.")


def unpack(machine: Machine, release: Path) -> None:
    """They go last on Python's path, so that none can replace a library of the cabinet's."""
    venv, games = release / "venv", _stored(machine)
    # After a power cut, Python must not find a game that is only partly there.
    _put_on_path(machine, release, [])
    machine.remove(venv / _FOLDER)
    for name, folder in games.items():
        options = ("--no-index", "--no-deps", f"--target={venv / _FOLDER / name}")
        if not machine.attempt(*environment.pip(venv), "install", *options, *sorted(folder.glob("*.whl"))):
            say(f"The game {name} does not fit this system. Add it again with: cabinet-install add-game")
    machine.run("sync")
    _put_on_path(machine, release, games)


def mend(machine: Machine, release: Path) -> None:
    """Unpacks them if a power cut has interrupted that."""
    if _stored(machine) and not any(map(machine.read, _path_files(release))):
        unpack(machine, release)
        _restart(machine)


def pack(machine: Machine, target: Path) -> None:
    for name, folder in _stored(machine).items():
        machine.copy(folder, target / _FOLDER / name)


def add_packed(machine: Machine, source: Path) -> None:
    """Those on a stick join those that the cabinet has. One that fails does not undo the upgrade."""
    release, added = machine.path(layout.CURRENT), False
    for folder in sorted((source / _FOLDER).glob("*/")):
        if _contents(folder) != _contents(machine.path(_KEPT) / folder.name):
            try:
                _store(machine, release, folder)
                added = True
            except ToolError as error:
                say(f"The game {folder.name} is left out: {error}")
    if added:
        _restart(machine)


def _store(machine: Machine, release: Path, wheels: Path) -> None:
    """Keeps a game's wheels if it loads, and else puts back what there was."""
    names = [name for wheel in wheels.glob("*.whl") for name in _games_in(wheel)]
    if len(names) != 1 or not re.fullmatch("[a-z][a-z0-9_]*", names[0]):
        raise ToolError("the package must have one entry point in facecade.games, named in small letters")
    kept = machine.path(_KEPT) / names[0]
    with tempfile.TemporaryDirectory() as before:
        machine.copy(kept, Path(before))
        try:
            _replace(machine, release, wheels, kept)
            as_user = service.as_service_user(release, "timeout", "120")
            machine.run(*as_user, release / "venv/bin/python", "-Pc", _LOADS, kept.name, quiet=True)
        except BaseException:
            _replace(machine, release, Path(before), kept)
            raise
    say(f"The game {kept.name} is added.")


def _replace(machine: Machine, release: Path, wheels: Path, kept: Path) -> None:
    machine.remove(kept)
    machine.copy(wheels, kept)
    unpack(machine, release)


def _put_on_path(machine: Machine, release: Path, names: Iterable[str]) -> None:
    for file in _path_files(release):
        machine.write(file, "".join(f"../../../{_FOLDER}/{name}\n" for name in names))


def _path_files(release: Path) -> list[Path]:
    return [site / f"{_FOLDER}.pth" for site in release.glob("venv/lib/python*/site-packages")]


def _games_in(wheel: Path) -> list[str]:
    groups = configparser.ConfigParser(delimiters="=", interpolation=None)
    try:
        for listing in zipfile.Path(wheel).iterdir():
            if listing.name.endswith(".dist-info") and (listing / "entry_points.txt").exists():
                groups.read_string((listing / "entry_points.txt").read_text("utf-8"))
    except (zipfile.BadZipFile, configparser.Error) as error:
        raise ToolError(f"{wheel} is damaged: {error}") from error
    return groups.options("facecade.games") if groups.has_section("facecade.games") else []


def _stored(machine: Machine) -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(machine.path(_KEPT).glob("*"))}


def _contents(folder: Path) -> dict[str, bytes]:
    return {wheel.name: wheel.read_bytes() for wheel in folder.glob("*.whl")}


def _restart(machine: Machine) -> None:
    machine.run("sync")
    if service.is_wanted(machine):
        service.restart(machine)
