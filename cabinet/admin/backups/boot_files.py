"""Takes what a laptop has put beside `facecade.toml`: a backup, pictures, themes, languages and fonts."""

import logging
import os
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cabinet.admin.backups import archive, contents, journal
from cabinet.admin.backups.marks import CLONE, mark_of, marks_folder, set_mark, use_of_backup
from cabinet.admin.backups.restoring import restore
from cabinet.admin.operator_files import LOGO, picture_form, unusable_files
from cabinet.art.picture_file import read_picture
from cabinet.core.errors import CabinetError
from cabinet.core.files import make_folder, writing_atomically
from cabinet.core.paths import Home
from cabinet.core.toml_lines import read_document
from cabinet.play.words import read_phrases
from cabinet.settings import boot, editing
from cabinet.settings.effective import effective
from cabinet.settings.reading import LANGUAGE_KEYS
from cabinet.settings.values import Values, values_of
from cabinet.sound.themes import decode_theme, files_of_theme, theme_of
from cabinet.storage.damage import free_name

LARGEST_FILE = 128 << 20
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".svg", ".heic")
_SOUNDS = (".m4a", ".flac", ".wav", ".ogg", ".mp3", ".aac", ".opus", ".wma")
_FONTS = (".ttf", ".otf", ".ttc")
_LOGO_NAME = re.compile(r"(?<![a-z])logos?(?![a-z])")
_LANGUAGE_FILE = re.compile(r"(?!rpi-)[a-z]{2,3}([-_][a-z0-9]+)?\.toml")
"""Not every TOML file: Raspberry Pi Imager leaves `custom.toml` or `rpi-preseed.toml`, with passwords."""

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    ok: bool
    message: str
    harmless: bool = False
    """About a file that may not be meant for the cabinet. It is said once, and is no fault."""


_Step = Callable[[], list[Outcome]]


def take_boot_files(home: Home) -> list[Outcome]:
    """Call it before the settings are read. A file that cannot be taken is reported at every start."""
    outcomes = _attempt("An interrupted restore is not finished", partial(_finish, home))
    if home.boot_file and home.boot_file.parent.is_dir():
        partition = _Partition(home, home.boot_file)
        outcomes += _attempt("The boot partition cannot be read", partition.take)
    folder = f"{home.boot_file.parent}/" if home.boot_file else ""
    return [it._replace(message=it.message.replace(folder, "")) for it in outcomes]


def _finish(home: Home) -> list[Outcome]:
    return [Outcome(True, "Finished a restore that was interrupted")] if journal.finish(home) else []


def _attempt(failure: str, step: _Step) -> list[Outcome]:
    try:
        return step()
    except (CabinetError, OSError) as error:
        return [Outcome(False, f"{failure}: {error}")]
    except Exception as error:
        # The file is still there at the next start, so a crash would keep the cabinet from ever starting.
        log.exception("%s", failure)
        return [Outcome(False, f"{failure}: {error!r}")]


