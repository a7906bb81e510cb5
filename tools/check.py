"""`tools/test`."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path

from tools.host import checkout, packages
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT, Machine, say

_PACKAGE_OF_PROGRAM = {
    "cc": "gcc",
    "chromium": "chromium",
    "git": "git",
    "mkfs.ext4": "e2fsprogs",
    "sfdisk": "fdisk",
    "shellcheck": "shellcheck",
    "systemd-analyze": "systemd",
    "xz": "xz-utils",
}
# The tests of the speakers build an ALSA plugin.
_HEADERS = ("libasound2-dev", "libc6-dev")
_PYTEST: tuple[str, ...] = ("pytest", "--numprocesses=2", "--dist=loadfile")


def main(arguments: Sequence[str]) -> None:
    machine = Machine()
    venv = checkout.prepare(machine, CHECKOUT, for_tests=True)
    os.environ["PATH"] = f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
    # The tests start hundreds of processes, and without bytecode each would compile the source afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    wanted = [package for program, package in _PACKAGE_OF_PROGRAM.items() if not shutil.which(program)]
    packages.install(machine, [*wanted, *_HEADERS])
    if not shutil.which("promtool"):
        _unpack_promtool(machine, venv / "bin")
    if not checkout.fetch_models(machine, venv):
        raise ToolError("the tests need the face models, and the first run needs the internet to fetch them")
    if arguments:
        os.execvp("pytest", ["pytest", *arguments])
    os.chdir(CHECKOUT)
    # Each linter uses one core, so they run beside the tests and not before them.
    with ThreadPoolExecutor(1) as beside:
        linting = {linter: beside.submit(_captured, machine, linter) for linter in _linters()}
        statuses = {_PYTEST: machine.execute(_PYTEST, stdout=1, stderr=None)[0]}
        for linter, future in linting.items():
            statuses[linter], output = future.result()
            say(f"\n== {' '.join(linter)}\n{output.rstrip()}")
    if failed := [" ".join(check) for check, status in statuses.items() if status]:
        raise ToolError(f"these checks failed: {'; '.join(failed)}")


def scripts(interpreter: str) -> list[str]:
    """Programs with no suffix, which a linter finds only if it is told."""
    files = [*Path("tools").iterdir(), Path(".ci/run")]
    return sorted(
        str(file)
        for file in files
        if file.is_file()
        and not file.suffix
        and interpreter.encode() in file.read_bytes().partition(b"\n")[0]
    )


def _linters() -> list[tuple[str, ...]]:
    python = (".", *scripts("python"))
    return [
        ("ruff", "check", *python),
        ("ruff", "format", "--check", *python),
        ("shellcheck", "--external-sources", *map(str, Path("tools").rglob("*.sh")), *scripts("sh")),
        ("mypy",),
        ("lint-imports",),
        # Prints the sandbox's exposure score. tests/tools/test_units.py holds it to a limit.
        ("sh", "-c", "systemd-analyze security --offline=true systemd/facecade.service | tail -n 1"),
    ]


def _captured(machine: Machine, command: tuple[str, ...]) -> tuple[int, str]:
    return machine.execute(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def _unpack_promtool(machine: Machine, folder: Path) -> None:
    """Before Debian 13 it comes with the Prometheus server, which would start if it were installed."""
    say("Fetching promtool")
    packages.refresh(machine)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        if not machine.attempt("apt-get", "download", "promtool"):
            machine.run("apt-get", "download", "prometheus", quiet=True)
        machine.run("dpkg-deb", "--extract", next(Path().glob("*.deb")), "files")
        shutil.move("files/usr/bin/promtool", folder)
