"""`cabinet soak`."""

import json
from typing import Annotated

import typer

from cabinet.cli.options import AsJson
from cabinet.core.errors import CabinetError
from cabinet.core.log import start_logging
from cabinet.lab.soak import soak as soaking

app = typer.Typer()


@app.command()
def soak(
    minutes: Annotated[float, typer.Option(min=1, max=60 * 24 * 31, help="How long, on its own clock.")] = 30,
    simulated: Annotated[bool, typer.Option("--simulated", help="Use a fast clock, and no camera.")] = False,
    seed: Annotated[int, typer.Option(help="The same seed brings the same crowd.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Run a cabinet of its own under a crowd and injected faults, and report anything stuck or leaking."""
    start_logging()
    outcome = soaking.soak(minutes * 60, simulated, seed)
    leak_check = outcome.leak_check
    report = {
        "seconds": round(outcome.seconds),
        "frames": outcome.frames,
        "visitors": outcome.visitors,
        "scenes": dict(outcome.scenes),
        "faults": dict(outcome.faults),
        "underruns": outcome.underruns,
        "warm": leak_check.warm and leak_check.warm._asdict(),
        "last": leak_check.last and leak_check.last._asdict(),
        "leaks_judged": outcome.leaks_judged,
        "problems": outcome.problems,
    }
    print(json.dumps(report) if as_json else "\n".join(f"{name:<12} {it}" for name, it in report.items()))
    if outcome.problems:
        raise CabinetError(f"the soak failed: {outcome.problems[0]}")
