"""Decoration that plays out on the GPU, so that a frame spends no time on each piece."""

from collections import deque
from collections.abc import Sequence

from cabinet.art.stage import Stage
from cabinet.graphics.stamps import Life, Stamp


class TimedEffects:
    """The newest `most` animations, each until it ends."""

    def __init__(self, most: int) -> None:
        self._effects: deque[tuple[float, bytes]] = deque(maxlen=most)
        """When each ends, and its instances."""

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
        now = stage.time_s
        self._effects.append((now + life_s, stamp.living(life, now, life_s, x, y, scale, drop, spin)))

    def alive(self, stage: Stage) -> Sequence[bytes]:
        """What to draw in this frame."""
        stage.canvas.clock_s = stage.time_s
        return [instances for end_s, instances in self._effects if stage.time_s < end_s]

    def draw(self, stage: Stage) -> None:
        if stamps := self.alive(stage):
            stage.canvas.add(*stamps)
