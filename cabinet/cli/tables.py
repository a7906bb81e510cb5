"""Rows for people and for spreadsheets."""

import csv
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from cabinet.core.errors import CabinetError

AsCsv = Annotated[bool, typer.Option("--csv", help="Print every row as CSV, for a spreadsheet.")]
Rows = Iterable[Sequence[object]]

_FORMULA_STARTS = ("=", "+", "-", "@")


def refuse_both(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise CabinetError("choose --json or --csv, not both")


def print_table(header: Sequence[str], rows: Rows) -> None:
    """The first column is text, and the others are flush right."""
    columns = [Column(header[0]), *(Column(name, justify="right") for name in header[1:])]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    Console(markup=False, emoji=False, highlight=False).print(table, "")


def print_csv(header: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(sys.stdout)
    writer.writerow(header)
    writer.writerows(map(_never_a_formula, row) for row in rows)


def _never_a_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
