"""How long people are remembered, and the copy of them that the game holds for the next vision process."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

REMEMBERED_S = 8.0
SEATED_REMEMBERED_S = 30.0


def is_remembered(unseen_s: float, seated: bool) -> bool:
    return unseen_s < (SEATED_REMEMBERED_S if seated else REMEMBERED_S)


class Remembered(NamedTuple):
    id: int
    seen_at: float
    """In `time.monotonic` seconds, which all processes share."""
    person: bytes
    """Pickled. The game never opens it."""


@dataclass(frozen=True, slots=True)
class Memory:
    ids_given: int
    people: list[Remembered]

    def forget(self, now: float, seated: Collection[int]) -> None:
        self.people[:] = [
            each for each in self.people if is_remembered(now - each.seen_at, each.id in seated)
        ]
