"""`cabinet stats`."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Annotated

import typer

from cabinet.cli.options import AsJson
from cabinet.cli.stored import stored
from cabinet.cli.tables import AsCsv, print_csv, print_table, refuse_both
from cabinet.core.paths import find_home
from cabinet.settings.live import in_force
from cabinet.storage import queries
from cabinet.storage.report import Report, Sums, summarise

DAYS_SHOWN = 14

app = typer.Typer()


@app.command()
def stats(
    since: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Leave out the days before this one.")
    ] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show how much the cabinet is played, and which buttons seem dead or stuck."""
    refuse_both(as_json, as_csv)
    with stored() as db:
        counts = queries.counts(db, since.date().isoformat() if since else "")
    if as_csv:
        rows = ((day, tally, game, kind or "all", n) for (day, tally, game, kind), n in counts.items())
        print_csv(["day", "what", "game", "input", "count"], rows)
        return
    report = summarise(
        counts, [binding.name for binding in in_force(find_home()).buttons.switches().values()]
    )
    if as_json:
        print(json.dumps(asdict(report)))
    elif not counts:
        print("Nobody has played" + (f" since {since:%Y-%m-%d}." if since else " yet."))
    else:
        days = list(report.by_day.items())[0 if since else -DAYS_SHOWN :]
        _print_play("Day", dict([*days, ("All days", report.total)]))
        _print_play("Game", report.by_game)
        print_table(
            ["Input", "Visits", "Rounds", "Players"], ([k, *v.values()] for k, v in report.by_input.items())
        )
        print_table(["Tutorial", "Times"], report.tutorial.items())
        _print_buttons(report)


def _print_play(title: str, table: dict[str, Sums]) -> None:
    rows = (
        [name, sums["visits"], sums["rounds"], sums["players"], round(sums["seconds"] / 60)]
        for name, sums in table.items()
    )
    print_table([title, "Visits", "Rounds", "Players", "Minutes"], rows)


def _print_buttons(report: Report) -> None:
    if buttons := sorted({*report.presses, *report.stuck, *report.dead}):
        rows = (
            [it, report.presses.get(it, 0), report.stuck.get(it, ""), "yes" if it in report.dead else ""]
            for it in buttons
        )
        print_table(["Button", "Presses", "Times stuck", "Seems dead"], rows)
