"""What every kind of input has in common."""

from collections import deque
from collections.abc import Mapping
from typing import Protocol

from cabinet.core.controls import Controller, Controls
from cabinet.core.device import Device

_MOST_WAITING_CHANGES = 8


class Source(Device, Protocol):
    def tick(self) -> Mapping[Controller, Controls]:
        """Called once a tick. A controller that is left out is gone: unplugged, out of sight or silent.

        Those with the better claim to a seat come first.
        """


class Latch:
    """One button or mouth. It hands out a change a tick, so a tap between two ticks is never lost.

    One other thread may call `set`.
    """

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
