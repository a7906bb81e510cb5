"""What reaches the log, from the game and its workers."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

_STANDARD_ERROR = 2


def start_logging() -> None:
    """Log to standard error, without times: the journal adds its own, and a Pi's date may be wrong."""
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")


@contextmanager
def stderr_silenced() -> Iterator[None]:
    """Keeps out what C libraries print each time that a device is tried, which would flood the journal."""
    kept, nowhere = os.dup(_STANDARD_ERROR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STANDARD_ERROR)
    os.close(nowhere)
    try:
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)
