"""One log format for the game and its workers."""

import logging


def start_logging() -> None:
    """Log to standard error, without times: the journal adds its own, and a Pi's date may be wrong."""
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
