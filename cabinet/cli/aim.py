"""`cabinet aim`."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

import typer
from rich.console import Console

from cabinet.admin.aim import aim as look
from cabinet.cli.control import face_line
from cabinet.cli.options import AsJson
from cabinet.core.paths import find_home

_ROWS = 16
_EVERY_S = 0.3

app = typer.Typer()


@app.command()
def aim(
    watch: Annotated[bool, typer.Option("--watch", help="Keep drawing, until Ctrl-C.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draw the play zone and a box for each face, with no picture."""
    with suppress(KeyboardInterrupt):
        while True:
            seen = look(find_home())
            if watch and not as_json:
                Console().clear()
            print(json.dumps(seen) if as_json else drawn(seen), flush=True)
            if not watch:
                break
            time.sleep(_EVERY_S)


def drawn(seen: Mapping[str, Any]) -> str:
    """A letter is about twice as tall as it is wide."""
    columns, zone = round(2 * _ROWS * seen["aspect"]), seen["zone"]

    def letter(x: float, y: float) -> str:
        for face in seen["faces"]:
            across, down = abs(x - face["x"]) * columns, abs(y - face["y"]) * _ROWS
            if down <= max(0.5, face["size"] * _ROWS / 2) and across <= max(1, face["size"] * _ROWS * 0.85):
                return "#" if face["may_play"] else "x"
        return " " if zone["left"] <= x <= zone["right"] and zone["top"] <= y <= zone["bottom"] else "."

    rows = (
        "".join(letter((x + 0.5) / columns, (y + 0.5) / _ROWS) for x in range(columns)) for y in range(_ROWS)
    )
    edge = f"+{'-' * columns}+"
    return "\n".join(
        [
            edge,
            *(f"|{row}|" for row in rows),
            edge,
            "# may play   x may not   . outside the zone",
            f"camera {seen['camera']}; zone " + ", ".join(f"{name} {at:g}" for name, at in zone.items()),
            *(map(face_line, seen["faces"]) if seen["faces"] else ["no faces"]),
        ]
    )