class _Partition:
    def __init__(self, home: Home, boot_file: Path) -> None:
        self._home = home
        self._boot_file = boot_file
        self._folder = boot_file.parent
        self._marks = marks_folder(home)
        self._seen: set[Path] = set()

    def take(self) -> list[Outcome]:
        """The backup is first, so that the other files and `facecade.toml` win over it."""
        listed = [path for path in sorted(self._folder.iterdir()) if not archive.is_litter(path.name)]
        outcomes = [*self._slips(listed), *self._take_backup([it for it in listed if _is_zip(it)])]
        settings = effective(self._home).reading.settings
        asked = boot.untaken(self._home, settings)
        values = values_of(asked.settings if asked else settings) | _languages_named(self._boot_file)
        loose = self._loose_files(listed, values)
        logo = self._logo_among(loose, values)
        for path in loose:
            outcomes += _attempt("Not taken", partial(self._take_file, path, values, path == logo))
        outcomes += _attempt(f"{self._boot_file} is not taken", self._take_settings)
        # A file that has been removed counts as new when it returns. One that could not be read must not.
        if listed and self._marks.is_dir() and all(it.ok or it.harmless for it in outcomes):
            for mark in set(self._marks.iterdir()) - self._seen:
                mark.unlink()
        return outcomes

    def _slips(self, listed: list[Path]) -> Iterator[Outcome]:
        for path in listed:
            if path.name.lower().endswith((".toml.txt", ".toml.toml", ".toml.rtf")):
                yield Outcome(False, f"{path} is not taken: rename it {path.stem}")
            elif os.path.exists(path / archive.MANIFEST) or path.name == archive.MANIFEST:  # noqa: PTH110
                yield Outcome(False, f"{path} is an unpacked backup. Copy the zip itself")

    def _take_backup(self, zips: list[Path]) -> list[Outcome]:
        """Of several new ones, the latest."""
        outcomes, made = [], dict[Path, float]()

        def look_at(path: Path) -> list[Outcome]:
            if (mark := self._mark(path, use_of_backup(path))).exists():
                return []
            if "facecade" not in path.name.lower() and archive.is_foreign(path):
                set_mark(mark)
                return [
                    Outcome(False, f"{path} is not a Facecade backup, so it is left alone", harmless=True)
                ]
            with archive.open_backup(path) as backup:
                made[path] = 0.0
                with suppress(ValueError):
                    made[path] = datetime.fromisoformat(backup.manifest.made).timestamp()
            return []

        for path in zips:
            outcomes += _attempt("Not restored", partial(look_at, path))
        if made:
            latest = max(made, key=made.__getitem__)
            outcomes += _attempt("Not restored", lambda: self._restore(latest, list(made)))
        return outcomes

    def _restore(self, path: Path, new: list[Path]) -> list[Outcome]:
        stale = [it for it in contents.files_under(self._marks) if it not in self._seen]
        restored = restore(
            self._home,
            path,
            clone=use_of_backup(path) == CLONE,
            marks=[self._mark(it, use_of_backup(it)) for it in new],
            stale=[*stale, boot.taken_file(self._home)],
        )
        passed_over = [f"{it} is passed over, as {path} is later" for it in new if it != path]
        return [Outcome(True, line) for line in (restored.summary, *restored.notes, *passed_over)]

    def _loose_files(self, listed: list[Path], values: Values) -> list[Path]:
        # A setting may name a file in a folder of any name.
        named = {_folded(typed).partition("/")[0] for typed in contents.named_paths(values).values()}
        folders = {*contents.FOLDERS, "themes", "logos", *named}
        wanted = (it for it in listed if it.is_file() or _folded(it.name) in folders)
        return [file for path in wanted for file in contents.files_under(path)]

    def _logo_among(self, loose: list[Path], values: Values) -> Path | None:
        """Only a plain `logo.png` replaces a logo, since `old-logo.png` may have lain there for years."""
        likely = [it for it in loose if _suffix(it) in _PICTURES and _LOGO_NAME.search(self._name_of(it))]
        if not likely or self._asks_for(LOGO):
            return None
        plain = [it for it in likely if _folded(it.name).partition(".")[0] == "logo"]
        if len(plain or likely) == 1 and (plain or not values[LOGO]):
            return (plain or likely)[0]
        return None

    def _name_of(self, path: Path) -> str:
        return _folded(str(path.relative_to(self._folder)))

    def _take_file(self, path: Path, values: Values, is_logo: bool) -> list[Outcome]:
        if not (use := self._use_of(path, values, is_logo)):
            return []
        name, take = use
        known, mark = self._mark(path), self._mark(path, name)
        if mark.exists():
            return []
        if name and path.stat().st_size > LARGEST_FILE:
            raise CabinetError(f"{path} is larger than {LARGEST_FILE >> 20} MB")
        outcomes = take()
        set_mark(mark)
        # What has been taken is never called unused, whatever the settings come to say.
        set_mark(known)
        return outcomes

    def _use_of(self, path: Path, values: Values, is_logo: bool) -> tuple[str, _Step] | None:
        """What it is taken as, and how. None for the system's own files, and those used where they are."""
        name, suffix = self._name_of(path), _suffix(path)
        folder, _, leaf = name.rpartition("/")
        for key, typed in contents.named_paths(values).items():
            used = contents.path_of(self._home, key, typed)
            if _folded(str(used)) == _folded(str(path.parent if key == contents.THEMES else path)) and (
                key != contents.THEMES or contents.is_theme(path)
            ):
                return None
            if key != contents.THEMES and _folded(typed) == name and contents.is_operators(typed):
                return typed, partial(self._take_plain, path, typed, key)
        if is_logo:
            return f"logo{suffix}", partial(self._take_logo, path, f"logo{suffix}")
        if suffix in _SOUNDS and contents.is_theme(path):
            themes = contents.path_of(self._home, contents.THEMES, values[contents.THEMES])
            return f"themes/{leaf}", partial(self._take_theme, path, themes / leaf)
        named = name in [f"{values[key]}.toml" for key in LANGUAGE_KEYS]
        if suffix == ".toml" and (named or folder == "languages" or _LANGUAGE_FILE.fullmatch(name)):
            return f"languages/{leaf}", partial(self._take_language, path, self._home.languages / leaf)
        if folder in ("fonts", "presets"):
            return f"{folder}/{path.name}", partial(self._take_plain, path, f"{folder}/{path.name}")
        if suffix in (*_PICTURES, *_SOUNDS, *_FONTS):
            cure = f"Name it after its use, such as logo.png or attract.mp3, or name it in {self._boot_file}"
            return "", lambda: [Outcome(False, f"{path} is not used. {cure}", harmless=True)]
        return None

    def _asks_for(self, key: str) -> bool:
        return any(entry.name == key for entry in read_document(self._boot_file).entries)

    def _take_plain(self, path: Path, name: str, key: str = "") -> list[Outcome]:
        if _suffix(path) in _PICTURES:
            read_picture(path, *picture_form(key))
        self._copy(path, self._home.settings_dir / name)
        return [Outcome(True, f"Took {path}")]

    def _take_logo(self, path: Path, name: str) -> list[Outcome]:
        self._take_plain(path, name, LOGO)
        editing.change(self._home, {LOGO: name})
        return [Outcome(True, f"{path} is the logo")]

    def _take_theme(self, path: Path, target: Path) -> list[Outcome]:
        decode_theme(path)
        self._copy(path, target)
        for other in set(files_of_theme(target.parent, theme_of(path))) - {target}:
            self._keep(other)
            other.unlink()
        return [Outcome(True, f"{path} is the {theme_of(path)} theme")]

    def _take_language(self, path: Path, target: Path) -> list[Outcome]:
        phrases, mistakes = read_phrases(path)
        if not phrases:
            raise CabinetError(str(mistakes[0]) if mistakes else f"{path} has no phrases")
        self._copy(path, target)
        return [Outcome(True, f"Took the language {path}"), *(Outcome(False, str(it)) for it in mistakes)]

    def _take_settings(self) -> list[Outcome]:
        taken = boot.take_boot_settings(self._home, effective(self._home).reading.settings)
        settings = effective(self._home).reading.settings
        left = boot.untaken(self._home, settings)
        mistakes = [*(left.problems if left else ()), *unusable_files(self._home, settings, taken)]
        outcomes = [Outcome(True, f"{self._boot_file} has set {', '.join(taken)}")] if taken else []
        return outcomes + [Outcome(False, str(it)) for it in mistakes]

    def _copy(self, path: Path, target: Path) -> None:
        make_folder(target.parent)
        if target.is_file():
            self._keep(target)
        _copy_whole(path, target)

    def _keep(self, path: Path) -> None:
        make_folder(folder := journal.kept_folder(self._home))
        _copy_whole(path, free_name(folder / path.name, "replaced"))

    def _mark(self, path: Path, name: str = "") -> Path:
        self._seen.add(mark := mark_of(self._home, path, name))
        return mark


def _languages_named(boot_file: Path) -> dict[str, str]:
    """As typed, since a language is a mistake until its file has been taken."""
    entries = read_document(boot_file).entries
    return {it.name: _folded(str(it.value)).strip() for it in entries if it.name in LANGUAGE_KEYS}


def _copy_whole(path: Path, target: Path) -> None:
    with path.open("rb") as source, writing_atomically(target) as file:
        shutil.copyfileobj(source, file)


def _is_zip(path: Path) -> bool:
    """`cabinet backup foyer` makes one with no ending."""
    return _suffix(path) == ".zip" if path.suffix else zipfile.is_zipfile(path)


def _suffix(path: Path) -> str:
    return path.suffix.lower()


def _folded(name: str) -> str:
    """FAT knows no letter case."""
    return archive.composed(name).lower().removeprefix("./")
