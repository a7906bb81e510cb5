"""How finely the 3D scene is drawn. It gives way when frames run late."""

from typing import NamedTuple

from cabinet.core.command import TICKS_PER_S


class Quality(NamedTuple):
    share: float
    """Of the screen's width and height."""
    samples: int


QUALITIES = (Quality(1.0, 4), Quality(1.0, 1), Quality(0.7, 1), Quality(0.5, 1))
SETTLING_TICKS = 90
"""How long a step down is given to show its effect."""
_SLOW = 1.25
"""In ticks to a frame. A 50 Hz screen is just within it."""
PATIENCE_TICKS = 300 * TICKS_PER_S


class Sharpness:
    """It outlasts rounds, or a slow GPU would begin each of them with a stutter."""

    def __init__(self) -> None:
        self._level = 0
        self._ticks = self._frames = 0
        """Since it last took stock."""
        self._since_late = 0

    @property
    def quality(self) -> Quality:
        return QUALITIES[self._level]

    def begin_round(self) -> None:
        """The cause may have passed, as heat does, so a long calm earns one step back."""
        if self._level and self._since_late >= PATIENCE_TICKS:
            self._level, self._since_late = self._level - 1, 0

    def frame(self) -> None:
        self._frames += 1

    def tick(self, late: bool) -> None:
        """`late` stays set long after frames recover, so it is not enough for more than the first step."""
        self._ticks += 1
        self._since_late = 0 if late else self._since_late + 1
        first = late and self._level == 0
        if first or self._ticks >= SETTLING_TICKS:
            if first or (late and self._ticks > self._frames * _SLOW):
                self._level = min(self._level + 1, len(QUALITIES) - 1)
            self._ticks = self._frames = 0
