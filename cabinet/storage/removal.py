"""Removing single scores."""

from collections.abc import Iterable
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.storage import database, queries
from cabinet.storage.scores import Score

LARGEST_ID = 2**63 - 1


def remove_scores(path: Path, ids: Iterable[int]) -> list[Score]:
    """All of them, or none."""
    removed = []
    with database.reading(path, check=True) as db, database.transaction(db):
        for score_id in dict.fromkeys(ids):
            if (score := queries.remove_score(db, score_id)) is None:
                raise CabinetError(f"no score has the id {score_id}, so nothing was removed")
            removed.append(score)
    return removed
