"""`cabinet replay`."""

import json
from collections import deque
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cabinet.graphics.window import Mode, Window
from cabinet.play.command import TICK_S
from cabinet.play.rounds import Phase
from cabinet.replays.playback import Playback
from cabinet.replays.recording import load
from cabinet.replays.viewer import watch

app = typer.Typer()


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A round that the cabinet saved.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the outcome as JSON.")] = False,
    in_window: Annotated[bool, typer.Option("--watch", help="First show it in a window.")] = False,
) -> None:
    """Play a saved round again, and print how it went."""
    saved = load(file)
    playback = Playback(saved)
    for warning in playback.warnings:
        typer.echo(warning, err=as_json)
    if in_window:
        with closing(Window(Mode.WINDOWED)) as window:
            watch(Playback(saved), window)
    deque(playback.steps(), maxlen=0)
    scores, finished = list(playback.round.scores), playback.round.phase in (Phase.ENDING, Phase.OVER)
    if as_json:
        outcome = {
            "game": saved.game,
            "ticks": playback.ticks,
            "finished": finished,
            "scores": scores,
            "recorded_scores": saved.scores,
            "matches": playback.matches,
            "may_differ": bool(playback.warnings),
        }
        typer.echo(json.dumps(outcome))
        return
    reach = "to the end of the round" if finished else "and the recording stops mid-round"
    typer.echo(f"{saved.game}, seed {saved.setup.seed}: {playback.ticks * TICK_S:.1f} s, {reach}.")
    verdict = "as recorded" if playback.matches else f"but the recording has {list(saved.scores)}"
    typer.echo(f"Scores: {scores}, {verdict}.")
