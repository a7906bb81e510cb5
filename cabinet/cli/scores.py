"""`cabinet scores`."""

import json
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.options import AsJson
from cabinet.cli.stored import stored
from cabinet.cli.tables import AsCsv, print_csv, print_table, refuse_both
from cabinet.core.paths import find_home
from cabinet.play.words import Words
from cabinet.storage import backup, events, queries
from cabinet.storage.removal import LARGEST_ID, remove_scores
from cabinet.storage.scores import PLACES, Board, Score

FIELDS = ("id", "game", "input", "rules", "place", "name", "score", "unit", "day")

app = typer.Typer()
scores = typer.Typer()
app.add_typer(scores, name="scores")


@scores.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    today: Annotated[bool, typer.Option("--today", help="Only today's.")] = False,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="Only this event's.")] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show the high scores, remove them, or back them up."""
    if context.invoked_subcommand:
        return
    refuse_both(as_json, as_csv)
    with stored() as db:
        day, during = (
            date.today().isoformat() if today else None,
            None if event is None else events.named(db, event),
        )
        boards = queries.best(db, day, None if as_csv else PLACES, during)
    words = Words()
    if as_csv:
        print_csv(FIELDS, _rows(boards, words))
    elif as_json:
        print(json.dumps({"scores": [dict(zip(FIELDS, row, strict=True)) for row in _rows(boards, words)]}))
    elif not boards:
        print("No scores today." if today else "No scores yet.")
    else:
        for board, best in boards.items():
            rows = (
                [f"{n:2}. {it.name.spelt(words)}", _points(it), it.day, it.id] for n, it in enumerate(best, 1)
            )
            print_table([f"{board.game}, {_input(board)}, rules {board.rules}", "Score", "Day", "Id"], rows)


@scores.command()
def remove(ids: Annotated[list[int], typer.Argument(min=1, max=LARGEST_ID, metavar="ID...")]) -> None:
    """Remove scores, by the ids that `cabinet scores` shows."""
    for score in remove_scores(find_home().database, ids):
        print(f"Removed {score.name.spelt(Words())}, {_points(score)} in {score.board.game}")


@scores.command()
def clear() -> None:
    """Empty every board. The usage counts stay, and a copy of the scores is kept."""
    kept = backup.clear_scores(find_home().database)
    print(f"Cleared the scores. To undo it: cabinet scores restore {kept}" if kept else "No scores to clear.")


@scores.command("backup")
def back_up(file: Path) -> None:
    """Copy the scores and usage counts to a new file."""
    backup.back_up(find_home().database, file)
    print(f"Saved {file}")


@scores.command()
def restore(file: Path) -> None:
    """Replace the scores and usage counts with a backup. The replaced ones are kept."""
    kept = backup.restore(find_home().database, file)
    print(f"Restored {file}" + (f". What it replaced is in {kept}" if kept else ""))


def _rows(boards: dict[Board, list[Score]], words: Words) -> Iterator[tuple[object, ...]]:
    for board, best in boards.items():
        where = board.game, _input(board), board.rules
        unit = "ms" if board.timed else "points"
        for _, rivals in groupby(best, lambda it: it.board.daily and it.day):
            for place, score in enumerate(rivals, 1):
                yield score.id, *where, place, score.name.spelt(words), score.points, unit, score.day


def _input(board: Board) -> str:
    return "faces" if board.faces else "hands"


def _points(score: Score) -> str:
    # Cut, not rounded, as on the screen.
    return f"{score.points // 10 / 100:.2f} s" if score.board.timed else str(score.points)
