"""`cabinet run`."""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.options import parse_size
from cabinet.core.errors import CabinetError
from cabinet.core.log import start_logging
from cabinet.core.paths import find_home
from cabinet.graphics.window import Mode
from cabinet.runtime import loop
from cabinet.runtime.devices import Launch
from cabinet.runtime.machine import Machine
from cabinet.runtime.systemd import Notifier

app = typer.Typer()


@app.command()
def run(
    headless: Annotated[
        bool, typer.Option("--headless", help="Draw off screen, at up to 30 frames a second.")
    ] = False,
    windowed: Annotated[bool, typer.Option("--windowed", help="Use a window, not the whole screen.")] = False,
    camera: Annotated[
        str | None, typer.Option(help="auto, none, pi, a webcam's number or a video file.")
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="The size of the picture, in pixels.")
    ] = None,
    seconds: Annotated[float | None, typer.Option(min=0, help="Stop after this long.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same bots and fields.")] = None,
    record_sound: Annotated[
        Path | None, typer.Option(metavar="FILE.wav", help="Save all that is heard.")
    ] = None,
) -> None:
    """Run the cabinet."""
    if headless and windowed:
        raise CabinetError("choose one of --headless and --windowed")
    start_logging()
    mode = Mode.HEADLESS if headless else Mode.WINDOWED if windowed else Mode.FULLSCREEN
    with closing(Notifier()) as notifier:
        launch = Launch(mode, parse_size(size), camera, seed, record_sound, notifier.supervised)
        with closing(Machine(find_home(), launch)) as machine:
            loop.run(machine, notifier, seconds)
    # systemd starts the service again by itself.
    if machine.devices.staff.restart_asked and not launch.unattended:
        os.execv(sys.executable, sys.orig_argv)
