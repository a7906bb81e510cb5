"""What is done with a database that has been damaged or lost."""

import itertools
import os
from collections import Counter
from contextlib import suppress
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.core.files import create
from cabinet.storage import database, events, queries
from cabinet.storage.scores import Score
from cabinet.storage.usage import Count

MOST_SALVAGED = 20_000
"""Of each board's scores, best first. They pass through memory."""


def free_name(path: Path, label: str) -> Path:
    names = (path.with_stem(f"{path.stem}.{label}-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def note_presence(path: Path) -> None:
    """Leaves a mark by which a deleted database can be told from a cabinet that has never been played."""
    with suppress(OSError):
        os.close(create(_mark(path)))


def is_lost(path: Path) -> bool:
    return not path.exists() and _mark(path).exists()


def set_aside(path: Path, label: str = "damaged") -> Path:
    """Rename the file and its journals. One that has gone leaves an empty file as the record."""
    aside = free_name(path, label)
    try:
        for ending in "-journal", "-wal", "-shm", "":
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{aside}{ending}")
        if not aside.exists():
            os.close(create(aside))
        _mark(path).unlink(missing_ok=True)
    except OSError as error:
        raise CabinetError(f"{path} cannot be used, nor set aside: {error.strerror}") from error
    return aside


def salvage(aside: Path) -> tuple[list[Score], Counter[Count], list[events.Event]]:
    """The scores, counts and events that can still be read."""
    scores, counts, held = [], Counter[Count](), []
    with suppress(CabinetError), database.connect(aside) as db:
        scores = [score for top in queries.best(db, places=MOST_SALVAGED).values() for score in top]
    with suppress(CabinetError), database.connect(aside) as db:
        counts.update(queries.counts(db))
    with suppress(CabinetError), database.connect(aside) as db:
        held = events.every(db)
    return scores, counts, held


def _mark(path: Path) -> Path:
    return path.with_name(f".{path.name}.present")
