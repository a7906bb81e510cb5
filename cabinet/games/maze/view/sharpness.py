"""How finely the 3D scene is drawn. It starts at what the board can hold, and gives way to a late GPU."""

from typing import NamedTuple

from cabinet.kit import TICKS_PER_S


class Quality(NamedTuple):
    lines: int
    """The most, across the screen's short side."""
    samples: int


QUALITIES = (Quality(1080, 4), Quality(1080, 1), Quality(756, 1), Quality(648, 1), Quality(540, 1))
_ON_A_PI_4 = 2
"""Multisampling alone would take half of its memory's bandwidth."""
SETTLING_TICKS = 90
"""How long a step down is given to show its effect."""
_SLOW = 1.25
"""In ticks to a frame. A 50 Hz screen is just within it."""
PATIENCE_TICKS = 300 * TICKS_PER_S


class Sharpness:
    """It outlasts rounds, or a slow GPU would begin each of them with a stutter."""

    def __init__(self, renderer: str = "") -> None:
        """`renderer` is OpenGL's name for the GPU."""
        self.qualities = QUALITIES[_ON_A_PI_4:] if renderer.startswith("V3D 4") else QUALITIES
        self._level = 0
        self._ticks = self._frames = 0
        """Since it last took stock."""
        self._since_late = 0

    @property
    def quality(self) -> Quality:
        return self.qualities[self._level]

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
                self._level = min(self._level + 1, len(self.qualities) - 1)
            self._ticks = self._frames = 0
