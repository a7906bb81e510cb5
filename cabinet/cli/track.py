"""`cabinet track`."""

import json
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table

from cabinet.cli.notices import settings_in_force
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.play.command import Direction

if TYPE_CHECKING:
    from cabinet.vision.review import Summary

app = typer.Typer()


class Engine(StrEnum):
    MESH = "mesh"
    MEDIAPIPE = "mediapipe"


@app.command()
def track(
    video: Annotated[Path, typer.Argument(help="A video file with faces in it.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for every frame.")] = False,
    engine: Annotated[
        Engine | None, typer.Option(case_sensitive=False, help="Instead of the setting camera.engine.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write a copy with what was seen drawn on.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that exists.")] = False,
) -> None:
    """Run the cabinet's face tracker and gestures over a video."""
    # Imported here, so that `cabinet --help` does not load OpenCV.
    from cabinet.vision.cameras.video import read_header
    from cabinet.vision.footage import Footage, marked
    from cabinet.vision.review import Summary, track_video

    home = find_home()
    settings = settings_in_force(home)
    camera = settings.camera.model_copy(update={"engine": engine.value}) if engine else settings.camera
    if output and output.exists() and video.exists() and output.samefile(video):
        raise CabinetError(f"the copy would overwrite {video}: give it another name")
    if output and output.exists() and not force:
        raise CabinetError(f"{output} already exists: add --force to replace it")
    header, summary = read_header(video), Summary()
    with Footage(output, header.rate) if output else nullcontext() as copy:
        for frame in track_video(video, camera, settings.faces):
            summary.add(frame)
            if as_json:
                print(json.dumps(frame.as_json()))
            if copy:
                copy.add(marked(frame))
    if header.is_cut_short(summary.last_at):
        typer.echo(
            f"{video} is cut short: it ends after {summary.last_at:.1f} of {header.length_s:.1f} s", err=True
        )
    if not as_json:
        _print(summary)


def _print(summary: "Summary") -> None:
    print(
        f"{summary.frames} frames in {summary.last_at:.1f} s, "
        f"{summary.cpu_ms / summary.frames:.1f} ms of CPU time a frame."
    )
    if not summary.visits:
        print("No face was found.")
        return
    turns = [direction.name.title() for direction in Direction]
    table = Table("Face", "Seen", "Frames", "May play", *turns, "Chomps", "Joins", box=None, pad_edge=False)
    for number, visit in summary.visits.items():
        table.add_row(
            str(number),
            f"{visit.first_at:.1f}-{visit.last_at:.1f} s",
            str(visit.frames),
            "yes" if visit.may_play else "no",
            *(str(visit.turns[direction]) for direction in Direction),
            str(visit.chomps),
            str(visit.joins),
        )
    Console(highlight=False).print(table)
