"""Work that can wait a moment, spread out so that no frame gets it all."""

import math
from collections import deque
from collections.abc import Callable, Iterable

Task = Callable[[float], None]
"""Is given the time."""


class PeriodicTasks:
    """Does each chore once in `every_s`, in order, and all of them at the first poll."""

    def __init__(self, every_s: float, tasks: Iterable[Task]) -> None:
        self._tasks = deque(tasks)
        self._every_s = every_s
        self._gap_s = every_s / len(self._tasks)
        self._due = -math.inf

    def poll(self, now: float) -> None:
        # After a stall, each is done once and not once for every turn that it missed.
        self._due = max(self._due, now - self._every_s + self._gap_s / 2)
        while self._due <= now:
            self._due += self._gap_s
            self._tasks.rotate(-1)
            self._tasks[-1](now)
