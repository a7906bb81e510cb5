"""The files that staff may upload. Each is tried as the cabinet would read it before anything changes."""

import re
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from cabinet.admin.language_check import file_faults
from cabinet.admin.operator_files import picture_form
from cabinet.admin.presets import dotted_toml
from cabinet.admin.safe_changes import change_safely, privacy_phrases
from cabinet.admin.staff.old_uploads import delete_old_uploads, replaced_folder, stamped
from cabinet.art.picture_file import read_picture
from cabinet.core.errors import CabinetError
from cabinet.core.files import write_atomically
from cabinet.core.paths import Home
from cabinet.core.toml_lines import LARGEST_FILE
from cabinet.play.phrases import FALLBACK, built_in_languages
from cabinet.play.words import Words, built_in, own_file_of, read_phrases
from cabinet.settings.keys import keys
from cabinet.settings.live import in_force
from cabinet.settings.model import Settings
from cabinet.sound.client import theme_files
from cabinet.sound.themes import decode_theme, files_of_theme

LARGEST_UPLOAD = 40 << 20
MOST_UPLOADS = 30
"""In one access."""
SPARE_BYTES = 200 << 20
"""What an upload must leave free, for the scores."""
_PICTURES = ("logo", "background", "portrait")
_MOST_MISTAKES = 5
# Phones add "(1)" to a second download, and ".txt" to a file that they have edited.
_LANGUAGE_FILE = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]{2,8}){0,2})(?: ?\(\d+\))?\.toml(?:\.txt)?")


@dataclass(frozen=True)
class Slot(ABC):
    name: str
    largest: ClassVar[int]
    accept: ClassVar[str]
    """For the phone's file chooser."""

    def take(self, home: Home, file_name: str, data: bytes) -> dict[str, object]:
        """Returns what staff should know. The phone's name for the file never becomes part of a path."""
        delete_old_uploads(home, slots())
        if shutil.disk_usage(home.data_dir).free - len(data) < SPARE_BYTES:
            raise CabinetError("the card is too full for an upload")
        with _on_trial(file_name, data) as trial:
            return self._install(home, file_name, trial)

    @abstractmethod
    def label(self, words: Words) -> str: ...

    def in_use(self, home: Home, settings: Settings) -> bool:
        """Whether there is something for `clear` to take away."""
        return False

    def clear(self, home: Home) -> None:
        raise CabinetError(f"{self.name} cannot be removed from the staff page")

    @abstractmethod
    def _install(self, home: Home, file_name: str, trial: Path) -> dict[str, object]: ...


class PictureSlot(Slot):
    """Its name is the setting that names the picture."""

    largest, accept = 20 << 20, "image/*"

    def label(self, words: Words) -> str:
        table, _, leaf = self.name.partition(".")
        return words(f"staff.file.{leaf}", game=words.phrases.get(f"{table}.title"))

    def in_use(self, home: Home, settings: Settings) -> bool:
        return bool(keys()[self.name].value_in(settings))

    def clear(self, home: Home) -> None:
        change_safely(home, {self.name: ""})

    def _install(self, home: Home, file_name: str, trial: Path) -> dict[str, object]:
        read_picture(trial, *picture_form(self.name))
        # The cabinet reads a picture again only when its path changes.
        path = home.uploads / stamped(self.name, trial.suffix or ".picture", trial.read_bytes())
        write_atomically(path, trial.read_bytes())
        change_safely(home, {self.name: str(path.relative_to(home.settings_dir))})
        return {}


class ThemeSlot(Slot):
    largest, accept = LARGEST_UPLOAD, "audio/*,.m4a,.mp3,.wav,.flac,.ogg"

    @property
    def _theme(self) -> str:
        return self.name.removesuffix(".theme")

    def label(self, words: Words) -> str:
        game = words.phrases.get(f"{self._theme}.title") if self._theme != "attract" else None
        return words("staff.file.theme", game=game) if game else words("staff.file.attract_theme")

    def in_use(self, home: Home, settings: Settings) -> bool:
        return bool(files_of_theme(settings.sound.own_themes(home.data_dir), self._theme))

    def clear(self, home: Home) -> None:
        record = self._record(home)
        uploaded = record.read_bytes() if record.exists() else b""
        for path in files_of_theme(self._folder(home), self._theme):
            # The operator's own keeps its name, and so is never deleted.
            _keep_copy(home, path, self.name if self._stamp(path) == uploaded else path.stem)
            path.unlink()

    def _install(self, home: Home, file_name: str, trial: Path) -> dict[str, object]:
        decode_theme(trial)
        self.clear(home)
        write_atomically(self._folder(home) / f"{self._theme}{trial.suffix}", trial.read_bytes())
        write_atomically(self._record(home), self._stamp(trial))
        return {}

    def _record(self, home: Home) -> Path:
        """It holds the stamp of the last upload."""
        return home.uploads / f".{self.name}"

    def _stamp(self, path: Path) -> bytes:
        return stamped(self.name, path.suffix, path.read_bytes()).encode()

    def _folder(self, home: Home) -> Path:
        return in_force(home).sound.own_themes(home.data_dir)


class LanguageSlot(Slot):
    largest, accept = LARGEST_FILE, ""

    def label(self, words: Words) -> str:
        return words("staff.file.language")

    def _install(self, home: Home, file_name: str, trial: Path) -> dict[str, object]:
        if not (named := _LANGUAGE_FILE.fullmatch(file_name.strip().lower())):
            raise CabinetError(f"{trial} must be named after its language, such as pl.toml or pt-br.toml")
        code = named[1]
        phrases = read_phrases(trial)[0]
        causes = "\n".join(file_faults(trial)[:_MOST_MISTAKES])
        if not phrases:
            raise CabinetError(causes or f"{trial} has no phrases")
        # A translator's file has every phrase, so it is taken without these, and not refused.
        fixed = privacy_phrases(code, home.languages)
        kept = any(phrases.get(key, text) != text for key, text in fixed.items())
        phrases = {key: text for key, text in phrases.items() if key not in fixed}
        if old := own_file_of(home.languages, code):
            _keep_copy(home, old, old.stem)
            phrases |= {key: text for key, text in read_phrases(old)[0].items() if key in fixed}
        elif phrases and code not in built_in_languages():
            # Or a new language would be a way round the English notice that the operator has reworded.
            phrases |= {key: text for key, text in fixed.items() if text != built_in(FALLBACK)[key]}
        if phrases:
            change_safely(home, {}, {code: dotted_toml(phrases)})
        return {"phrase": "notice_kept" if kept else "saved", "cause": causes.replace(str(trial), file_name)}


def slots() -> dict[str, Slot]:
    pictures = (PictureSlot(name) for name, key in keys().items() if key.leaf in _PICTURES and key.names_file)
    themes = (ThemeSlot(f"{theme}.theme") for theme in theme_files())
    return {slot.name: slot for slot in (*pictures, *themes, LanguageSlot("language"))}


@contextmanager
def _on_trial(file_name: str, data: bytes) -> Iterator[Path]:
    suffix = re.search(r"\.[a-z0-9]{1,5}\Z", file_name.lower())
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, f"upload{suffix[0] if suffix else ''}")
        trial.write_bytes(data)
        try:
            yield trial
        except CabinetError as error:
            raise type(error)(str(error).replace(str(trial), file_name[:100])) from error


def _keep_copy(home: Home, path: Path, stem: str) -> None:
    data = path.read_bytes()
    write_atomically(replaced_folder(home) / stamped(stem, path.suffix, data), data)
