"""The backup's zip, and opening one that may be damaged, foreign or packed again on a laptop."""

import io
import shutil
import sqlite3
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from pydantic import BaseModel, ValidationError

from cabinet.core.errors import CabinetError
from cabinet.storage import database

FORMAT = 1
MANIFEST = "facecade-backup.json"
SETTINGS = "settings.toml"
SCORES = "scores.db"
APPLIED_PRESET = "preset.json"
TIME_ZONE = "time-zone"
LARGEST = 512 << 20
"""Bytes, both packed and unpacked."""
MOST_FILES = 2000

_LONGEST_NAME = 1100
_LARGEST_READ = 2 << 20
_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800
_LAPTOP_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class _Format(BaseModel):
    format: int


class Manifest(_Format):
    name: str
    version: str
    made: str
    """Local time with its offset, as in ISO 8601."""
    files: list[str]
    left_out: list[str]
    """The secret settings that had a value which the backup does not hold."""


class Backup:
    """An open backup, whose names and sizes have been checked."""

    def __init__(self, path: Path, packed: zipfile.ZipFile) -> None:
        self.path = path
        self._packed = packed
        self._members = _members(path, packed.infolist())
        self.manifest = self._read_manifest()
        if lacking := [name for name in (SETTINGS, *self.manifest.files) if not self.holds(name)]:
            raise CabinetError(f"{path} is incomplete: it lacks {lacking[0]!r:.200}")

    @property
    def names(self) -> list[str]:
        return list(self._members)

    def holds(self, name: str) -> bool:
        return composed(name) in self._members

    def verify(self) -> None:
        """Reads every file, to compare it with its checksum."""
        with _damage_named(self.path):
            if bad := self._packed.testzip():
                raise zipfile.BadZipFile(f"{bad!r} does not match its checksum")

    def copy(self, name: str, target: IO[bytes]) -> None:
        with _damage_named(self.path), self._packed.open(self._members[composed(name)]) as source:
            shutil.copyfileobj(source, target)

    @contextmanager
    def unpacked(self, name: str) -> Iterator[Path]:
        """One file, for a while. An error about it names the backup, and not the passing copy."""
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder, name)).open("wb") as file:
                self.copy(name, file)
            try:
                yield path
            except CabinetError as error:
                raise CabinetError(str(error).replace(str(path), f"{name} in {self.path}")) from error

    @contextmanager
    def scores(self) -> Iterator[sqlite3.Connection]:
        """A verified copy of the scores and counts, at the newest version."""
        if not self.holds(SCORES):
            raise CabinetError(f"{self.path} holds no scores")
        with self.unpacked(SCORES) as path, database.opened(path) as db:
            database.verify(db, path)
            yield db

    def _read_manifest(self) -> Manifest:
        if self._members[MANIFEST].file_size > _LARGEST_READ:
            raise CabinetError(f"{self.path} is damaged: {MANIFEST} is too large")
        self.copy(MANIFEST, data := io.BytesIO())
        text = data.getvalue().decode("utf-8-sig", errors="replace")
        try:
            if _Format.model_validate_json(text).format > FORMAT:
                raise CabinetError(f"{self.path} is from a newer Facecade. Upgrade this cabinet first")
            return Manifest.model_validate_json(text)
        except ValidationError as error:
            raise CabinetError(f"{self.path} is damaged: {MANIFEST} cannot be read") from error


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    if not path.is_file():
        raise CabinetError(f"{path} is not a zip file" if path.exists() else f"there is no file {path}")
    if path.stat().st_size > LARGEST:
        raise too_large(path)
    with _ShortReads(path) as file:
        if file.read(6) == b"SQLite":
            raise CabinetError(f"{path} holds only scores. Use `cabinet scores restore`")
        with _damage_named(path):
            packed = zipfile.ZipFile(file)
        with packed:
            yield Backup(path, packed)


def is_foreign(path: Path) -> bool:
    """A whole zip of something else. One that cannot be read may be a damaged backup."""
    with (
        suppress(CabinetError, OSError, *_DAMAGE),
        _ShortReads(path) as file,
        zipfile.ZipFile(file) as packed,
    ):
        return not any(name.endswith(MANIFEST) for name in packed.namelist())
    return False


def too_large(what: object) -> CabinetError:
    return CabinetError(
        f"{what} is too large: a backup holds at most {LARGEST >> 20} MB in {MOST_FILES} files"
    )


def is_litter(name: str) -> bool:
    """What Windows and macOS leave beside an operator's files, and our own drafts."""
    return any(part[0] == "." or part.lower() in _LAPTOP_LITTER for part in PurePosixPath(name).parts)


def leads_outside(name: str) -> bool:
    path = PureWindowsPath(name)  # It knows both kinds of slash.
    return bool(path.anchor) or ".." in path.parts


def composed(name: str) -> str:
    """A Mac keeps an accent as a letter of its own."""
    return unicodedata.normalize("NFC", name)


class _ShortReads(io.FileIO):
    """zipfile reads the list of files in one piece, and millions of names would fill a Pi's memory."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LARGEST_READ:
            raise too_large(self.name)
        return super().read(size)


@contextmanager
def _damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise CabinetError(f"{path} is damaged, or is not a zip: {error}") from error


def _members(path: Path, listed: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """By their names from the manifest's folder, since a laptop packs the folder that it unpacked to."""
    found: dict[PurePosixPath, zipfile.ZipInfo] = {}
    for member in listed:
        name = _name_of(member)
        if leads_outside(name) or stat.S_ISLNK(member.external_attr >> 16):
            raise CabinetError(f"{path} is refused: {name!r:.200} is a link, or a path outside the home")
        if name.endswith("/") or is_litter(name):
            continue
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise CabinetError(f"{path} has a password or an unusual compression. Pack it as a plain zip")
        if len(name) > _LONGEST_NAME:
            raise CabinetError(f"{path} is refused: the name {name!r:.60} is too long")
        if member.header_offset < 0 or found.setdefault(PurePosixPath(name), member) is not member:
            raise CabinetError(f"{path} is damaged: {name!r:.200} is misplaced, or is there twice")
    if len(found) > MOST_FILES or sum(member.file_size for member in listed) > LARGEST:
        raise too_large(path)
    tops = [name.parent for name in found if name.name == MANIFEST]
    if len(tops) != 1:
        why = "holds several backups" if tops else f"is not a Facecade backup: it has no {MANIFEST}"
        raise CabinetError(f"{path} {why}")
    return {str(name.relative_to(tops[0])): it for name, it in found.items() if tops[0] in name.parents}


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF_8_NAME:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return composed(name.replace("\\", "/"))
