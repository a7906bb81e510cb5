"""The `cabinet` command."""

import importlib
import sys
from io import TextIOWrapper

import typer

from cabinet.core.errors import CabinetError

# Each module has a Typer named `app`. Only the one asked for is imported, so `status` does not load OpenCV.
_MODULES = {
    "run": "run",
    "status": "control",
    "press": "control",
    "screenshot": "control",
    "config": "config",
    "doctor": "doctor",
    "stats": "stats",
    "scores": "scores",
    "track": "track",
    "simulate": "simulate",
    "replay": "replay",
    "gallery": "gallery",
    "loop": "loop",
    "bench": "bench",
    "soak": "soak",
}


def _about() -> None:
    """Facecade: an arcade cabinet that people play with their faces."""


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A title or a name may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    app = typer.Typer(
        callback=_about, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    asked = sys.argv[1] if len(sys.argv) > 1 else ""
    for module in [_MODULES[asked]] if asked in _MODULES else dict.fromkeys(_MODULES.values()):
        app.add_typer(importlib.import_module(f"cabinet.cli.{module}").app)
    try:
        app(prog_name="cabinet")
    except (CabinetError, OSError) as error:
        sys.exit(f"cabinet: {error}")
