"""The Debian packages that the cabinet needs."""

import os
import re
from collections.abc import Iterable

from tools.host.errors import ToolError
from tools.host.machine import Machine, say

_GRAPHICS = ("libegl1", "libgles2", "libgl1-mesa-dri", "libgbm1", "libudev1")
_OPENCV = ("libgl1", "libglib2.0-0")
_SOUND = ("libportaudio2",)
_TEXT = ("libfribidi0", "fonts-noto-core", "fonts-noto-cjk")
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


def refresh(machine: Machine) -> None:
    # One dead third-party source fails the update, though the others were read.
    machine.attempt(*_apt_get(), "update")


def _apt_get() -> list[str]:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    # A fresh system may be busy with its own updates.
    return [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"]
