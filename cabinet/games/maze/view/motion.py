"""Where everything is between two ticks."""

import math
from typing import NamedTuple

from cabinet.art.easing import towards
from cabinet.core.command import TICK_S, Vector
from cabinet.games.maze.rules.movement import Body, turn_between
from cabinet.games.maze.rules.round import MazeRound

MOUSE_BLEND_RATE, CAT_BLEND_RATE = 18.0, 11.0
_GAIT_RATE = 14.0


class Stance(NamedTuple):
    """One animal. Lengths are in cells."""

    x: float
    y: float
    facing: float
    travelled: float
    running: float
    """From 0, at rest, to 1."""

    @property
    def place(self) -> Vector:
        return (self.x, self.y)


class Moment(NamedTuple):
    yaw: float
    pitch: float
    mouse: Stance
    cats: list[Stance]


class Motion:
    """Its angles never wrap, so any two can be blended."""

    def __init__(self, round_: MazeRound) -> None:
        mouse, *cats = (Stance(*body.place, body.facing, 0.0, 0.0) for body in (round_.mouse, *round_.cats))
        self.now = self._before = Moment(round_.orbit.yaw, round_.orbit.pitch, mouse, cats)

    def tick(self, round_: MazeRound, mouse_faces: float | None) -> None:
        """`mouse_faces` turns the mouse's model while it is not running, such as towards the camera."""
        before = self._before = self.now
        facing = round_.mouse.facing if mouse_faces is None else mouse_faces
        self.now = Moment(
            before.yaw + turn_between(before.yaw, round_.orbit.yaw),
            round_.orbit.pitch,
            _after(before.mouse, round_.mouse, facing, MOUSE_BLEND_RATE),
            [
                _after(stance, cat, cat.facing, CAT_BLEND_RATE)
                for stance, cat in zip(before.cats, round_.cats, strict=True)
            ],
        )

    def at(self, blend: float) -> Moment:
        before, now = self._before, self.now
        return Moment(
            before.yaw + (now.yaw - before.yaw) * blend,
            before.pitch + (now.pitch - before.pitch) * blend,
            _between(before.mouse, now.mouse, blend),
            [_between(old, new, blend) for old, new in zip(before.cats, now.cats, strict=True)],
        )


def _after(stance: Stance, body: Body, facing: float, blend_rate: float) -> Stance:
    turn = turn_between(stance.facing, facing) * (1 - math.exp(-blend_rate * TICK_S))
    running = towards(stance.running, float(body.travelled > stance.travelled), _GAIT_RATE, TICK_S)
    return Stance(*body.place, stance.facing + turn, body.travelled, running)


def _between(old: Stance, new: Stance, blend: float) -> Stance:
    x, y, facing, travelled, running = old
    return Stance(
        x + (new.x - x) * blend,
        y + (new.y - y) * blend,
        facing + (new.facing - facing) * blend,
        travelled + (new.travelled - travelled) * blend,
        running + (new.running - running) * blend,
    )
