"""Where everything is between two ticks."""

import math
from dataclasses import dataclass

from cabinet.games.maze.rules.movement import turn_between
from cabinet.games.maze.rules.round import MazeRound
from cabinet.kit import TICK_S, Vector

MOUSE_BLEND_RATE, CAT_BLEND_RATE = 18.0, 11.0
_GAIT_RATE = 14.0
_MOUSE_TURN, _CAT_TURN, _GAIT_CHANGE = (
    1 - math.exp(-rate * TICK_S) for rate in (MOUSE_BLEND_RATE, CAT_BLEND_RATE, _GAIT_RATE)
)
"""The share of each gap that one tick closes."""


@dataclass(slots=True)
class Stance:
    """One animal. Lengths are in cells."""

    x: float
    y: float
    facing: float
    travelled: float = 0.0
    running: float = 0.0
    """From 0, at rest, to 1."""

    @property
    def place(self) -> Vector:
        return (self.x, self.y)


class Moment:
    def __init__(self, round_: MazeRound) -> None:
        self.yaw, self.pitch = round_.orbit.yaw, round_.orbit.pitch
        self.animals = [Stance(*body.place, body.facing) for body in (round_.mouse, *round_.cats)]
        self.mouse, *self.cats = self.animals


class Motion:
    """Its angles never wrap, so any two can be blended. It reuses its moments, which are slow to make."""

    def __init__(self, round_: MazeRound) -> None:
        self._now, self._before, self._blended = Moment(round_), Moment(round_), Moment(round_)

    def tick(self, round_: MazeRound, mouse_faces: float | None) -> None:
        """`mouse_faces` turns the mouse's model while it is not running, such as towards the camera."""
        before, now = self._before, self._now = self._now, self._before
        now.yaw, now.pitch = before.yaw + turn_between(before.yaw, round_.orbit.yaw), round_.orbit.pitch
        for old, new, body in zip(before.animals, now.animals, (round_.mouse, *round_.cats), strict=True):
            is_mouse = body is round_.mouse
            facing = mouse_faces if is_mouse and mouse_faces is not None else body.facing
            (new.x, new.y), new.travelled = body.place, body.travelled
            new.facing = old.facing + turn_between(old.facing, facing) * (
                _MOUSE_TURN if is_mouse else _CAT_TURN
            )
            new.running = old.running + ((body.travelled > old.travelled) - old.running) * _GAIT_CHANGE

    def at(self, blend: float) -> Moment:
        """It is good until the next call, and the caller may change it."""
        before, now, moment = self._before, self._now, self._blended
        moment.yaw = before.yaw + (now.yaw - before.yaw) * blend
        moment.pitch = before.pitch + (now.pitch - before.pitch) * blend
        for old, new, stance in zip(before.animals, now.animals, moment.animals, strict=True):
            stance.x = old.x + (new.x - old.x) * blend
            stance.y = old.y + (new.y - old.y) * blend
            stance.facing = old.facing + (new.facing - old.facing) * blend
            stance.travelled = old.travelled + (new.travelled - old.travelled) * blend
            stance.running = old.running + (new.running - old.running) * blend
        return moment
