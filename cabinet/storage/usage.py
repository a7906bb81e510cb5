"""What is counted. Counts are kept by day, and say nothing about any one person."""

from enum import StrEnum
from typing import NamedTuple


class Tally(StrEnum):
    VISITS = "visits"
    ROUNDS = "rounds"
    PLAYERS = "players"
    """One for each person in each round."""
    SECONDS = "seconds"
    TUTORIAL_STARTED = "tutorial_started"
    TUTORIAL_FINISHED = "tutorial_finished"
    TUTORIAL_SKIPPED = "tutorial_skipped"
    TUTORIAL_DROPPED = "tutorial_dropped"
    PRESSES = "presses"
    STUCK = "stuck"


class Count(NamedTuple):
    """What one number in the `usage` table stands for."""

    day: str
    tally: str
    game: str = ""
    input: str = ""
    """A kind of input, or for presses a button. Empty for the total."""
