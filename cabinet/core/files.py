"""Writing files so that a power cut, a second writer or `sudo` does no harm."""

import fcntl
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

USER_AND_GROUP = 0o660

FileSignature = tuple[int, int, int] | None


def signature(path: Path) -> FileSignature:
    """Differs whenever the file has changed. None if it is not there."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_ino, facts.st_size, facts.st_ctime_ns


@contextmanager
def opened_folder(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for a turn to write in a folder. The kernel frees the lock of a killed process."""
    folder.mkdir(parents=True, exist_ok=True)
    with opened_folder(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def sync_folder(folder: Path) -> None:
    """Its new names and renames then outlast a power cut."""
    with opened_folder(folder) as descriptor:
        os.fsync(descriptor)


def make_folder(folder: Path) -> None:
    """With the owner and mode of the one above, for the same reason as `create`."""
    if folder.is_dir():
        return
    make_folder(folder.parent)
    folder.mkdir(exist_ok=True)
    model = folder.parent.stat()
    with opened_folder(folder) as descriptor:
        _hand_over(descriptor, model, stat.S_IMODE(model.st_mode) & ~(stat.S_IWOTH | stat.S_ISVTX))
    sync_folder(folder.parent)


def create(path: Path, like: Path | None = None) -> int:
    """Open a new file with the owner and mode of `like`, or else for its folder's user and group.

    A file made under `sudo` would otherwise be one that the service cannot write.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    model = (like or path.parent).stat()
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    _hand_over(descriptor, model, stat.S_IMODE(model.st_mode) if like else USER_AND_GROUP)
    return descriptor


def write_atomically(path: Path, data: bytes) -> None:
    with writing_atomically(path) as file:
        file.write(data)


@contextmanager
def writing_atomically(path: Path) -> Iterator[BinaryIO]:
    """Leave either the old file or the whole new one. Writers of the same path must take turns."""
    # A fixed name, so that kills leave one stray file at most.
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with os.fdopen(create(draft, path if path.exists() else None), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def _hand_over(descriptor: int, model: os.stat_result, mode: int) -> None:
    # Only root may give a file away, and a FAT stick has neither owners nor modes.
    for user, group in (-1, model.st_gid), (model.st_uid, -1):
        with suppress(OSError):
            os.fchown(descriptor, user, group)
    with suppress(PermissionError):
        os.fchmod(descriptor, mode)
