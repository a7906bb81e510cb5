"""Bursts of sparks and confetti."""

import math
from functools import lru_cache
from random import Random

from cabinet.art.palette import CREAM, SEAT_COLOURS, SKY
from cabinet.art.stage import Stage
from cabinet.art.timed_effects import TimedEffects
from cabinet.graphics import shapes
from cabinet.graphics.geometry import Area, Colour
from cabinet.graphics.stamps import Life, Stamp

MOST_BURSTS = 16
_PATTERNS = 3
_SPIN = 4.0


class Sparks:
    """A burst is one stamp, which spreads, falls and shrinks with its age."""

    def __init__(self) -> None:
        self._bursts = TimedEffects(MOST_BURSTS)
        self._made = 0

    def burst(
        self,
        stage: Stage,
        x: float,
        y: float,
        colour: Colour,
        *,
        count: int = 10,
        reach: float = 90.0,
        size: float = 10.0,
        life_s: float = 0.5,
        fall: float = 0.0,
        form: str = "disc",
    ) -> None:
        """`form` is `disc`, `star` or `paper`, and `fall` is in units a second squared."""
        if stage.reduced_motion:
            return
        self._made += 1
        count = max(1, count // 3) if stage.late else count
        stamp = _scattered(form, colour, count, reach, size, self._made % _PATTERNS)
        drop, spin = fall * life_s**2 / 2, _SPIN if self._made % 2 else -_SPIN
        self._bursts.begin(stage, stamp, Life.BURST, life_s, x, y, 1.0, drop, spin)

    def shower(self, stage: Stage) -> None:
        """Confetti over the whole screen."""
        screen, colours = stage.canvas.screen, (*SEAT_COLOURS, SKY, CREAM)
        for index, colour in enumerate(colours):
            x, y = screen.width * (index + 0.5) / len(colours), screen.y - 360
            self.burst(stage, x, y, colour, count=22, reach=500, size=15, life_s=3.0, fall=220, form="paper")

    def draw(self, stage: Stage) -> None:
        self._bursts.draw(stage)


@lru_cache(maxsize=128)
def _scattered(form: str, colour: Colour, count: int, reach: float, size: float, pattern: int) -> Stamp:
    """The sparks where they would come to rest."""
    random, sparks = Random(pattern), []
    for index in range(count):
        bearing, far = (index + random.random()) * math.tau / count, reach * random.uniform(0.35, 1.0)
        x, y = math.cos(bearing) * far, math.sin(bearing) * far
        own, angle = size * random.uniform(0.7, 1.1), random.uniform(0, math.tau)
        if form == "star":
            sparks.append(shapes.star(x, y, own, colour, points=4, waist=0.36, angle=angle))
        elif form == "paper":
            sparks.append(shapes.box(Area(x, y, own * 2, own * 1.2), colour, own * 0.2, angle=angle))
        else:
            sparks.append(shapes.oval(x, y, own, colour))
    return Stamp(*sparks)
