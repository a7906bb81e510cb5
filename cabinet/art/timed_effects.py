"""Decoration that plays out on the GPU, so that a frame spends no time on each piece."""

import math
from collections import deque
from collections.abc import Sequence

from cabinet.art.stage import Stage
from cabinet.graphics.stamps import Life, Stamp


class TimedEffects:
    """The newest `most` stamps that began a life, until it is over."""

    def __init__(self, most: int) -> None:
        self._stamps: deque[bytes] = deque(maxlen=most)
        self._ends_s: deque[float] = deque(maxlen=most)
        self._last_end_s = -math.inf

    def begin(
        self,
        stage: Stage,
        stamp: Stamp,
        life: Life,
        life_s: float,
        x: float,
        y: float,
        scale: float = 1.0,
        drop: float = 0.0,
        spin: float = 0.0,
    ) -> None:
        now, ends_s = stage.time_s, self._ends_s
        while ends_s and ends_s[0] <= now:
            ends_s.popleft()
            self._stamps.popleft()
        self._stamps.append(stamp.living(life, now, life_s, x, y, scale, drop, spin))
        ends_s.append(now + life_s)
        self._last_end_s = max(self._last_end_s, now + life_s)

    def alive(self, stage: Stage) -> Sequence[bytes]:
        """What to draw in this frame."""
        stage.canvas.clock_s = stage.time_s
        return self._stamps if stage.time_s < self._last_end_s else ()

    def draw(self, stage: Stage) -> None:
        if stamps := self.alive(stage):
            stage.canvas.add(*stamps)
