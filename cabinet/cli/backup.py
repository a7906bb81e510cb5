"""`cabinet backup` and `cabinet restore`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from cabinet.admin.backups import making, restoring
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.core.section import Applies
from cabinet.settings.effective import effective
from cabinet.settings.keys import keys

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new zip, or a folder to put one in.")],
    passwords: Annotated[bool, typer.Option("--passwords", help="Put the passwords in too.")] = False,
) -> None:
    """Save the settings, look, scores and counts in one zip."""
    home = find_home()
    # As when a dead card is not mounted where it was thought to be. The zip would hold only the defaults.
    if not (home.data_dir.exists() or home.settings_dir.exists()):
        raise CabinetError(f"there is no folder {home.data_dir}, so there is nothing to back up")
    made = making.back_up(home, file, passwords=passwords)
    print(f"Saved {made.path}")
    if made.left_out:
        print(f"Left out, without --passwords: {', '.join(made.left_out)}")
    for warning in made.warnings:
        print(f"cabinet: {warning}", file=sys.stderr)
    if not made.has_scores:
        raise typer.Exit(1)


@app.command()
def restore(
    file: Path,
    clone: Annotated[
        bool,
        typer.Option(
            "--clone", help="Take the look and rules. Keep this cabinet's name, hardware, network and scores."
        ),
    ] = False,
) -> None:
    """Replace the settings, look, scores and counts with a backup. What it replaces is kept."""
    home = find_home()
    before = effective(home).settings
    restored = restoring.restore(home, file, clone=clone)
    after = effective(home)
    for note in (restored.summary, *restored.notes, *after.mistakes):
        print(note)
    for key in keys().values():
        if key.applies is Applies.RESTART and key.value_in(before) != key.value_in(after.settings):
            print(f"{key.name} applies {key.applies}")
    if restored.kept:
        print(f"To undo it: cabinet restore {shlex.quote(str(restored.kept))}")
