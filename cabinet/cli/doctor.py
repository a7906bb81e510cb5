"""`cabinet doctor`."""

import json
from dataclasses import asdict

import typer

from cabinet.cli.options import AsJson
from cabinet.core.paths import find_home
from cabinet.service.doctor.examine import examine
from cabinet.service.doctor.finding import Verdict
from cabinet.service.faults import read_history

_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAULT: "red"}

app = typer.Typer()


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Check the cabinet and give the cure for each fault. Exits with 1 if there is one."""
    home = find_home()
    findings = examine(home)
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
