"""A Debian system in a folder, built and entered with no mount that the host can see."""

import argparse
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from tools.host import packages
from tools.host.chroot import Chroot
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT, Machine, Word, say

SUITES = ("bookworm", "trixie")
SOURCE = "/usr/src/facecade"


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
        draft.rename(self.root)

    def take_checkout(self) -> None:
        source = self.files.path(SOURCE)
        self.host.remove(source)
        shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "build"))

    def inside(self, *command: Word, online: bool = True) -> tuple[Word, ...]:
        """The host's command that runs `command` there."""
        return Chroot(self.root).command(*command, online=online)
