"""`cabinet report`."""

from pathlib import Path
from typing import Annotated

import typer

from cabinet.admin.report.page import report_page
from cabinet.cli.options import Since, Until
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home

app = typer.Typer()


@app.command()
def report(
    backups: Annotated[
        list[Path] | None, typer.Argument(metavar="[BACKUP]...", help="Other cabinets, to compare with.")
    ] = None,
    since: Since = None,
    until: Until = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path("report.html"),
) -> None:
    """Write one printable page of charts: people, time spent, busy hours, games and down time."""
    # `-o north.db south.db` must not write over a backup.
    if output.suffix.lower() not in (".html", ".htm"):
        raise CabinetError(f"the report is a web page, so its name must end in .html, unlike {output}")
    if not output.parent.is_dir():
        raise CabinetError(f"there is no folder {output.parent}")
    page = report_page(find_home(), since and since.date(), until and until.date(), backups or ())
    output.write_text(page, "utf-8")
    print(f"Saved {output}")
