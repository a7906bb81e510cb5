"""Every command and every change to a file goes through here, so that a dry run can tell of it instead."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tools.host.errors import ToolError

CHECKOUT = Path(__file__).resolve().parents[2]

Word = str | Path


def say(text: str) -> None:
    # A lost SSH connection must not stop an installation halfway.
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)


class Machine:
    def __init__(self, root: Path = Path("/"), *, dry_run: bool = False) -> None:
        self.root = root
        self.dry_run = dry_run

    def path(self, absolute: str) -> Path:
        return self.root / absolute.lstrip("/")

    def ask(self, *command: Word) -> str | None:
        """The output of a command that changes nothing, or None if it fails."""
        status, output = self.execute(command, stderr=subprocess.DEVNULL, stdout=subprocess.PIPE)
        return None if status else output.strip()

    def run(self, *command: Word, quiet: bool = False) -> None:
        """`quiet` keeps the output back for the error."""
        if self._only_tell(f"run {shlex.join(map(str, command))}"):
            return
        # Standard output is left to the program that a script goes on to start.
        stdout, stderr = (subprocess.PIPE, subprocess.STDOUT) if quiet else (2, None)
        status, output = self.execute(command, stdout=stdout, stderr=stderr)
        if status:
            last_lines = output.splitlines()[-15:]
            raise ToolError("\n".join([f"`{shlex.join(map(str, command))}` failed", *last_lines]))

    def attempt(self, *command: Word) -> bool:
        try:
            self.run(*command, quiet=True)
        except ToolError:
            return False
        return True

    def execute(self, command: tuple[Word, ...], stdout: int, stderr: int | None) -> tuple[int, str]:
        try:
            done = subprocess.run(
                command, stdout=stdout, stderr=stderr, encoding="utf-8", errors="replace", check=False
            )
        except FileNotFoundError:
            return 127, f"{command[0]} is not installed"
        return done.returncode, done.stdout or ""

    def read(self, file: Path) -> str:
        """The text, with its own line ends, or nothing if there is no such file."""
        return file.read_bytes().decode("utf-8-sig", "surrogateescape") if file.exists() else ""

    def write(self, file: Path, text: str, *, executable: bool = False, private: bool = False) -> None:
        """A power cut leaves either the old file or the new one."""
        if (file.exists() and self.read(file) == text) or self._only_tell(f"write {file}"):
            return

        def draft(path: Path) -> None:
            # The mode is given at creation, since the boot partition's FAT refuses chmod.
            mode = 0o755 if executable else 0o600 if private else 0o644
            descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, mode)
            with os.fdopen(descriptor, "wb") as out:
                out.write(text.encode("utf-8", "surrogateescape"))
                out.flush()
                os.fsync(descriptor)

        _replace(file, draft)

    def link(self, link: Path, target: Word) -> None:
        if link.is_symlink() and link.readlink() == Path(target):
            return
        if not self._only_tell(f"link {link} to {target}"):
            _replace(link, lambda path: path.symlink_to(target))

    def copy(self, source: Path, target: Path) -> None:
        """Contents only: modes and owners mean nothing on a USB stick's FAT."""
        if self._only_tell(f"copy {source} to {target}"):
            return
        for file in source.rglob("*") if source.is_dir() else [source]:
            inside = file.relative_to(source)
            if file.is_file() and "__pycache__" not in inside.parts:
                (target / inside).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target / inside)

    def remove(self, path: Path) -> None:
        if not os.path.lexists(path) or self._only_tell(f"remove {path}"):
            return
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()

    def _only_tell(self, action: str) -> bool:
        if self.dry_run:
            say(f"  would {action}")
        return self.dry_run


def _replace(path: Path, make: Callable[[Path], None]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    make(draft)
    draft.replace(path)
