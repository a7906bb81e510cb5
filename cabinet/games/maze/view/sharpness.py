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
PATIENCE_TICKS = 300 * TICKS_PER_S


class Sharpness:
    """It outlasts rounds, or a slow GPU would begin each of them with a stutter."""

    def __init__(self) -> None:
        self._level = 0
        self._since_lowered = SETTLING_TICKS
        self._since_late = 0

    @property
    def quality(self) -> Quality:
        return QUALITIES[self._level]

    def begin_round(self) -> None:
        """The cause may have passed, as heat does, so a long calm earns one step back."""
        if self._level and self._since_late >= PATIENCE_TICKS:
            self._level, self._since_late = self._level - 1, 0

    def tick(self, late: bool) -> None:
        self._since_lowered += 1
        self._since_late = 0 if late else self._since_late + 1
        if late and self._since_lowered >= SETTLING_TICKS:
            self._level, self._since_lowered = min(self._level + 1, len(QUALITIES) - 1), 0
