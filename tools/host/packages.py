"""The Debian packages that the cabinet needs."""

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tools.host.errors import ToolError
from tools.host.machine import Machine, say

_GRAPHICS = ("libegl1", "libgles2", "libgl1-mesa-dri", "libgbm1", "libudev1")
_OPENCV = ("libgl1", "libglib2.0-0")
_SOUND = ("libportaudio2",)
_TEXT = ("libfribidi0", "fonts-noto-core", "fonts-noto-cjk")
# An installed cabinet may lack these, so a stick carries them. Debian 13's fonts-noto-core needs the last.
_CARRIED = (*_TEXT, "fonts-noto-mono")
LIBRARIES = ("ca-certificates", "python3-venv", "libseccomp2", *_GRAPHICS, *_OPENCV, *_SOUND, *_TEXT)
# zengl has no aarch64 wheel.
COMPILER = ("gcc", "libc6-dev", "python3-dev")
# PyPI's copies of these do not fit the Pi's libcamera, or have no wheel.
_PI = ("python3-picamera2", "python3-lgpio", "python3-numpy")


def is_pi_os(machine: Machine) -> bool:
    return machine.path("/etc/rpi-issue").exists()


def needed_to_play(machine: Machine) -> list[str]:
    return [
        *LIBRARIES,
        *(COMPILER if machine.ask("uname", "-m") != "x86_64" else ()),
        *(_PI if is_pi_os(machine) else ()),
    ]


def missing(machine: Machine, packages: Iterable[str]) -> list[str]:
    # A renamed package, such as libglib2.0-0t64, provides its old name.
    listing = machine.ask("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n") or ""
    present = {
        name
        for line in listing.splitlines()
        if line.startswith("installed ")
        for name in re.split("[ ,]", line)
    }
    return [package for package in packages if package not in present]


def install(machine: Machine, packages: Iterable[str]) -> None:
    """Goes online, and asks for a password, only if one of them is missing."""
    wanted = missing(machine, packages)
    if not wanted:
        return
    say(f"Installing system packages: {' '.join(wanted)}")
    refresh(machine)
    try:
        machine.run(*_apt_get(), "install", "-y", "--no-install-recommends", *wanted)
    except ToolError as error:
        raise ToolError(
            f"apt could not install {' '.join(wanted)}. That needs Debian, Ubuntu or Raspberry Pi OS, "
            "root or sudo, the internet and the right date."
        ) from error


def download_carried(machine: Machine, folder: Path) -> None:
    refresh(machine)
    # apt sets owners and modes, which a stick's FAT refuses.
    with tempfile.TemporaryDirectory() as scratch:
        if machine.attempt("env", "-C", scratch, "apt-get", "download", *_CARRIED):
            machine.copy(Path(scratch), folder)
        else:
            say(
                f"apt could not download {' '.join(_CARRIED)}. A cabinet that lacks them will need the "
                "internet, unless you pack again while this computer is online."
            )


def install_carried(machine: Machine, folder: Path) -> None:
    """If they are damaged or for another system, `install` is left to go online."""
    files = {file.name.partition("_")[0]: file.absolute() for file in sorted(folder.glob("*.deb"))}
    if wanted := missing(machine, files):
        say(f"Installing system packages from {folder}: {' '.join(wanted)}")
        # With its sources, apt would rather download the same version.
        offline = ("-o", "Dir::Etc::SourceList=/dev/null", "-o", "Dir::Etc::SourceParts=/dev/null")
        command = (*_apt_get(), *offline, "install", "-y", "--no-remove", "--no-install-recommends")
        if not machine.attempt(*command, *(files[name] for name in wanted)):
            say("They are damaged, or do not fit this system")


def refresh(machine: Machine) -> None:
    # One dead third-party source fails the update, though the others were read.
    machine.attempt(*_apt_get(), "update")


def _apt_get() -> list[str]:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    # A fresh system may be busy with its own updates.
    return [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"]
