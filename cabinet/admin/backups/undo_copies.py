"""The numbered copies of what restores have replaced."""

import re
import time
from contextlib import suppress
from pathlib import Path

KEPT_LATEST, KEPT_DAYS = 5, 30
LABEL = "before-restore"


def next_copy(path: Path) -> Path:
    """A higher number is always a later copy, whatever the clock has done."""
    return path.with_stem(f"{path.stem}.{LABEL}-{max(_copies(path), default=0) + 1}")


def prune(path: Path) -> None:
    """Recent ones stay, so that trying many backups in a row cannot lose the cabinet as it was."""
    copies = _copies(path)
    for number in sorted(copies)[:-KEPT_LATEST]:
        with suppress(OSError):  # The restore is done, and the next one tries again.
            if time.time() - copies[number].stat().st_mtime > KEPT_DAYS * 24 * 3600:
                copies[number].unlink()


def _copies(path: Path) -> dict[int, Path]:
    pattern = re.compile(rf"{re.escape(path.stem)}\.{LABEL}-([0-9]+){re.escape(path.suffix)}")
    return {int(found[1]): it for it in path.parent.iterdir() if (found := pattern.fullmatch(it.name))}
