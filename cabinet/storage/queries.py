"""Scores and counts, into and out of the database."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from sqlite3 import Connection

from cabinet.storage.events import Event
from cabinet.storage.scores import ANIMALS, COLOURS, PLACES, Board, Name, Score
from cabinet.storage.usage import Count


def _typed(kind: str, *columns: str) -> str:
    return " AND ".join(f"typeof({column}) = '{kind}'" for column in columns)


_COLUMNS = "points, colour, animal, day, id"
# A large file is read before it has been verified, and a damaged one is salvaged. Neither may give nonsense.
_SOUND = (
    f"colour BETWEEN 0 AND {COLOURS - 1} AND animal BETWEEN 0 AND {ANIMALS - 1} "
    f"AND {_typed('integer', 'colour', 'animal', 'points')} AND {_typed('text', 'day')} "
    "AND points > 0"
)
_SOUND_BOARD = _typed("text", "game", "rules")
_SOUND_COUNT = (
    f"{_typed('text', 'tally', 'game', 'input')} AND {_typed('integer', 'count')} "
    "AND day = date(day, '+0 days')"
)


def add_scores(db: Connection, scores: Iterable[Score]) -> None:
    known = {board: number for number, board in boards(db).items()}
    for score in scores:
        board = score.board
        if board not in known:
            (known[board],) = db.execute(
                "INSERT INTO boards (game, faces, rules, timed) VALUES (?, ?, ?, ?) RETURNING id",
                astuple(board),
            ).fetchone()
        db.execute(
            "INSERT INTO scores (board, points, sort_key, colour, animal, day) VALUES (?, ?, ?, ?, ?, ?)",
            (known[board], score.points, board.sort_key(score.points), *score.name, score.day),
        )


def add_counts(db: Connection, counts: Mapping[Count, int]) -> None:
    db.executemany(
        "INSERT INTO usage VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
        ((*what, count) for what, count in counts.items()),
    )


def boards(db: Connection) -> dict[int, Board]:
    rows = db.execute(
        f"SELECT id, game, faces, rules, timed FROM boards WHERE {_SOUND_BOARD} ORDER BY game, faces DESC, id"
    )
    return {
        number: Board(game, bool(faces), rules, bool(timed)) for number, game, faces, rules, timed in rows
    }


def best(
    db: Connection, day: str | None = None, places: int | None = PLACES, event: Event | None = None
) -> dict[Board, list[Score]]:
    """Each board's best of one day, of one event or of all time. Of equal scores, the earlier comes first.

    A daily board has no best of all time. It gives its last day's, or with no limit every day's in turn.
    """
    found = {}
    during = f"AND {event.condition}" if event else ""
    for number, board in boards(db).items():
        one_day = day or (_last_day(db, number, during) if board.daily and places else None)
        rows = db.execute(
            f"SELECT {_COLUMNS} FROM scores WHERE {_SOUND} AND board = :board {during} "
            f"{'AND day = :day' if one_day else ''} "
            f"ORDER BY {'day, ' if board.daily else ''}sort_key, id LIMIT :places",
            {"board": number, "day": one_day, "places": places or -1},
        )
        if scores := [_score(board, *row) for row in rows]:
            found[board] = scores
    return found


def _last_day(db: Connection, board: int, during: str) -> str | None:
    query = f"SELECT day FROM scores WHERE id = (SELECT max(id) FROM scores WHERE board = ? {during})"
    row = db.execute(query, (board,)).fetchone()
    return str(row[0]) if row else None


def remove_score(db: Connection, score_id: int) -> Score | None:
    rows = db.execute(f"DELETE FROM scores WHERE id = ? RETURNING board, {_COLUMNS}", (score_id,)).fetchall()
    return _score(boards(db)[rows[0][0]], *rows[0][1:]) if rows else None


def remove_all_scores(db: Connection) -> None:
    db.execute("DELETE FROM scores")


def counts(db: Connection, since: str = "", until: str = "9999-12-31") -> dict[Count, int]:
    rows = db.execute(
        f"SELECT day, tally, game, input, count FROM usage WHERE day BETWEEN ? AND ? AND {_SOUND_COUNT}",
        (since, until),
    )
    return {Count._make(row[:4]): row[4] for row in rows}


def totals(db: Connection) -> dict[tuple[str, str, str], int]:
    """Over all days, by tally, game and input."""
    rows = db.execute(
        f"SELECT tally, game, input, sum(count) FROM usage WHERE {_SOUND_COUNT} GROUP BY 1, 2, 3"
    )
    return {(tally, game, kind): count for tally, game, kind, count in rows}


def _score(board: Board, points: int, colour: int, animal: int, day: str, score_id: int) -> Score:
    return Score(board, points, Name(colour, animal), day, score_id)
