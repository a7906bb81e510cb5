"""`cabinet stats`."""

import json
from dataclasses import asdict

import typer

from cabinet.admin.report.period import Period, read_counts
from cabinet.admin.report.wording import working_share
from cabinet.cli.options import AsJson, Since, Until
from cabinet.cli.stored import stored
from cabinet.cli.tables import AsCsv, print_csv, print_table, refuse_both
from cabinet.core.paths import find_home
from cabinet.settings.live import in_force
from cabinet.storage.audience import Audience, People, summarise_audience
from cabinet.storage.report import Report, Sums, summarise

DAYS_SHOWN = 14

app = typer.Typer()


@app.command()
def stats(since: Since = None, until: Until = None, as_json: AsJson = False, as_csv: AsCsv = False) -> None:
    """Show how many people stop and play, how well the cabinet ran, and which buttons seem dead or stuck."""
    refuse_both(as_json, as_csv)
    period, settings = Period(since and since.date(), until and until.date()), in_force(find_home())
    with stored() as db:
        counts = read_counts(db, period, settings.hours)
    if as_csv:
        rows = ((day, tally, game, kind or "all", n) for (day, tally, game, kind), n in counts.items())
        print_csv(["day", "what", "game", "input", "count"], rows)
        return
    report = summarise(counts, [binding.name for binding in settings.buttons.switches().values()])
    audience = summarise_audience(counts)
    if as_json:
        print(json.dumps(asdict(report) | asdict(audience)))
        return
    first_shown = 0 if since else -DAYS_SHOWN
    if audience.people:
        _print_audience(audience, audience.people, first_shown)
    if report.by_day:
        days = list(report.by_day.items())[first_shown:]
        _print_play("Day", dict([*days, ("All days", report.total)]))
        _print_play("Game", report.by_game)
        print_table(
            ["Input", "Visits", "Rounds", "Players"], ([k, *v.values()] for k, v in report.by_input.items())
        )
        print_table(["Tutorial", "Times"], report.tutorial.items())
    else:
        print(f"Nobody has played {period}." if since or until else "Nobody has played yet.")
    if report.presses or report.stuck:
        _print_buttons(report)


def _print_audience(audience: Audience, total: People, first_shown: int) -> None:
    days = [*list(audience.people_by_day.items())[first_shown:], ("All days", total)]
    print_table(
        ["Day", "Stopped", "Joined", "Finished", "Minutes spent", "Working"],
        (
            [day, it.stopped, it.joined, it.finished, round(it.seconds / 60), working_share(it)]
            for day, it in days
        ),
    )
    if total.stopped:
        print_table(["Hour", "Stopped"], audience.stopped_by_hour.items())
        print_table(["Time spent", "People"], audience.stopped_by_stay.items())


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
