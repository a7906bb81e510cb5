"""`cabinet gallery`."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from PIL import Image

from cabinet.admin.operator_files import missing_fonts, unusable_files
from cabinet.cli.notices import settings_in_force, warn
from cabinet.cli.options import parse_size
from cabinet.core.paths import find_home
from cabinet.graphics.window import Mode, Window
from cabinet.lab.gallery.rehearsal import Rehearsal
from cabinet.lab.gallery.tour import tour

app = typer.Typer()


@app.command()
def gallery(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the pictures go.")],
    size: Annotated[str, typer.Option(metavar="WxH", help="Their size, in pixels.")] = "1920x1080",
) -> None:
    """Draw every scene to a PNG, in your language and with your title, with drawn people as the players."""
    home, pixels = find_home(), parse_size(size)
    settings = settings_in_force(home)
    folder.mkdir(parents=True, exist_ok=True)
    with closing(Window(Mode.HEADLESS, pixels)) as window, tempfile.TemporaryDirectory() as scratch:
        window.canvas.aim(window.pixels)
        with closing(Rehearsal(window.canvas, settings, home, Path(scratch, "scores.db"))) as play:
            for name in tour(play):
                Image.fromarray(play.draw()).save(folder / f"{name}.png", compress_level=3)
                print(folder / f"{name}.png")
    warn([*unusable_files(home, settings), *missing_fonts(home, settings)])
