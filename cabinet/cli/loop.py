"""`cabinet loop`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from cabinet.core.errors import CabinetError
from cabinet.music.cutter.job import Job
from cabinet.music.cutter.loudness import PEAK_LIMIT_DB, TARGET_LUFS
from cabinet.music.cutter.plan import USUAL_BARS, Shape
from cabinet.music.cutter.provenance import SourceDetails

_MAKING = "How the source was made, for provenance.json"

app = typer.Typer()


@app.command()
def loop(
    source: Annotated[Path, typer.Argument(help="A recording with a steady tempo, in any usual format.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The theme to write, ending in .m4a.")],
    bars: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, help="The loop's length. Without it, 16 or the nearest whose seam matches."
        ),
    ] = None,
    beats_per_bar: Annotated[
        int | None, typer.Option(min=2, max=12, help="Without it, the cutter chooses 3 or 4.")
    ] = None,
    bpm_hint: Annotated[
        float | None, typer.Option(min=30, max=300, help="A rough tempo, to choose among those measured.")
    ] = None,
    picture: Annotated[Path | None, typer.Option(help="Also draw the analysis, as a .png.")] = None,
    preview: Annotated[
        Path | None, typer.Option(help="Also write 4 s either side of the seam, as a .wav.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    model: Annotated[str | None, typer.Option(rich_help_panel=_MAKING)] = None,
    preset: Annotated[str | None, typer.Option(rich_help_panel=_MAKING)] = None,
    seed: Annotated[int | None, typer.Option(rich_help_panel=_MAKING)] = None,
    steps: Annotated[int | None, typer.Option(min=1, rich_help_panel=_MAKING)] = None,
    prompt: Annotated[str | None, typer.Option(rich_help_panel=_MAKING)] = None,
) -> None:
    """Cut a seamless theme from a recording."""
    if bpm_hint is not None and math.isnan(bpm_hint):
        raise CabinetError("--bpm-hint must be a number")
    details = SourceDetails(model, preset, seed, steps, prompt)
    entry = Job(source, output, Shape(bars, beats_per_bar, bpm_hint), details, picture, preview, force).run()
    typer.echo(f"{output}: {entry.bars} bars of {entry.beats_per_bar} beats at {entry.bpm:.2f} bpm")
    typer.echo(
        f"Cut from {entry.loop_start:.3f} s, for {entry.loop_length:.3f} s. Match {entry.seam_match:.2f}."
    )
    typer.echo(f"Loudness {entry.loudness_lufs:.1f} LUFS, true peak {entry.true_peak_db:.1f} dB.")
    if entry.peak_limited:
        typer.echo(
            f"The gain stops short of {TARGET_LUFS:g} LUFS, or the true peak would pass {PEAK_LIMIT_DB:g} dB."
        )
    if bars is None and entry.bars != USUAL_BARS:
        typer.echo(
            f"It has {entry.bars} bars, because the music differs at the two ends of any {USUAL_BARS}."
        )
