"""`cabinet preset`."""

from typing import Annotated

import typer

from cabinet.admin import presets
from cabinet.admin.staff.forms import in_presets
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.settings.keys import keys

app = typer.Typer()


@app.command()
def preset(
    name: Annotated[str, typer.Argument(help="Without it, list them. usual takes a preset off.")] = "",
    save: Annotated[
        bool, typer.Option("--save", help="Keep the sound, games and look under that name.")
    ] = False,
) -> None:
    """Switch to a set of settings, such as quiet_hour."""
    home = find_home()
    if save and not name:
        raise CabinetError("give the preset a name: cabinet preset NAME --save")
    if save:
        print(f"Saved {presets.save(home, name, in_presets())}")
    elif name:
        for key, value in presets.apply(home, name).items():
            print(keys()[key].shown(value))
    else:
        for known in presets.names(home):
            print(f"{'*' if known == presets.current(home) else ' '} {known}")
