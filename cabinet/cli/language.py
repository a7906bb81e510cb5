"""`cabinet language`."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cabinet.admin import language_check
from cabinet.admin.language_export import exported
from cabinet.admin.operator_files import font_choice
from cabinet.cli.notices import settings_in_force
from cabinet.cli.options import parse_size
from cabinet.core.errors import CabinetError
from cabinet.core.files import make_folder, write_atomically
from cabinet.core.paths import Home, find_home
from cabinet.graphics import fonts
from cabinet.graphics.window import Mode, Window
from cabinet.kit.conformance.measures import text_faults
from cabinet.lab.gallery.rehearsal import Rehearsal
from cabinet.lab.gallery.tour import tour
from cabinet.play.words import Words, built_in, own_file_of, read_phrases
from cabinet.settings.model import Settings
from cabinet.settings.values import build, values_of

app = typer.Typer()
language = typer.Typer(no_args_is_help=True)
app.add_typer(language, name="language", help="Translate the cabinet, and check a translation.")

Code = Annotated[str, typer.Argument(metavar="CODE", help="The language, such as pl or pt-br.")]
_SMALL_SIDE = 180
"""In pixels. The layout depends on the screen's shape alone."""


@language.command()
def export(
    code: Code,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Not CODE.toml in the languages folder. - prints it."
        ),
    ] = None,
) -> None:
    """Write a file to translate, with the English above each phrase. What is translated already is kept."""
    home = find_home()
    code = _speaking(code, Settings()).look.language
    own = own_file_of(home.languages, code)
    text = exported(code, {**built_in(code), **(read_phrases(own)[0] if own else {})})
    if output == Path("-"):
        print(text, end="")
        return
    path = output or own or home.languages / f"{code}.toml"
    if path.exists():
        raise CabinetError(f"{path} is there already. Name a new file with -o")
    if not output:
        make_folder(home.settings_dir)
        make_folder(home.languages)
    write_atomically(path, text.encode())
    print(f"Wrote {path}")


@language.command()
def check(
    code: Code,
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="The screen's shape. Otherwise 16:9, turned as yours is."),
    ] = None,
) -> None:
    """List the phrases that are wrong or missing, cannot be drawn or will not fit."""
    home, pixels = find_home(), parse_size(size)
    settings = _speaking(code, settings_in_force(home))
    code = settings.look.language
    words = Words(code, home.languages)
    fonts.choose(font_choice(home, settings))
    pixels = pixels or ((9, 16) if settings.display.rotation % 180 else (16, 9))
    faults = [
        *map(str, words.mistakes),
        *language_check.missing(words.translated, code),
        *language_check.left_in_english(words.translated, code),
        *language_check.too_long(words.translated),
        *_layout_faults(home, settings, words, pixels),
        *language_check.undrawable(words.translated),
    ]
    if faults:
        print(*faults, sep="\n")
        raise CabinetError(f"{code} has {len(faults)} {'fault' if len(faults) == 1 else 'faults'}")
    print(f"{code} has every phrase, and they can all be drawn and fit")


def _speaking(code: str, settings: Settings) -> Settings:
    if not code.strip():
        raise CabinetError("name a language, such as pl or pt-br")
    return build(values_of(settings) | {"look.language": code})


def _layout_faults(home: Home, settings: Settings, words: Words, shape: tuple[int, int]) -> Iterator[str]:
    """From the gallery's scenes. Each starts with the key of its phrase, if that can be told."""
    told = set()
    width, height = (side * _SMALL_SIDE // min(shape) for side in shape)
    with closing(Window(Mode.HEADLESS, (width, height))) as window, tempfile.TemporaryDirectory() as scratch:
        window.canvas.aim(window.pixels)
        with closing(Rehearsal(window.canvas, settings, home, Path(scratch, "scores.db"))) as play:
            for scene in tour(play):
                play.draw()
                for fault in text_faults(window.canvas):
                    if fault not in told:
                        told.add(fault)
                        lines = (line for line, _ in window.canvas.written or () if repr(line) in fault)
                        keys = (key for line in lines for key, it in words.phrases.items() if line in it)
                        yield f"{next(keys, 'A phrase')} will not fit in {scene}: {fault}"
