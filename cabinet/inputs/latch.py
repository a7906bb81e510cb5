"""Keeps a press or a chomp until a tick has seen it."""

from collections import deque

_MOST_WAITING_CHANGES = 8


class Latch:
    """One button or mouth. It hands out a change a tick, so a tap between two ticks is never lost."""

    def __init__(self) -> None:
        self._changes: deque[bool] = deque()
        self._newest = False
        self._held = False

    def set(self, down: bool) -> None:
        # A switch that chatters faster than we tick must not build up a delay. A release is always kept.
        if down != self._newest and (not down or len(self._changes) < _MOST_WAITING_CHANGES):
            self._newest = down
            self._changes.append(down)

    def tick(self) -> bool:
        if self._changes:
            self._held = self._changes.popleft()
        return self._held
