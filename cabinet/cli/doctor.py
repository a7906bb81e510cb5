"""`cabinet doctor`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from cabinet.admin.doctor.checks import run_checks
from cabinet.admin.doctor.finding import Verdict
from cabinet.admin.faults import read_history
from cabinet.cli.options import AsJson, parse_size
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home

_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAULT: "red"}
_PLAY_S = 30

app = typer.Typer()


@app.command()
def doctor(
    as_json: AsJson = False,
    acceptance: Annotated[
        bool,
        typer.Option("--acceptance", help="Play each game with four stand-in faces, and judge the speed."),
    ] = False,
    headless: Annotated[bool, typer.Option("--headless", help="With --acceptance: draw off screen.")] = False,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="With --acceptance: the picture's size.")
    ] = None,
    seconds: Annotated[
        int | None, typer.Option(min=1, help=f"With --acceptance: play each game this long, not {_PLAY_S} s.")
    ] = None,
) -> None:
    """Check the cabinet and give the cure for each fault. Exits with 1 if there is one."""
    home = find_home()
    if acceptance:
        # It loads the whole game, which the doctor must do without when a library is broken.
        from cabinet.cli.acceptance import accept

        raise typer.Exit(0 if accept(home, headless, parse_size(size), seconds or _PLAY_S, as_json) else 1)
    if headless or size or seconds:
        raise CabinetError("--headless, --size and --seconds go with --acceptance")
    findings = run_checks(home)
    faults = [topic for topic, finding in findings.items() if finding.verdict is Verdict.FAULT]
    if as_json:
        checks = [{"name": topic, **asdict(finding)} for topic, finding in findings.items()]
        history = [asdict(fault) for fault in read_history(home.fault_history)]
        print(json.dumps({"ok": not faults, "checks": checks, "history": history}))
    else:
        for topic, finding in findings.items():
            verdict = typer.style(f"{finding.verdict:<6}", fg=_COLOURS[finding.verdict])
            typer.echo(f"{verdict} {topic:<12} {finding.text}")
            if finding.cure:
                typer.echo(f"{'':<19} Cure: {finding.cure}")
        print(f"\nFaults: {', '.join(faults) or 'none'}.")
    raise typer.Exit(1 if faults else 0)
