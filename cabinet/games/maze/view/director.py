"""Places the camera: the player's orbit, with a flight before the round and a close-up after it."""

import math
from typing import NamedTuple

from cabinet.games.maze.rules.movement import bearing, turn_between
from cabinet.games.maze.rules.orbit import CELL, FULL_DISTANCE, LOWEST_PITCH, TARGET_HEIGHT, Boom, room_behind
from cabinet.games.maze.rules.round import MazeRound, Result
from cabinet.games.maze.view.looks import look_for
from cabinet.games.maze.view.motion import Moment
from cabinet.kit import TICK_S, Phase, Vector
from cabinet.kit.draw import SHORT_SIDE, Area, Colour, Stage, clamped, mixed, smooth
from cabinet.kit.solids import Lens, Point, Viewpoint

LENS = math.radians(62)
"""Across the screen's short side."""
_ZOOM = SHORT_SIDE / math.tan(LENS / 2)
_FLIGHT_FROM_S, _FLIGHT_S, _FLIGHT_HEIGHT = 0.6, 2.3, 15.0
_OPENING_BACK, _OPENING_HEIGHT, _OPENING_DIP = 4.8, 2.1, 0.06
_CLOSE_UP_S, _CLOSE_UP_PITCH = 0.9, 0.24
_AIM_NEAR, _AIM_FAR = 0.05, 0.95
"""How far above its target the camera aims, from right behind the mouse and from far back."""
_CLOSE_UP_ZOOM = 0.5
_HAZE_REACH = 70.0
_GLOOM, _GLOOM_REACH = (0.07, 0.05, 0.2, 0.9), 3.6
"""A lost round closes in on the mouse like a spotlight."""


class Fog(NamedTuple):
    thinnest: Point
    reach: float
    """At this distance it hides a little over half."""
    colour: Colour
    """Its opacity is how much of the sky it hides."""


class Shot(NamedTuple):
    viewpoint: Viewpoint
    lens: Lens
    fog: Fog


class Director:
    def __init__(self) -> None:
        self.boom = Boom()
        self._drawn_at: float | None = None
        self._swing: tuple[float, float] | None = None

    def directed(self, round_: MazeRound, moment: Moment, stage: Stage) -> Moment:
        """After the round, the orbit swings to where the outcome shows best. The player can still turn it."""
        if not round_.result:
            return moment
        if self._swing is None:
            self._swing = (turn_between(moment.yaw, _best_side(round_)), _CLOSE_UP_PITCH - moment.pitch)
        share = _closeness(round_, stage)
        moment.yaw += self._swing[0] * share
        moment.pitch = max(LOWEST_PITCH, moment.pitch + self._swing[1] * share)
        return moment

    def shot(self, round_: MazeRound, moment: Moment, stage: Stage, scene: Area) -> Shot:
        """`scene` is the part of the screen on which the view is centred."""
        closeness, screen = _closeness(round_, stage), stage.canvas.screen
        viewpoint = self._viewpoint(round_, moment, stage, closeness)
        zoom = _ZOOM
        if closeness and not stage.demo:
            zoom *= 1 + _CLOSE_UP_ZOOM * closeness * (self.boom.distance / FULL_DISTANCE) ** 2
        x, y = 2 * scene.x / screen.width - 1, 1 - 2 * scene.y / screen.height
        if closeness:
            # The close-up is centred between the mouse and what it ran into.
            (mouse_x, mouse_z), (other_x, other_z) = moment.mouse.place, _partner(round_)
            pair = ((mouse_x + other_x) * CELL / 2, TARGET_HEIGHT, (mouse_z + other_z) * CELL / 2)
            right, _, ahead = viewpoint.relative(pair)
            x += (-right / max(ahead, CELL) * zoom / screen.width - x) * closeness
            y *= 1 - closeness * (0.6 if stage.demo else 1.0)
        lens = Lens(zoom / screen.width, zoom / screen.height, x, y)
        return Shot(viewpoint, lens, _fog(round_, viewpoint.eye))

    def _viewpoint(self, round_: MazeRound, moment: Moment, stage: Stage, closeness: float) -> Viewpoint:
        seconds = 0.0 if self._drawn_at is None else max(0.0, stage.time_s - self._drawn_at)
        self._drawn_at = stage.time_s
        if round_.result and stage.reduced_motion:
            seconds = math.inf
        eye = self.boom.follow(round_.board, moment.mouse.place, moment.yaw, moment.pitch, seconds)
        distance = self.boom.distance
        aim = _AIM_NEAR + (_AIM_FAR - _AIM_NEAR) * (distance / FULL_DISTANCE) ** 2
        aim *= 1 - 0.85 * closeness
        dip = math.atan2(eye[1] - TARGET_HEIGHT - aim, distance * math.cos(moment.pitch))
        if round_.phase is not Phase.COUNT_IN or stage.reduced_motion:
            return Viewpoint.facing(eye, moment.yaw, dip)
        # From the cheese back to the mouse, so that a newcomer sees where to go.
        flown = clamped((_seconds_in(round_, stage) - _FLIGHT_FROM_S) / _FLIGHT_S)
        along, lift = smooth(flown), math.sin(flown * math.pi) ** 2
        cheese, to_the_cheese = round_.board.cheese, round_.board.to_the_cheese
        start = (
            cheese[0] * CELL - _OPENING_BACK * math.cos(to_the_cheese),
            _OPENING_HEIGHT,
            cheese[1] * CELL - _OPENING_BACK * math.sin(to_the_cheese),
        )
        x, y, z = (a + (b - a) * along for a, b in zip(start, eye, strict=True))
        return Viewpoint.facing(
            (x, y + _FLIGHT_HEIGHT * lift, z),
            moment.yaw + turn_between(moment.yaw, to_the_cheese) * (1 - along),
            _OPENING_DIP + (dip - _OPENING_DIP) * along + 0.35 * lift,
        )


