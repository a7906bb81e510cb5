"""Sets up a checkout's `.venv`, once."""

import fcntl
import json
import os
import tomllib
from pathlib import Path

from tools.host import environment, packages
from tools.host.errors import ToolError
from tools.host.machine import Machine, say


def prepare(machine: Machine, checkout: Path, *, for_tests: bool) -> Path:
    """Returns the environment. While nothing that it was made from has changed, this needs no network."""
    venv = checkout / ".venv"
    project_file = checkout / "pyproject.toml"
    with project_file.open("rb") as lock:
        # Two scripts started together must not both run pip.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _usable(machine, venv):
            machine.remove(venv)
        project = tomllib.load(lock)
        libraries = packages.needed_to_play(machine)
        recipe = json.dumps([project["project"], project["tool"]["setuptools"], libraries])
        stamps = [venv / "set-up-to-play", *([venv / "set-up-to-test"] if for_tests else [])]
        if any(machine.read(stamp) != recipe for stamp in stamps):
            packages.install(machine, libraries)
            _install(machine, checkout, venv, "[test]" if for_tests else "")
            for stamp in stamps:
                machine.write(stamp, recipe)
    return venv


def fetch_models(machine: Machine, venv: Path) -> bool:
    try:
        machine.run(*environment.fetch_models(venv))
    except ToolError:
        return False
    return True


def _usable(machine: Machine, venv: Path) -> bool:
    """An environment breaks when its folder is moved or its Python is removed."""
    return os.access(venv / "bin/python", os.X_OK) and str(venv) in machine.read(venv / "bin/pip")


def _install(machine: Machine, checkout: Path, venv: Path, extras: str) -> None:
    say(f"Installing Python packages into {venv}. This takes a few minutes, once.")
    pins = environment.create(machine, venv, system_packages=packages.is_pi_os(machine))
    try:
        machine.run(*environment.pip(venv), "install", "--editable", f"{checkout}{extras}", *pins)
    except ToolError as error:
        raise ToolError("pip could not install the packages. The first start needs the internet.") from error
