"""A Debian system in a folder, built and entered with no mount that the host can see."""

import argparse
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from tools.host import packages
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT, Machine, Word, say

SUITES = ("bookworm", "trixie")
SOURCE = "/usr/src/facecade"
# The system gets these and none of the host's other devices.
_MEMORY_DEVICES = {"null": 3, "zero": 5, "random": 8, "urandom": 9}
# pip inside has to trust whatever proxy the host trusts.
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
CLEAN_ENVIRONMENT = (
    *("/usr/bin/env", "-i"),
    *("PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin", "LANG=C.UTF-8", "HOME=/root"),
    f"PIP_CERT={_CERTIFICATES}",
)


def argument_parser(name: str, purpose: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"tools/{name}", description=purpose)
    parser.add_argument(
        "--folder",
        type=lambda text: Path(text).absolute(),
        default=Path("/var/tmp") / f"facecade-{name}",
        help="for the system, which the next run reuses, and the results (default: %(default)s)",
    )
    return parser


def prepare_host(*emulators: str) -> Machine:
    if os.geteuid() != 0:
        raise ToolError("this needs root: put sudo in front")
    host = Machine()
    packages.install(host, ["mmdebstrap", "debian-archive-keyring", *emulators])
    return host


class Debian:
    def __init__(self, host: Machine, root: Path) -> None:
        self.host = host
        self.files = Machine(root)
        self.root = root

    def bootstrap(self, suite: str, wanted: Iterable[str], *options: str) -> None:
        """A system that an earlier run finished is kept."""
        if self.root.exists():
            return
        say(f"== Building Debian {suite} in {self.root}")
        self.root.parent.mkdir(parents=True, exist_ok=True)
        draft = self.root.with_suffix(".new")
        self.host.remove(draft)
        self.host.run("mmdebstrap", "--mode=unshare", *options, f"--include={','.join(wanted)}", suite, draft)
        for name, minor in _MEMORY_DEVICES.items():
            self.host.run("mknod", "--mode=666", draft / "dev" / name, "c", "1", str(minor))
        draft.rename(self.root)

    def take_checkout(self) -> None:
        source = self.files.path(SOURCE)
        self.host.remove(source)
        shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "build"))
        self.host.copy(Path(_CERTIFICATES), self.files.path(_CERTIFICATES))

    def inside(self, *command: Word, online: bool = True) -> tuple[Word, ...]:
        """The host's command that runs `command` there."""
        namespaces = ("--mount", "--pid", "--fork", "--kill-child", *(() if online else ("--net",)))
        enter = ("unshare", *namespaces, f"--root={self.root}", "--mount-proc")
        return (*enter, *CLEAN_ENVIRONMENT, *command)
