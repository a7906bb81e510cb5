"""Finds and loads themes for the sound process, without holding up the mix."""

import mmap
import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.sound.synth import Track

if TYPE_CHECKING:
    from cabinet.sound.settings import SoundSettings

BUILT_IN = Path(str(resources.files("cabinet.assets") / "themes"))
SUFFIXES = (".m4a", ".flac", ".wav", ".ogg", ".mp3")
DECODE_LIMIT_S = 60


def check_themes(data_dir: Path, settings: "SoundSettings") -> str | None:
    """What is wrong with the themes, if anything."""
    themes = Themes()
    wait(themes.prefetch(settings.own_themes(data_dir)))
    themes.close()
    return themes.fault


def _theme_file(folder: Path, name: str) -> Path | None:
    files = {path.name.casefold(): path for path in sorted(folder.iterdir())} if folder.is_dir() else {}
    return next((files[name + suffix] for suffix in SUFFIXES if name + suffix in files), None)


def _decode(path: Path) -> Track:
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

    def __init__(self) -> None:
        self._loader = ThreadPoolExecutor(1, "themes")
        self._loaded: dict[str, tuple[tuple[Path, int, int], Track]] = {}
        self._faults: dict[str, str] = {}

    @property
    def fault(self) -> str | None:
        return "; ".join(self._faults.copy().values()) or None

    def fetch(self, name: str, own_folder: Path) -> Future[Track | None]:
        return self._loader.submit(self._find, name, own_folder)

    def prefetch(self, own_folder: Path) -> list[Future[Track | None]]:
        """So that a round's music starts on time, and a broken theme is reported before anyone plays."""
        return [self.fetch(path.stem, own_folder) for path in sorted(BUILT_IN.glob("*.m4a"))]

    def close(self) -> None:
        self._loader.shutdown(wait=False, cancel_futures=True)

    def _find(self, name: str, own_folder: Path) -> Track | None:
        track, fault = None, None
        for folder in (own_folder, BUILT_IN):
            try:
                if path := _theme_file(folder, name):
                    track = self._load(name, path)
                    break
            except (CabinetError, OSError) as error:
                fault = fault or f"the {name} theme is broken: {error}"
        if track is None or fault:
            self._faults[name] = fault or f"the {name} theme is missing: put {name}.m4a in {own_folder}"
        else:
            self._faults.pop(name, None)
        return track

    def _load(self, name: str, path: Path) -> Track:
        facts = path.stat()
        version = (path, facts.st_mtime_ns, facts.st_size)
        if name not in self._loaded or self._loaded[name][0] != version:
            self._loaded[name] = (version, _decode(path))
        return self._loaded[name][1]
