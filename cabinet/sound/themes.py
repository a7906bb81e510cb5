"""Finds and loads themes for the sound process, without holding up the mix."""

import mmap
import os
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import resources
from pathlib import Path

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.sound.synth import Track

BUILT_IN = Path(str(resources.files("cabinet.assets") / "themes"))
PROVENANCE_FILE = "provenance.json"
DECODE_LIMIT_S = 60
_PREFERRED_SUFFIXES = (".m4a", ".flac", ".wav", ".ogg", ".mp3")
"""Any suffix will do. These come first when a theme has several files."""


def theme_of(path: Path) -> str:
    return path.stem.strip().casefold()


def _files(folder: Path) -> list[Path]:
    """Without hidden ones, which file managers leave, or the record that `cabinet loop` writes."""
    paths = [path for path in folder.iterdir() if path.name[0] != "." and path.name != PROVENANCE_FILE]
    ranks = {suffix: rank for rank, suffix in enumerate(_PREFERRED_SUFFIXES)}
    return sorted(paths, key=lambda path: (ranks.get(path.suffix.lower(), len(ranks)), path))


def files_of_theme(folder: Path, name: str) -> list[Path]:
    return [path for path in _files(folder) if theme_of(path) == name] if folder.is_dir() else []


def decode_theme(path: Path) -> Track:
    """In a process of its own, which gives FFmpeg's memory back, and which a bad file may crash."""
    command = [sys.executable, "-P", "-m", "cabinet.sound.decode_main", str(path)]
    # A pipe would leave a second copy's worth of freed heap behind.
    with os.fdopen(os.memfd_create("theme"), "rb") as memory:
        try:
            done = subprocess.run(
                command, stdout=memory, stderr=subprocess.PIPE, timeout=DECODE_LIMIT_S, check=False
            )
        except subprocess.TimeoutExpired as error:
            raise CabinetError(f"{path} took too long to read") from error
        if done.returncode:
            last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise CabinetError(last_words or f"{path} cannot be read")
        return np.frombuffer(mmap.mmap(memory.fileno(), 0, access=mmap.ACCESS_READ), np.int16).reshape(-1, 2)


class Themes:
    """An operator's theme comes before the built-in one. Files are looked at whenever a theme starts."""

    def __init__(self, built_in: Mapping[str, Path]) -> None:
        """A built-in file need not exist: a game may have no theme."""
        self._built_in = built_in
        self._loader = ThreadPoolExecutor(1, "themes")
        self._loaded: dict[str, tuple[tuple[Path, int, int], Track]] = {}
        self._faults: dict[str | None, list[str]] = {}
        """For each theme, and under None for the folder."""
        self._folder_required = False

    @property
    def fault(self) -> str | None:
        return "; ".join(fault for faults in self._faults.copy().values() for fault in faults) or None

    def fetch(self, name: str, own_folder: Path) -> Future[Track | None]:
        return self._loader.submit(self._find, name, own_folder)

    def prefetch(self, own_folder: Path, required: bool) -> list[Future[Track | None]]:
        """So that a round's music starts on time, and a broken theme is reported before anyone plays."""
        self._folder_required = required
        return [self.fetch(name, own_folder) for name in self._built_in]

    def close(self) -> None:
        self._loader.shutdown(wait=False, cancel_futures=True)

    def _find(self, name: str, own_folder: Path) -> Track | None:
        track, playing, faults = None, None, []
        built_in = [path for path in self._built_in.values() if path.exists()]
        for path in [*self._own_files(own_folder), *built_in]:
            if theme_of(path) != name:
                continue
            if playing is None:
                try:
                    track, playing = self._load(name, path), path
                except (CabinetError, OSError) as error:
                    faults.append(f"the {name} theme is broken: {error}")
            elif path not in built_in:
                faults.append(f"{path} is passed over, because {playing.name} is the {name} theme")
        self._faults[name] = faults
        return track

    def _own_files(self, folder: Path) -> list[Path]:
        try:
            paths = _files(folder)
        except OSError as error:
            usual = isinstance(error, FileNotFoundError) and not self._folder_required
            self._faults[None] = (
                [] if usual else [f"the theme folder {folder} cannot be read: {error.strerror}"]
            )
            return []
        names = sorted(self._built_in)
        self._faults[None] = [
            f"{path} is passed over: name it {', '.join(names[:-1])} or {names[-1]}, with one suffix"
            for path in paths
            if theme_of(path) not in names
        ]
        return paths

    def _load(self, name: str, path: Path) -> Track:
        facts = path.stat()
        version = (path, facts.st_mtime_ns, facts.st_size)
        if name not in self._loaded or self._loaded[name][0] != version:
            self._loaded[name] = (version, decode_theme(path))
        return self._loaded[name][1]
