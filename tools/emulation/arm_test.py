"""Installs the cabinet on Debian for aarch64, and runs it on an emulated Cortex-A72, the Pi 4's processor."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools.emulation import debian
from tools.emulation.exhibit import FEWEST_COLOURS
from tools.host import environment, packages
from tools.host.chroot import Chroot
from tools.host.errors import ToolError
from tools.host.machine import Word, say

# What Raspberry Pi OS ships, from the same Debian packages.
_VERSIONS = {"bookworm": "3.11 1.24.2", "trixie": "3.13 2.2.4"}
_PACKAGES = ("base-files", "coreutils", "dash", "libc-bin", "python3-numpy", *packages.LIBRARIES)
_VENV = Path("/opt/venv")
_PYTHON = _VENV / "bin/python"
_RESULTS = "/results"
_VARIABLES = (
    f"CABINET_HOME={_RESULTS}",
    # Packages that are only unpacked have not made their alternatives' links.
    "LD_LIBRARY_PATH=/usr/lib/aarch64-linux-gnu/blas:/usr/lib/aarch64-linux-gnu/lapack",
)
_PRINT_VERSIONS = "import sys, numpy; print('%d.%d' % sys.version_info[:2], numpy.__version__)"


class Pi4:
    def __init__(self, system: debian.Debian) -> None:
        self.system = system

    def run(self, *command: Word) -> str:
        inside = Chroot(self.system.root, emulated=True).command(*_VARIABLES, *command)
        status, output = self.system.host.execute(inside, subprocess.PIPE, stderr=None)
        if status:
            raise ToolError(f"`{' '.join(map(str, command))}` ended with status {status}\n{output[-2000:]}")
        return output.strip()


def main(arguments: Sequence[str]) -> None:
    parser = debian.argument_parser("arm-test", __doc__)
    parser.add_argument("--suite", choices=debian.SUITES, help="default: both")
    options = parser.parse_args(arguments)
    host = debian.prepare_host("qemu-user-static")
    for suite in [options.suite] if options.suite else debian.SUITES:
        system = debian.Debian(host, options.folder / suite)
        wanted = (*_PACKAGES, *packages.COMPILER)
        merge = "--hook-dir=/usr/share/mmdebstrap/hooks/merged-usr"
        system.bootstrap(suite, wanted, "--architectures=arm64", "--variant=extract", merge)
        pi = Pi4(system)
        _install(pi, _VERSIONS[suite])
        _track(pi)
        _draw(pi)


def _install(pi: Pi4, versions: str) -> None:
    say("== Installing the Python packages, which takes some minutes")
    system = pi.system
    system.take_checkout()
    system.host.remove(system.files.path(_RESULTS))
    system.files.path(_RESULTS).mkdir()
    if not system.files.path(f"{_VENV}/bin/pip").exists():
        pi.run("ldconfig")
        pi.run(environment.SYSTEM_PYTHON, "-m", "venv", "--system-site-packages", _VENV)
    pin = f"numpy=={versions.split()[1]}"
    pi.run(*environment.pip(_VENV), "install", "--no-compile", "--prefer-binary", debian.SOURCE, pin)
    pi.run(*environment.fetch_models(_VENV))
    if (found := pi.run(_PYTHON, "-c", _PRINT_VERSIONS)) != versions:
        raise ToolError(f"Python and numpy are {found}, not {versions}")
    say(f"ok: the dependencies resolve for aarch64 with Python and numpy {versions}")


def _track(pi: Pi4) -> None:
    video = f"{_RESULTS}/portrait.mp4"
    pi.run(*environment.film_a_face(_VENV, video))
    frames = [
        json.loads(line) for line in pi.run(_VENV / "bin/cabinet", "track", video, "--json").splitlines()
    ]
    if not (seen := sum(len(frame["faces"]) == 1 for frame in frames)):
        raise ToolError("`cabinet track` found no face")
    say(f"ok: `cabinet track` finds the face in {seen} of {len(frames)} frames")


def _draw(pi: Pi4) -> None:
    picture, files = f"{_RESULTS}/screen.png", pi.system.files
    # qemu-user lacks an ioctl with which the phone server lists the networks.
    files.write(files.path(f"{_RESULTS}/settings.toml"), "phones.enabled = false\n")
    output = pi.run(_PYTHON, "-P", f"{debian.SOURCE}/tools/emulation/one_frame.py", picture)
    if (colours := int(output.split()[-1])) < FEWEST_COLOURS:
        raise ToolError(f"the game's picture has only {colours} colours")
    say(f"ok: the game draws, as {files.path(picture)} shows")
