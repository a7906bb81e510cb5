"""How each actor stands in one frame, as the numbers of a `Pose` in `frame.glsl`."""

import math
from dataclasses import dataclass

from cabinet.games.maze.rules.levels import CATS
from cabinet.games.maze.rules.movement import bearing, turn_between, within
from cabinet.games.maze.rules.orbit import CELL
from cabinet.games.maze.rules.round import MazeRound, Result
from cabinet.games.maze.view.animals import MOUSE_NECK
from cabinet.games.maze.view.cats import CAT_NECK
from cabinet.games.maze.view.model import Actor
from cabinet.games.maze.view.motion import Moment, Stance
from cabinet.games.maze.view.sunlight import Sunlight, sunlight_on
from cabinet.kit import Phase
from cabinet.kit.draw import SEAT_COLOURS, Colour, Stage, clamped, pop, rgb, smooth
from cabinet.kit.solids import Point

_RED = rgb(0xE8303C)
_MOUSE_PACES, _CAT_PACES = math.pi / 0.55, math.pi / 0.4
"""Radians of stride for each cell. One of the mouse's feet lands at each footstep's sound."""
_WAKING_S = 0.45
_STEADY_WITHIN = 1.8


@dataclass(slots=True)
class _Pose:
    stance: Stance
    neck: Point = (0.0, 0.0, 0.0)
    colour: Colour = _RED
    size: float = 1.0
    height: float = 0.0
    stride: float = 0.0
    lean: float = 0.0
    squash: float = 0.0
    turn: float = 0.0
    tilt: float = 0.0
    nod: float = 0.0
    eyes: float = 1.0
    arms: float = 0.0
    tail: float = 0.0
    dizzy: float = 0.0
    dust: float = 0.0

    def numbers(self, sunlight: Sunlight) -> tuple[float, ...]:
        stance = self.stance
        x, z = stance.x * CELL, stance.y * CELL
        body = (x, self.height, z, stance.facing, self.stride, stance.running, self.lean, self.squash)
        limbs = (self.turn, self.tilt, self.nod, self.eyes, self.arms, self.tail, self.dizzy, self.dust)
        return (*body, *limbs, *self.neck, self.size, *self.colour[:3], sunlight.shadow_height_at(x, z))


POSE_NUMBERS = 24
ACTORS = Actor.FIRST_CAT + CATS


def all_poses(round_: MazeRound, moment: Moment, stage: Stage, eye: Point, shown: bool) -> list[float]:
    """In the order of `Actor`. `shown` is whether the camera is far enough away to show the mouse."""
    for stance in moment.animals:
        # Close to the camera, a bobbing head would flicker across much of the screen.
        if (gap := math.hypot(eye[0] - stance.x * CELL, eye[2] - stance.y * CELL)) < 2 * _STEADY_WITHIN:
            stance.running *= max(0.0, gap / _STEADY_WITHIN - 1)
    mouse = _mouse(round_, moment.mouse, stage)
    mouse.size = float(shown)
    # A portrait faces the opening shot, and turns to face the closing one.
    faces = round_.board.to_the_cheese
    if round_.result is Result.WON:
        to_camera = bearing((eye[0] / CELL, eye[2] / CELL), round_.board.cheese)
        # A little away from the mouse, which would else jump in front of it.
        to_camera -= math.copysign(
            0.25, turn_between(to_camera, bearing(moment.mouse.place, round_.board.cheese))
        )
        faces += turn_between(faces, to_camera) * (1.0 if stage.reduced_motion else smooth(round_.phase_s))
    cheese = _Pose(Stance(*round_.board.cheese, faces + 0.12 * stage.wave(0.25)))
    if round_.result is Result.WON:
        cheese.squash = 0.04 * stage.wave(2.0)
    sunlight = sunlight_on(round_.board)
    numbers = [*cheese.numbers(sunlight), *mouse.numbers(sunlight)]
    for index, cat in enumerate(moment.cats):
        numbers += _cat(index, cat, round_, moment, stage).numbers(sunlight)
    return numbers


