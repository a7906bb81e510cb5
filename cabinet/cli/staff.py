"""`cabinet staff`."""

import json
import socket
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from cabinet.admin import control_client
from cabinet.admin.staff.messages import LIFE_S, LOOPBACK, Phase, link
from cabinet.cli.options import AsJson
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home, find_home

app = typer.Typer()


@app.command()
def staff(
    close: Annotated[bool, typer.Option("--close", help="End the access that there is.")] = False,
    card: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write the printable card for staff instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a link to the staff page. It works once, and ends any earlier access."""
    home = find_home()
    if close + bool(card) + as_json > 1:
        raise CabinetError("choose one of --close, --card and --json")
    if close:
        control_client.close_staff_page(home)
        print("The staff page is closed.")
    elif card:
        _write_card(home, card)
    else:
        _print_links(home, as_json)


def _write_card(home: Home, file: Path) -> None:
    from cabinet.admin.staff.card import card_page  # A link is printed sooner without it.

    if file.suffix.lower() not in (".html", ".htm"):
        raise CabinetError(f"the card is a web page, so its name must end in .html, unlike {file}")
    file.write_text(card_page(home), encoding="utf-8")
    print(f"Saved {file}. Print it from a browser.")


def _print_links(home: Home, as_json: bool) -> None:
    secret = control_client.open_staff_page(home)
    page = _once_started(home)
    port = page["port"]
    direct, tunnel = page["address"] and link(page["address"], port, secret), link(LOOPBACK, port, secret)
    if as_json:
        print(json.dumps({"url": direct, "tunnel_url": tunnel, "port": port}))
        return
    print(direct or tunnel)
    print(
        f"\nIt works once, within {LIFE_S[Phase.INVITING] // 60} minutes, "
        f"and gives {LIFE_S[Phase.OPEN] // 60} minutes of access. Through a tunnel:\n"
        f"  ssh -N -L {port}:{LOOPBACK}:{port} {socket.gethostname()}\n  {tunnel}"
    )


def _once_started(home: Home) -> dict[str, Any]:
    while (page := control_client.status(home)["staff"])["state"] == Phase.STARTING:
        time.sleep(0.2)
    if page["state"] != Phase.INVITING:
        raise CabinetError(f"the staff page did not open: {page['problem'] or 'it was closed meanwhile'}")
    return dict(page)
