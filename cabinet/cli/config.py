"""`cabinet config`."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home, find_home
from cabinet.core.section import Applies
from cabinet.core.words import Words
from cabinet.settings import editing, reading
from cabinet.settings.keys import find_key, find_keys, keys, spelt
from cabinet.settings.live import in_force
from cabinet.settings.template import about, template
from cabinet.settings.values import Values, from_command_line

app = typer.Typer()
config = typer.Typer(no_args_is_help=True)
app.add_typer(config, name="config", help="Show and change the settings, by keys such as sound.volume.")


@config.command()
def show(
    key: Annotated[str, typer.Argument(help="One table, or one key, to have it explained.")] = "",
    changed: Annotated[bool, typer.Option("--changed", help="Only those that are not defaults.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, by dotted key.")] = False,
) -> None:
    """List the settings and their values. Passwords are hidden."""
    home = find_home()
    wanted = find_keys(key) if key else keys().values()
    settings = reading.load(home.settings_file, home.languages)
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
    home = find_home()
    value = find_key(key).value_in(reading.load(home.settings_file, home.languages))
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
def reset(key: Annotated[str, typer.Argument(help="One key or table. Without it, everything.")] = "") -> None:
    """Go back to the defaults."""
    home = find_home()
    if key:
        _change(home, {it.name: it.default for it in find_keys(key)})
    else:
        kept = editing.reset(home)
        print("Every setting has its default." + (f" The old file is now {kept}" if kept else ""))


@config.command()
def edit() -> None:
    """Edit a copy of the file in $EDITOR. It replaces the file only if it has no mistakes."""
    home = find_home()
    before = editing.contents(home)
    draft = Path(tempfile.mkdtemp(prefix="facecade-")) / "settings.toml"
    draft.write_bytes(before or template().encode())
    try:
        _edit_until_right(draft, home)
        editing.replace(home, reading.read_text(draft), before)
    except CabinetError as error:
        raise CabinetError(f"{error}\nNothing was changed. Your edits are in {draft}") from error
    shutil.rmtree(draft.parent)
    print(f"Saved {home.settings_file}")


@config.command()
def check(
    file: Annotated[Path | None, typer.Argument(help="A file other than the cabinet's.")] = None,
) -> None:
    """List every mistake in the settings, with its line."""
    home = find_home()
    if file and not file.exists():
        raise CabinetError(f"there is no file {file}")
    paths = [file] if file else [it for it in (home.settings_file, home.boot_file) if it and it.exists()]
    if mistakes := [line for path in paths for line in reading.mistakes(path, home.languages)]:
        raise CabinetError("\n".join(mistakes))
    if not file:
        _warn_of_missing_letters(home)
    print(f"No mistakes in {' or '.join(map(str, paths))}" if paths else "No file yet: the defaults apply")


def _change(home: Home, changes: Values) -> None:
    for name, value in editing.change(home, changes).items():
        key = keys()[name]
        when = "" if key.applies is Applies.NOW else f"  # applies {key.applies}"
        print(f"{name} = {'(hidden)' if key.is_secret and value else spelt(value)}{when}")
    for mistake in reading.mistakes(home.settings_file, home.languages):
        print(f"cabinet: saved, but not in use until this is mended: {mistake}", file=sys.stderr)
    if any(key.startswith("look.") for key in changes):
        _warn_of_missing_letters(home)


def _warn_of_missing_letters(home: Home) -> None:
    # Here, as pygame would slow down every other command.
    from cabinet.graphics.lettering import glyphs

    look = in_force(home).look
    languages = (Words(code, home.languages) for code in (look.language, look.second_language) if code)
    letters = set(look.title).union(*(text for words in languages for text in words.phrases.values()))
    if missing := " ".join(sorted(filter(glyphs().lacks, letters))):
        print(f"cabinet: the font lacks these letters, which are drawn as ?: {missing}", file=sys.stderr)


def _edit_until_right(draft: Path, home: Home) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or shutil.which("nano") or "vi"
    while True:
        if subprocess.run(f"{editor} {shlex.quote(str(draft))}", shell=True, check=False).returncode:
            raise CabinetError(f"the editor {editor!r} failed. Name another in EDITOR")
        if not (mistakes := "\n".join(reading.mistakes(draft, home.languages))):
            return
        if not sys.stdin.isatty() or not typer.confirm(f"{mistakes}\nEdit it again?", default=True):
            raise CabinetError(mistakes)
