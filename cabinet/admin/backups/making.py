"""Making a backup, also of a running cabinet."""

import os
import re
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath

from cabinet.admin.backups import archive, contents, journal, marks
from cabinet.admin.backups.redacting import presets_without_secrets, without_comments_on
from cabinet.core.errors import CabinetError
from cabinet.core.files import writing_atomically
from cabinet.core.paths import Home
from cabinet.core.toml_lines import scan
from cabinet.core.version import version
from cabinet.settings.editing import edited
from cabinet.settings.effective import Effective, effective
from cabinet.settings.keys import keys
from cabinet.settings.privacy_switches import OFF
from cabinet.settings.reading import interpret
from cabinet.settings.template import template
from cabinet.settings.values import Values, values_of
from cabinet.storage import backup as score_backup
from cabinet.storage import damage, database


@dataclass(slots=True)
class Made:
    path: Path
    left_out: list[str] = field(default_factory=list)
    """The secret settings that it does not hold."""
    warnings: list[str] = field(default_factory=list)
    has_scores: bool = False


def usual_name(cabinet: str, when: datetime) -> str:
    """One that FAT allows, and that the boot partition takes."""
    return f"{name_prefix(cabinet)}{when:%Y-%m-%d-%H%M%S}.zip"


def name_prefix(cabinet: str) -> str:
    return "-".join(["facecade-backup", *re.findall(r"[^\W_]+", cabinet.lower()), ""])


def back_up(home: Home, path: Path, *, passwords: bool = False) -> Made:
    """To a new file. Given a folder, it chooses the name."""
    journal.finish(home)
    if path.is_dir():
        path /= usual_name(effective(home).settings.cabinet.shown_name, datetime.now())
    score_backup.check_new_file(path)
    made = write_backup(home, path, passwords=passwords)
    if home.boot_file and path.parent.resolve() == home.boot_file.parent.resolve():
        # Or the next start would restore it, and undo all that has happened since.
        marks.set_mark(marks.mark_of(home, path, marks.use_of_backup(path)))
    return made


def write_backup(
    home: Home, path: Path, *, passwords: bool, replaced: Mapping[str, Path] | None = None
) -> Made:
    """`replaced` is what a restore is about to write over. It is all kept, whatever its size."""
    found, made = effective(home), Made(path)
    values = values_of(found.settings)
    if found.reading.problems:
        made.warnings.append("The settings file has a mistake, so the backup holds the settings in force")
    files = _operators_files(home, values, made.warnings)
    kept_apart = {archive.APPLIED_PRESET: home.applied_preset, archive.TIME_ZONE: home.time_zone}
    files |= {name: it for name, it in kept_apart.items() if it.is_file()}
    secrets = {name: values[name] for name, key in keys().items() if key.is_secret and values[name]}
    hidden = {} if passwords else secrets
    made.left_out = list(hidden)
    values |= {key: contents.portable_name(home, key, it) for key, it in contents.named_paths(values).items()}
    text = _settings_text(home, found, values | {name: keys()[name].default for name in hidden})
    with tempfile.TemporaryDirectory() as folder:
        if _copy_scores(home, scores := Path(folder, archive.SCORES), made.warnings):
            files[archive.SCORES], made.has_scores = scores, True
        manifest = archive.Manifest(
            format=archive.FORMAT,
            name=found.settings.cabinet.shown_name,
            version=version(),
            made=datetime.now().astimezone().isoformat(timespec="seconds"),
            files=sorted(files),
            left_out=made.left_out,
        )
        texts = {
            archive.MANIFEST: manifest.model_dump_json(indent=2),
            archive.SETTINGS: text if passwords else without_comments_on(hidden, text),
            **({} if passwords else presets_without_secrets(files, hidden)),
        }
        files = {name: it for name, it in files.items() if name not in texts}
        if replaced is None:
            _check_size(files, texts)
        else:
            files |= {f"replaced/{name}": it for name, it in replaced.items() if it not in files.values()}
        _pack(path, texts, files, private=passwords and replaced is None)
    return made


def _operators_files(home: Home, values: Values, warnings: list[str]) -> dict[str, Path]:
    """By their names in the zip."""
    files = {}
    for folder in contents.FOLDERS:
        for file in contents.files_under(home.settings_dir / folder):
            files[str(file.relative_to(home.settings_dir))] = file
    for key, typed in contents.named_paths(values).items():
        path, name = contents.path_of(home, key, typed), contents.portable_name(home, key, typed)
        # A setting that names a folder by mistake must not sweep up all that is in it.
        held = contents.themes_in(path) if key == contents.THEMES else [path] if path.is_file() else []
        files |= {str(PurePosixPath(name, file.relative_to(path))): file for file in held}
        if not held and not path.is_dir() and typed != keys()[key].default:
            warnings.append(f"{key} names {path}, which is not there")
    warnings += (f"{it!r} is left out: rename it" for it in files if not contents.is_operators(it))
    return {archive.composed(name): it for name, it in files.items() if contents.is_operators(name)}


def _settings_text(home: Home, found: Effective, values: Values) -> str:
    """The operator's own file, unless it has a mistake: a misspelt key may hold a password."""
    document = found.reading.document
    if found.reading.problems or not document.text:
        document = scan(template(), document.path)
    reading = interpret(document, home.languages, {}, {})
    # A restore turns no privacy switch on that the backup does not mention.
    said, unsaid = values_of(reading.settings), OFF.keys() - reading.obeyed.keys()
    return edited(document, {name: it for name, it in values.items() if it != said[name] or name in unsaid})


def _copy_scores(home: Home, copy: Path, warnings: list[str]) -> bool:
    """The rest is still worth saving from a card whose scores are beyond reading."""
    try:
        score_backup.back_up(home.database, copy)
    except CabinetError as error:
        if not isinstance(error, database.DamagedError | database.NewerError) and not damage.is_lost(
            home.database
        ):
            raise
        warnings.append(f"The scores and counts are left out: {error}")
        return False
    return True


def _check_size(files: Mapping[str, Path], texts: Mapping[str, str]) -> None:
    size = sum(file.stat().st_size for file in files.values()) + sum(
        len(it.encode()) for it in texts.values()
    )
    if size > archive.LARGEST * 0.99 or len(files) + len(texts) > archive.MOST_FILES:
        raise archive.too_large(
            f"this cabinet, with {max(files.values(), key=lambda it: it.stat().st_size)},"
        )


def _pack(path: Path, texts: Mapping[str, str], files: Mapping[str, Path], *, private: bool) -> None:
    with writing_atomically(path) as target:
        if private:
            with suppress(PermissionError):  # A FAT stick has no modes.
                os.fchmod(target.fileno(), 0o600)
        with zipfile.ZipFile(
            target, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as packed:
            for name, text in texts.items():
                packed.writestr(name, text)
            for name, file in files.items():
                packed.write(file, name)
