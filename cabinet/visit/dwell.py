"""Choosing by a held turn of the head."""

from cabinet.play.command import TICK_S, Direction


class Dwell:
    """A turn counts only after the head has been at rest, so that one held from before chooses nothing."""

    def __init__(self, needed_s: float) -> None:
        self.way: Direction | None = None
        self._needed_s = needed_s
        self._held_s = 0.0
        self._rested = False

    @property
    def share(self) -> float:
        return self._held_s / self._needed_s

    def tick(self, steer: Direction | None) -> Direction | None:
        """The way that has just been held for long enough."""
        self._rested |= steer is None
        if not self._rested or steer is None or steer is not self.way:
            self.way, self._held_s = steer if self._rested else None, 0.0
            return None
        self._held_s += TICK_S
        if self._held_s < self._needed_s:
            return None
        self.way, self._held_s = None, 0.0
        return steer
