"""Turns what a person does with a face, stick or phone into the command for their part."""

import math

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.dodge import Dodge
from cabinet.games.maze.rules.movement import bearing, turn_between, within
from cabinet.games.maze.rules.orbit import stick_for
from cabinet.games.maze.rules.round import MazeRound
from cabinet.kit import IDLE, TICK_S, ZERO, Command, Controls, Direction, Phase, Vector

DRAG_YAW, DRAG_PITCH = 0.006, 0.005
"""Radians for each pixel."""
ORBIT_RATE, TILT_RATE = 2.4, 1.2
DRIFT_RATE, FASTEST_DRIFT = 1.6, 1.3
DRIFT_WAITS_S = 2.0

HEAD_AT_REST = 0.15
HEAD_RATE = 2.0
"""Radians a second at a comfortable full turn of the head."""
CHOMP_CARRIES_S = 0.4
BACKING_STRENGTH = 0.75
_WIDEST_SIDESTEP = math.radians(125)
_DOORWAY_DRAWS_FROM, _DOORWAY_MISSED_BY = 2.2, 1.4
_BACKWARDS = math.radians(115)


def head_turn(controls: Controls) -> float:
    """From -1 to 1: nothing near rest, then fine, then fast."""
    amount = min(1.0, max(0.0, abs(controls.stick[0]) - HEAD_AT_REST) / (1 - HEAD_AT_REST))
    return math.copysign(amount * (0.6 + 0.4 * amount), controls.stick[0])


def _drift(off_ahead: float) -> float:
    """This tick's turn of a camera that falls in behind a mouse, unless the mouse runs at it."""
    return within(off_ahead * DRIFT_RATE, FASTEST_DRIFT) * TICK_S if abs(off_ahead) < _BACKWARDS else 0.0


class _Legs:
    """Runs while the mouth is open, and carries on from one chomp to the next."""

    def __init__(self) -> None:
        self._left_s = 0.0

    def running(self, controls: Controls) -> bool:
        self._left_s = CHOMP_CARRIES_S if controls.a else self._left_s - TICK_S
        return self._left_s > 0


class HandPilot:
    """The mouse, by stick. The camera follows by itself until a hand is spared for it."""

    def __init__(self, round_: MazeRound) -> None:
        self._round = round_
        self._drifts_in_s = 0.0

    def __call__(self, controls: Controls) -> Command:
        orbit = within(controls.orbit[0] + controls.b - controls.a, 1.0)
        yaw = orbit * ORBIT_RATE * TICK_S + controls.drag[0] * DRAG_YAW
        pitch = controls.orbit[1] * TILT_RATE * TICK_S + controls.drag[1] * DRAG_PITCH
        if yaw or pitch:
            self._drifts_in_s = DRIFT_WAITS_S
        elif self._drifts_in_s > 0:
            # Only running uses up the wait, so someone who stops to look around is left to look.
            self._drifts_in_s -= TICK_S if controls.stick != ZERO else 0.0
        elif self._round.phase is Phase.PLAY:
            yaw = _drift(turn_between(self._round.orbit.yaw, self._round.mouse.facing))
        return Command(controls.stick, look=(yaw, pitch))


class FacePilot:
    """The mouse, by face. A head steers late and roughly, so the mouse finds doorways and shies from cats."""

    def __init__(self, round_: MazeRound) -> None:
        self._round = round_
        self._legs = _Legs()

    def __call__(self, controls: Controls) -> Command:
        turn = head_turn(controls)
        yaw = turn * HEAD_RATE * TICK_S
        running = self._legs.running(controls)
        if self._round.phase is not Phase.PLAY:
            return Command(action=controls.a, look=(yaw, 0.0))
        # Heads dip as mouths open, so an open mouth outranks looking down.
        if controls.steer is Direction.DOWN and not controls.a:
            return Command((0.0, BACKING_STRENGTH), look=(yaw, 0.0))
        if not running:
            return Command(look=(yaw, 0.0))
        ahead = self._round.orbit.yaw
        sidestep = _into_doorway(self._round.board, self._round.mouse.place, ahead)
        sidestep += Dodge(self._round).swerve(ahead + sidestep, _WIDEST_SIDESTEP)
        if sidestep * turn >= 0:
            yaw += _drift(sidestep)
        return Command(stick_for(sidestep), controls.a, (yaw, 0.0))


def _into_doorway(board: Board, place: Vector, ahead: float) -> float:
    """The turn that takes a mouse through a doorway that it is about to miss narrowly."""
    cos, sin = math.cos(ahead), math.sin(ahead)
    for x, y in board.doorways:
        sill = x - math.copysign(0.5, cos)
        run = (sill - place[0]) / cos
        if 0 < run < _DOORWAY_DRAWS_FROM and 0.2 < abs(place[1] + run * sin - y) < _DOORWAY_MISSED_BY:
            return turn_between(ahead, bearing(place, (sill, y)))
    return 0.0


def hand_cat_pilot(controls: Controls) -> Command:
    """A cat, by stick. Up is up on the radar."""
    return Command(controls.stick, controls.a)


class FaceCatPilot:
    """A cat, by face. It goes the way the head turns, and chomping keeps it going."""

    def __init__(self) -> None:
        self._legs = _Legs()
        self._way: Vector = ZERO

    def __call__(self, controls: Controls) -> Command:
        running = self._legs.running(controls)
        if controls.steer:
            length = math.hypot(*controls.stick)
            x, y = controls.stick
            self._way = (x / length, y / length) if length else controls.steer.value
        return Command(self._way, controls.a) if running or controls.steer else IDLE
