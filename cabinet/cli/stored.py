"""The database, as `cabinet scores` and `cabinet stats` open it."""

import sqlite3
import sys
from contextlib import AbstractContextManager

from cabinet.core.paths import find_home
from cabinet.storage import damage, database


def stored() -> AbstractContextManager[sqlite3.Connection]:
    path = find_home().database
    if damage.is_lost(path):
        print(
            f"cabinet: {path} has gone. `cabinet scores restore FILE` brings back a backup", file=sys.stderr
        )
    return database.reading(path, check=True)
