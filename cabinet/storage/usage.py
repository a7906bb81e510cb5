"""What is counted. Counts are kept by day, and say nothing about any one person."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from cabinet.play.controls import InputKind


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
    PEOPLE_STOPPED = "people_stopped"
    PEOPLE_JOINED = "people_joined"
    PEOPLE_FINISHED = "people_finished"
    PEOPLE_SECONDS = "people_seconds"
    PEOPLE_BY_HOUR = "people_by_hour"
    PEOPLE_BY_STAY = "people_by_stay"
    OPEN_SECONDS = "open_seconds"
    WORKED_SECONDS = "worked_seconds"
    """Of the open ones."""
    CLOSED_SECONDS = "closed_seconds"
    OFF_SECONDS = "off_seconds"
    """Not running, with no opening hours to say whether it should have been."""


STAYS = {
    0: "under 30 s",
    30: "30 s to 1 min",
    60: "1 to 2 min",
    120: "2 to 5 min",
    300: "5 to 10 min",
    600: "10 min or more",
}
"""By the seconds at which each begins. The names are stored."""


class Count(NamedTuple):
    """What one number in the `usage` table stands for."""

    day: str
    tally: str
    game: str = ""
    input: str = ""
    """A kind of input, a button, an hour or a length of stay. Empty for the total."""


@dataclass(slots=True)
class Stay:
    """One person's time at the cabinet. Only its counts are stored."""

    seconds: float = 0.0
    """At the cabinet, without the times that they looked or stepped away."""
    joined_by: InputKind | None = None
    finished: bool = False

    def counts(self, arrived: datetime) -> Counter[Count]:
        day = arrived.date().isoformat()
        length = STAYS[max(start for start in STAYS if start <= self.seconds)]
        counts = Counter(
            {
                Count(day, Tally.PEOPLE_STOPPED): 1,
                Count(day, Tally.PEOPLE_FINISHED): int(self.finished),
                Count(day, Tally.PEOPLE_SECONDS): round(self.seconds),
                Count(day, Tally.PEOPLE_BY_HOUR, input=f"{arrived:%H}:00"): 1,
                Count(day, Tally.PEOPLE_BY_STAY, input=length): 1,
            }
        )
        if self.joined_by:
            counts.update(Count(day, Tally.PEOPLE_JOINED, input=kind) for kind in ("", self.joined_by.value))
        return +counts
