"""`cabinet config`."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from cabinet.admin.operator_files import chosen_languages, font_choice, missing_fonts, unusable_files
from cabinet.cli.notices import settings_in_force, warn
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home, find_home
from cabinet.core.section import Applies
from cabinet.core.toml_lines import read_document, tidy_name
from cabinet.graphics import fonts
from cabinet.play.words import read_phrases
from cabinet.settings import editing, reading
from cabinet.settings.effective import effective
from cabinet.settings.keys import find_key, find_keys, keys, spelt, tables
from cabinet.settings.last_good import judge, read_settings, recall
from cabinet.settings.spelling import from_command_line
from cabinet.settings.template import about
from cabinet.settings.values import Values, values_of

app = typer.Typer()
config = typer.Typer(no_args_is_help=True)
app.add_typer(config, name="config", help="Show and change the settings, by keys such as sound.volume.")


@config.command()
def show(
    key: Annotated[str, typer.Argument(help="One table, or one key, to have it explained.")] = "",
    changed: Annotated[bool, typer.Option("--changed", help="Only those that are not defaults.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, by dotted key.")] = False,
) -> None:
    """List the settings that are in force. Passwords are hidden."""
    home = find_home()
    wanted = find_keys(key) if key else keys().values()
    settings = settings_in_force(home)
    values = {
        it.name: "(hidden)" if it.is_secret and value else value
        for it in wanted
        if (value := it.value_in(settings)) != it.default or not changed
    }
    if as_json:
        print(json.dumps(values))
        return
    print(f"# {home.settings_file}")
    for name, value in values.items():
        print(f"\n{about(keys()[name])}" if key else "", f"{name} = {spelt(value)}", sep="")


@config.command()
def get(key: str) -> None:
    """Print one value. Text has no quotes, for scripts."""
    value = find_key(key).value_in(settings_in_force(find_home()))
    print(value if isinstance(value, str) else spelt(value))


# Unknown options are let through, so that -12 is a value.
@config.command("set", context_settings={"ignore_unknown_options": True})
def set_(pairs: Annotated[list[str], typer.Argument(metavar="KEY VALUE [KEY VALUE]...")]) -> None:
    """Change settings. Several pairs are checked together, so that two pins can be swapped."""
    changes = {}
    words = iter(pairs)
    for word in words:
        name, equals, text = word.partition("=")
        key = find_key(name)
        value = text if equals else next(words, None)
        if value == "=":
            value = next(words, None)
        if value is None:
            raise CabinetError(f"give {key.name} a value: {key.allowed}")
        changes[key.name] = from_command_line(key, value)
    _change(find_home(), changes)


@config.command()
def reset(
    key: Annotated[str, typer.Argument(help="One key or table. Without it, everything.")] = "",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Reset everything without asking.")] = False,
) -> None:
    """Go back to the defaults, or remove a key that this version does not know."""
    home, name = find_home(), tidy_name(key)
    if not key:
        _reset_everything(home, yes)
    elif name not in keys() | tables() and _is_in_file(name, home):
        _change(home, {}, remove=[name])
    else:
        found = find_keys(key)
        unwritten = [it.name for it in found if it.is_unwritten]
        _change(home, {it.name: it.default for it in found if not it.is_unwritten}, remove=unwritten)


@config.command()
def edit() -> None:
    """Edit a copy of the file in $EDITOR. It replaces the file only if it has no new mistakes."""
    home = find_home()
    before, start = editing.draft(home)
    draft = Path(tempfile.mkdtemp(prefix="facecade-")) / "settings.toml"
    draft.write_bytes(start)
    try:
        editing.replace(home, _edit_until_right(draft, home), before)
    except CabinetError as error:
        raise CabinetError(f"{error}\nNothing was changed. Your edits are in {draft}") from error
    shutil.rmtree(draft.parent)
    print(f"Saved {home.settings_file}")
    settings_in_force(home)


@config.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(help="Another settings file, or one in a folder named languages.")
    ] = None,
) -> None:
    """List every mistake with its line, and every language, font, picture or theme that cannot be used."""
    home = find_home()
    if file:
        _check_file(file, home)
        print(f"No mistakes in {file}")
        return
    found = effective(home)
    unusable = [*unusable_files(home, found.settings), *missing_fonts(home, found.settings)]
    if mistakes := [*found.mistakes, *found.instead, *unusable]:
        raise CabinetError("\n".join(mistakes))
    _warn_of_missing_letters(home)
    paths = [str(it) for it in (home.settings_file, home.boot_file) if it and it.exists()]
    print(f"No mistakes in {' or '.join(paths)}" if paths else "No file yet: the defaults apply")


def _check_file(file: Path, home: Home) -> None:
    if not file.exists():
        raise CabinetError(f"there is no file {file}")
    if not file.stat().st_size:
        raise CabinetError(f"{file} is empty")
    if file.absolute().parent.name != home.languages.name:
        reading.load(file, home.languages)
    elif mistakes := read_phrases(file)[1]:
        raise CabinetError("\n".join(map(str, mistakes)))


def _is_in_file(name: str, home: Home) -> bool:
    return any(f"{it.name}.".startswith(f"{name}.") for it in read_document(home.settings_file).entries)


def _reset_everything(home: Home, confirmed: bool) -> None:
    found = effective(home)
    for name, value in values_of(found.settings).items():
        if value != (key := keys()[name]).default:
            print(f"{key.shown(value)} goes back to {spelt(key.default)}")
    for name in dict.fromkeys(it.name for it in found.reading.document.entries):
        if name not in (*keys(), "version", ""):
            print(f"{name} is removed")
    try:
        confirmed = confirmed or typer.confirm("Reset every setting, and the file's comments?")
    except typer.Abort:
        print()
    if not confirmed:
        raise CabinetError("nothing was changed. In a script, use `cabinet config reset --yes`")
    kept = editing.reset(home)
    print("Every setting in the file has its default." + (f" The old file is now {kept}" if kept else ""))
    settings_in_force(home)


def _change(home: Home, changes: Values, remove: Sequence[str] = ()) -> None:
    written = editing.change(home, changes, remove)
    settings = settings_in_force(home)
    for name, value in written.items():
        key = keys()[name]
        if key.value_in(settings) != value:
            raise CabinetError(f"{name} is saved, but {home.boot_file} keeps it off. Change that file too")
    for name, value in written.items():
        key = keys()[name]
        print(key.shown(value) + ("" if key.applies is Applies.NOW else f"  # applies {key.applies}"))
    for name in remove:
        print(f"{name} is removed")
    warn(unusable_files(home, settings, only=changes))
    if any(key.startswith("look.") for key in changes):
        _warn_of_missing_letters(home)


def _warn_of_missing_letters(home: Home) -> None:
    # Here, as its libraries would slow down every other command.
    from cabinet.graphics.shaping import missing_letters

    settings = effective(home).settings
    if not_installed := missing_fonts(home, settings):
        warn(not_installed)
        return
    fonts.choose(font_choice(home, settings))
    languages = chosen_languages(home, settings)
    texts = [settings.look.title, *(text for words in languages for text in words.phrases.values())]
    if missing := " ".join(missing_letters(" ".join(texts))):
        warn([f"the fonts lack these letters, which are drawn as ?: {missing}"])


def _edit_until_right(draft: Path, home: Home) -> reading.Reading:
    memory = recall(home)
    # A newer version's keys must not stand in the way of an edit.
    tolerated = {it.cause for it in read_settings(home, memory).problems if it.harmless}
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or shutil.which("nano") or "vi"
    while True:
        if subprocess.run(f"{editor} {shlex.quote(str(draft))}", shell=True, check=False).returncode:
            raise CabinetError(f"the editor {editor!r} failed. Name another in EDITOR")
        edited = judge(reading.read_file(draft), home, memory)
        new = (it for it in edited.problems if not it.harmless or it.cause not in tolerated)
        if not (mistakes := "\n".join(map(str, new))):
            return edited
        if not sys.stdin.isatty() or not typer.confirm(f"{mistakes}\nEdit it again?", default=True):
            raise CabinetError(mistakes)