def _alive(stance: Stance, neck: Point, paces: float, stage: Stage, offset: float) -> _Pose:
    """Breathing, blinking and trotting. `offset` keeps the animals out of step with each other."""
    pose, running = _Pose(stance, neck), stance.running
    stride = pose.stride = stance.travelled * paces
    pose.height = 0.1 * abs(math.sin(stride)) * running
    pose.squash = 0.018 * stage.wave(0.6, offset) + 0.04 * math.cos(2 * stride) * running
    pose.eyes = 0.0 if (stage.time_s + offset * 3.1) % 3.1 < 0.11 else 1.0
    pose.tail = stride + (0.0 if stage.reduced_motion else stage.time_s * 3 % math.tau) + offset * 5
    return pose


def _mouse(round_: MazeRound, stance: Stance, stage: Stage) -> _Pose:
    pose = _alive(stance, MOUSE_NECK, _MOUSE_PACES, stage, 0.0)
    pose.colour = SEAT_COLOURS[round_.mouse_seat] if round_.drivers else _RED
    pose.lean, pose.nod = 0.26 * stance.running, -0.2 * stance.running
    pose.dust = 0.0 if stage.reduced_motion else stance.running
    pose.turn = 0.45 * stage.wave(0.3) * (1 - stance.running)
    since = smooth(round_.phase_s / 0.3) if round_.result else 0.0
    if round_.phase is Phase.COUNT_IN:
        pose.turn, pose.nod, pose.tilt = 0.0, -0.35, 0.12 * stage.wave(0.8)
        pose.arms = 0.85 + 0.2 * stage.wave(2.0)
    elif round_.result is Result.WON:
        jump = abs(stage.wave(1.0))
        pose.height, pose.squash = 0.55 * jump * since, (0.1 - 0.2 * jump) * since
        pose.arms, pose.turn, pose.nod, pose.tilt = (
            since * (0.8 + 0.3 * jump),
            0.0,
            -0.2,
            0.15 * stage.wave(0.5),
        )
    elif round_.result is Result.CAUGHT:
        pose.squash, pose.lean, pose.dizzy = 0.22 * pop(round_.phase_s / 0.3), -0.3 * since, since
        pose.eyes, pose.turn, pose.tilt, pose.arms = 0.0, 0.0, 0.22 * stage.wave(0.9), 0.45 * since
    elif round_.result:
        pose.nod, pose.eyes, pose.squash, pose.turn = 0.35 * since, 0.45, 0.1 * since, 0.3 * stage.wave(0.7)
    return pose


def _cat(index: int, stance: Stance, round_: MazeRound, moment: Moment, stage: Stage) -> _Pose:
    offset = (index + 1) * 0.19
    pose = _alive(stance, CAT_NECK, _CAT_PACES, stage, offset)
    if index in round_.drivers:
        pose.colour = SEAT_COLOURS[round_.drivers[index]]
    woken = clamped((round_.played_s - round_.tuning.head_start_s) / _WAKING_S)
    asleep = 0.0
    if woken < 1:
        asleep = 1 - smooth(woken * 3)
        pose.squash += asleep * (0.24 + 0.03 * stage.wave(0.4, offset))
        pose.eyes *= 1 - asleep
        pose.height += 0.0 if stage.reduced_motion else 0.6 * math.sin(woken * math.pi)
    # It keeps an eye on the mouse, unless that would take an owl's neck.
    off = turn_between(stance.facing, bearing(stance.place, moment.mouse.place))
    pose.turn = within(math.sin(off) * 1.2, 0.8) * (1 - asleep)
    pose.nod, pose.tilt = 0.4 * asleep - 0.15, 0.25 * asleep
    if round_.result in (Result.CAUGHT, Result.OUT_OF_TIME):
        since = smooth(round_.phase_s / 0.3)
        pose.height += 0.22 * abs(stage.wave(1.1, offset)) * since
        pose.tilt = 0.2 * stage.wave(0.55, offset) * since
        pose.turn += (within(turn_between(stance.facing, moment.yaw + math.pi), 0.9) - pose.turn) * since
    elif round_.result:
        pose.nod += 0.5 * smooth(round_.phase_s / 0.6)
        pose.eyes *= 0.5
    return pose
