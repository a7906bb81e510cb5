"""Runs commands in another system's root folder, with no mount that the host can see."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tools.host.machine import Machine, Word

APART = ("unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")
CLEAN_ENVIRONMENT = (
    *("/usr/bin/env", "-i"),
    *("PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin", "LANG=C.UTF-8", "HOME=/root"),
)
AS_PI_4 = "QEMU_CPU=cortex-a72"
_SCRIPTS = Path(__file__).parent


def is_emulated() -> bool:
    """This very program runs in an emulated `Chroot`."""
    return "QEMU_CPU" in os.environ


def with_emulator() -> tuple[Word, ...]:
    """Goes between `APART` and a command that starts arm64 programs on another processor."""
    if Path("/proc/sys/fs/binfmt_misc/qemu-aarch64").exists():
        return ()
    return ("sh", _SCRIPTS / "with_emulator.sh")


@dataclass(frozen=True, slots=True)
class Chroot:
    root: Path
    shared: Mapping[str, Path] = field(default_factory=dict)
    """The host's files and folders, by their names inside."""
    emulated: bool = False
    """The system is for arm64 and the host is not. It then takes itself for a Pi 4."""

    def command(self, *command: Word, online: bool = True) -> tuple[Word, ...]:
        """The host's command that runs `command` there. It may begin with NAME=VALUE words."""
        steps = [
            "enter",
            *(["imitate_pi_4"] if self.emulated else []),
            *(shlex.join(["share", str(path), name]) for name, path in self.shared.items()),
        ]
        script = f'. {shlex.quote(str(_SCRIPTS / "chroot.sh"))}; {"; ".join(steps)}; "$@"'
        return (
            *(*APART, *(() if online else ("--net",)), "sh", "-ec", script, self.root),
            *(with_emulator() if self.emulated else ()),
            *("chroot", self.root, *CLEAN_ENVIRONMENT, "PIP_CERT=/run/host-certificates.crt"),
            *(f"{name}={value}" for name, value in os.environ.items() if name.lower().endswith("_proxy")),
            *([AS_PI_4] if self.emulated else []),
            *command,
        )


class Inside(Machine):
    """The system as a machine. A path in one of its commands is the path inside, not that of `path()`."""

    def __init__(self, chroot: Chroot) -> None:
        super().__init__(chroot.root)
        self._chroot = chroot

    def execute(self, command: tuple[Word, ...], stdout: int, stderr: int | None) -> tuple[int, str]:
        return super().execute(self._chroot.command(*command), stdout, stderr)
