"""Whether a million stored rounds slow the start or the score screens."""

import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from cabinet.lab.bench.figure import Figure
from cabinet.play.controls import InputKind
from cabinet.storage import database, queries
from cabinet.storage.scores import Board, Name, Score
from cabinet.storage.store import Store
from cabinet.storage.usage import Count, Tally

FEW = 1_000
MANY = 1_000_000
ROUNDS_A_DAY = 500
REPEATS = 15
BOARDS = [
    Board(game, faces, "bench", game == "timed") for game in ("ranked", "timed") for faces in (True, False)
]


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory(prefix="facecade-") as folder:
        few, many = Path(folder, "few.db"), Path(folder, "many.db")
        fill(few, FEW)
        fill(many, MANY)
        open_few, open_many = _least_cpu_s(lambda: Store(few).close(), lambda: Store(many).close())
        small, large = Store(few), Store(many)
        show_few, show_many = _least_cpu_s(lambda: _show(small), lambda: _show(large))
        save_few, save_many = _least_cpu_s(lambda: _save(small), lambda: _save(large))
        small.close()
        large.close()
    return [
        Figure("opening the scores, a million rounds", open_many * 1000, "ms", at_most=50),
        Figure(
            "opening the scores, a million rounds against a thousand", open_many / open_few, "×", at_most=2
        ),
        Figure("a score screen, a million rounds against a thousand", show_many / show_few, "×", at_most=1.5),
        Figure("saving a round, a million rounds against a thousand", save_many / save_few, "×", at_most=2),
    ]


def fill(path: Path, rounds: int) -> None:
    """A score for each round, on days that end today, with many ties as in real play."""
    days = [(date.today() - timedelta(ago)).isoformat() for ago in range(rounds // ROUNDS_A_DAY + 1)]
    with database.opened(path) as db, database.transaction(db):
        db.execute("PRAGMA cache_size = -65536")
        queries.add_scores(
            db,
            (
                Score(BOARDS[n % len(BOARDS)], 1 + n * 7919 % 199, Name(0, 0), days[n // ROUNDS_A_DAY])
                for n in range(rounds)
            ),
        )
        queries.add_counts(db, {Count(day, Tally.ROUNDS, "ranked"): ROUNDS_A_DAY for day in days})


def _show(store: Store) -> None:
    for board in BOARDS * 100:
        store.best(board, today=True)
        store.best(board, today=False)


def _save(store: Store) -> None:
    store.add_score(BOARDS[0], 100, Name(0, 0))
    store.record_round("ranked", [InputKind.FACE], 30)
    store.flush()


def _least_cpu_s(*jobs: Callable[[], None]) -> list[float]:
    """They take turns, so that a busy machine slows them alike."""
    least = [float("inf")] * len(jobs)
    for _ in range(REPEATS):
        for number, job in enumerate(jobs):
            start = time.process_time()
            job()
            least[number] = min(least[number], time.process_time() - start)
    return least
