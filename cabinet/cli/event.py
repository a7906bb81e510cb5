"""`cabinet event`."""

import json
import shlex
from typing import Annotated

import typer

from cabinet.cli.options import AsJson
from cabinet.cli.stored import stored
from cabinet.cli.tables import AsCsv, print_csv, print_table, refuse_both
from cabinet.core.paths import find_home
from cabinet.storage import events

FIELDS = ("name", "started", "ended", "scores")

app = typer.Typer()
event = typer.Typer()
app.add_typer(event, name="event")


@event.callback(invoke_without_command=True)
def show(context: typer.Context, as_json: AsJson = False, as_csv: AsCsv = False) -> None:
    """List the events, or start or end one. An event has a named board of its own on the screen."""
    if context.invoked_subcommand:
        return
    refuse_both(as_json, as_csv)
    with stored() as db:
        rows = [(it.name, it.started, it.ended, events.count_scores(db, it)) for it in events.every(db)]
    if as_csv:
        print_csv(FIELDS, rows)
    elif as_json:
        print(json.dumps({"events": [dict(zip(FIELDS, row, strict=True)) for row in rows]}))
    elif rows:
        shown = ((name, started, ended or "running", scores) for name, started, ended, scores in rows)
        print_table(["Event", "Started", "Ended", "Scores"], shown)
    else:
        print("No events yet.")


@event.command()
def start(name: Annotated[list[str], typer.Argument(metavar="NAME")]) -> None:
    """Show an empty board with this name. Its scores go on the usual boards too."""
    started = events.start(find_home().database, " ".join(name))
    print(f"Started {started.name}. It runs until `cabinet event end`, also through a restart.")


@event.command()
def end() -> None:
    """Go back to the usual boards. The event's board is kept."""
    name = events.end(find_home().database).name
    print(f"Ended {name}. To see who won: cabinet scores --event {shlex.quote(name)}")
