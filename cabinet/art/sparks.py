"""Bursts of sparks and confetti."""

import numpy as np

from cabinet.art.palette import CREAM, SEAT_COLOURS, SKY
from cabinet.art.stage import Stage
from cabinet.graphics import shapes
from cabinet.graphics.geometry import Area, Colour

MOST = 256
_BORN, _LIFE, _SPEED_X, _SPEED_Y, _FALL, _SPIN = range(6)
_DRAG = 4.0


class Sparks:
    """A spark's place is a function of its age, so drawing them all is a few array operations."""

    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._shapes = np.zeros((MOST, shapes.FLOATS), np.float32)
        self._flights = np.zeros((MOST, 6))
        self._flights[:, _BORN], self._flights[:, _LIFE] = -np.inf, 1.0
        self._next = 0
        self._quiet_from = -np.inf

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
        count = max(1, count // 3) if stage.late else count
        if form == "star":
            shape = shapes.star(x, y, size, colour, points=4, waist=0.36)
        elif form == "paper":
            shape = shapes.box(Area(x, y, size * 2, size * 1.2), colour, size * 0.2)
        else:
            shape = shapes.oval(x, y, size, colour)
        turn, force, span, spin = self._random.random((4, count))
        turn = (np.arange(count) + turn) * (2 * np.pi / count)
        speed = (0.35 + 0.65 * force) * (reach * _DRAG)
        slots = np.arange(self._next, self._next + count) % MOST
        self._next += count
        self._shapes[slots] = np.frombuffer(shape, np.float32)
        self._flights[slots] = (stage.time_s, life_s, 0, 0, fall, 0)
        self._flights[slots, _LIFE] *= 0.6 + 0.4 * span
        self._flights[slots, _SPEED_X] = np.cos(turn) * speed
        self._flights[slots, _SPEED_Y] = np.sin(turn) * speed
        self._flights[slots, _SPIN] = spin * 12 - 6
        self._quiet_from = max(self._quiet_from, stage.time_s + life_s)

    def shower(self, stage: Stage) -> None:
        """Confetti over the whole screen."""
        screen, colours = stage.canvas.screen, (*SEAT_COLOURS, SKY, CREAM)
        for index, colour in enumerate(colours):
            x, y = screen.width * (index + 0.5) / len(colours), screen.y - 360
            self.burst(stage, x, y, colour, count=22, reach=500, size=15, life_s=3.0, fall=220, form="paper")

    def draw(self, stage: Stage) -> None:
        if stage.time_s > self._quiet_from:
            return
        ages = stage.time_s - self._flights[:, _BORN]
        alive = (ages < self._flights[:, _LIFE]).nonzero()[0]
        age, drawn = ages.take(alive), self._shapes.take(alive, axis=0)
        _, life, speed_x, speed_y, fall, spin = self._flights.take(alive, axis=0).T
        flown, spent = np.expm1(age * -_DRAG) / -_DRAG, age / life
        columns = drawn.T
        columns[shapes.X] += speed_x * flown
        columns[shapes.Y] += speed_y * flown + fall * age * age / 2
        columns[shapes.ANGLE] = spin * (age + 1)
        columns[shapes.HALF_WIDTH : shapes.HALF_HEIGHT + 1] *= 1.02 - spent * spent * spent
        stage.canvas.add(drawn.tobytes())
