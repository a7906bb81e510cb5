"""Options that several commands take."""

import re
from datetime import datetime
from typing import Annotated

import typer

from cabinet.core.errors import CabinetError

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Since = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Leave out the days before this one.")
]
Until = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Leave out the days after this one.")
]

SIDES = range(120, 4097)
"""A Pi's GPU allows no more."""


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", text)
    if not found or not all(int(side) in SIDES for side in found.groups()):
        raise CabinetError(
            f"--size is a width and a height from {SIDES[0]} to {SIDES[-1]}, such as 1280x720, not {text!r}"
        )
    return int(found[1]), int(found[2])
