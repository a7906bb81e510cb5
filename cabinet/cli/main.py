"""The `cabinet` command."""

import importlib
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from cabinet.core.errors import CabinetError
from cabinet.core.version import version

# Each module has a Typer named `app`. Only the one asked for is imported, so `status` does not load OpenCV.
_MODULES = {
    "run": "run",
    "status": "control",
    "press": "control",
    "screenshot": "control",
    "staff": "staff",
    "aim": "aim",
    "preset": "preset",
    "config": "config",
    "language": "language",
    "doctor": "doctor",
    "stats": "stats",
    "report": "report",
    "scores": "scores",
    "backup": "backup",
    "restore": "backup",
    "event": "event",
    "track": "track",
    "simulate": "simulate",
    "replay": "replay",
    "gallery": "gallery",
    "loop": "loop",
    "bench": "bench",
    "soak": "soak",
}


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Facecade {version()}")
        raise typer.Exit


def _about(
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    """Facecade: an arcade cabinet that people play with their faces."""


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A title or a name may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    app = typer.Typer(
        callback=_about, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    asked = sys.argv[1] if len(sys.argv) > 1 else ""
    every = () if asked == "--version" else dict.fromkeys(_MODULES.values())
    for module in [_MODULES[asked]] if asked in _MODULES else every:
        app.add_typer(importlib.import_module(f"cabinet.cli.{module}").app)
    try:
        app(prog_name="cabinet")
    except (CabinetError, OSError) as error:
        sys.exit(f"cabinet: {error}")