def _seconds_in(round_: MazeRound, stage: Stage) -> float:
    return round_.phase_s - (1 - stage.blend) * TICK_S


def _closeness(round_: MazeRound, stage: Stage) -> float:
    """Reduced motion cuts to the close-up."""
    if not round_.result:
        return 0.0
    return 1.0 if stage.reduced_motion else smooth(_seconds_in(round_, stage) / _CLOSE_UP_S)


def _fog(round_: MazeRound, eye: Point) -> Fog:
    haze = (*look_for(round_.setup.level).haze, 0.0)
    if round_.result in (None, Result.WON):
        return Fog(eye, _HAZE_REACH, haze)
    gloom = smooth(round_.phase_s / _CLOSE_UP_S)
    x, z = round_.mouse.place
    reach = _HAZE_REACH * (_GLOOM_REACH / _HAZE_REACH) ** gloom**2
    return Fog((x * CELL, TARGET_HEIGHT, z * CELL), reach, mixed(haze, _GLOOM, gloom))


def _partner(round_: MazeRound) -> Vector:
    if round_.result is Result.CAUGHT:
        return round_.cats[round_.nearest_cat].place
    return round_.board.cheese if round_.result is Result.WON else round_.mouse.place


def _best_side(round_: MazeRound) -> float:
    """The yaw that shows the mouse beside the cheese or its captor, with no wall or cat in the way."""
    place = round_.mouse.place
    towards = round_.orbit.yaw if round_.result is Result.OUT_OF_TIME else bearing(place, _partner(round_))

    def merit(yaw: float) -> float:
        lens = (place[0] - math.cos(yaw) * 0.9, place[1] - math.sin(yaw) * 0.9)
        crowd = sum(max(0.0, 0.8 - math.dist(cat.place, lens)) for cat in round_.cats)
        skew = abs(abs(turn_between(towards, yaw)) - 1.05)
        swing = abs(turn_between(round_.orbit.yaw, yaw))
        return room_behind(round_.board, place, yaw, _CLOSE_UP_PITCH) - 6 * crowd - 1.5 * skew - 0.3 * swing

    return max((towards + step * 0.3 for step in range(-10, 11)), key=merit)
