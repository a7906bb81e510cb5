import math
from itertools import pairwise

import numpy as np
import pytest

from cabinet.play.command import Direction
from cabinet.vision.people.reading import read
from tests.vision.puppets import Puppet, Room

ANN = Puppet()
TURNS = {
    Direction.RIGHT: (10, 0),
    Direction.LEFT: (-10, 0),
    Direction.DOWN: (0, 6),
    Direction.UP: (0, -6),
}


def turned(puppet, direction):
    yaw, pitch = TURNS[direction]
    return puppet.but(yaw=puppet.yaw + yaw, pitch=puppet.pitch + pitch)


def steers(faces):
    return {face.steer for face in faces}


def changes(faces):
    return sum(one.steer != other.steer for one, other in pairwise(faces))


@pytest.mark.parametrize("changes", [{}, {"roll": 35}, {"gap": 0.4}, {"size": 0.6, "x": 0.1}])
def test_the_pose_takes_no_notice_of_tilt_jaw_or_place(changes):
    landmarks = Puppet(yaw=20, pitch=-10, **changes).landmarks(0)
    assert read(landmarks, np.zeros((9, 9, 4), np.uint8)).pose == pytest.approx((20, -10), abs=0.1)


@pytest.mark.parametrize(
    "rest",
    [ANN, Puppet(x=0.05, yaw=14), Puppet(y=0.85, size=0.12, pitch=-18), Puppet(y=0.7, pitch=16, yaw=-8)],
    ids=["square on", "at the edge", "a child looking up", "seated below a high camera"],
)
def test_small_turns_steer_at_once_from_anybody_s_own_rest(room, rest):
    assert steers(room.watch(1.5, rest)) == {None}
    for direction in Direction:
        assert steers(room.watch(0.8, turned(rest, direction))) == {direction}
        assert steers(room.watch(0.5, rest)) == {None}


@pytest.mark.parametrize("elsewhere", [{"yaw": 25}, {"yaw": -17}, {"pitch": 18}, {"yaw": 30, "pitch": 12}])
@pytest.mark.parametrize("seconds", [0.2, 1, 6])
def test_someone_who_arrives_looking_elsewhere_is_soon_at_rest(room, elsewhere, seconds):
    room.play(seconds, ANN.but(**elsewhere))
    assert room.watch(1.7, ANN)[-1].steer is None
    assert steers(room.watch(1, ANN.but(**elsewhere))) != {None}
    assert steers(room.watch(1, ANN)) == {None}


@pytest.mark.parametrize("elsewhere", [{"pitch": 30}, {"pitch": -24}, {"yaw": 25}])
def test_a_child_who_looks_up_from_something_else_never_steers_and_is_ready_in_half_a_second(room, elsewhere):
    room.play(3, ANN.but(**elsewhere))
    assert steers(room.watch(0.5, ANN)) == {None}
    assert room.watch(0.2, turned(ANN.but(yaw=-4), Direction.LEFT))[-1].steer is Direction.LEFT


def test_a_restless_child_does_not_steer_from_a_glance(room):
    room.play(2, ANN.but(pitch=30))
    room.play(1.3, ANN.but(yaw=-9, pitch=-9))
    assert steers(room.watch(1.5, lambda t: ANN.but(yaw=7, pitch=11 - 6 * t))) == {None}


def test_a_hand_that_bends_the_mesh_does_not_steer_but_a_large_turn_behind_it_does(room):
    room.seat(room.watch(2, ANN)[-1])
    assert steers(room.watch(5, ANN.but(hand=True, pitch=7))) == {None}
    assert steers(room.watch(0.5, ANN.but(hand=True, yaw=36))) == {Direction.RIGHT}
    room.play(0.3, ANN)
    assert steers(room.watch(0.5, ANN.but(pitch=7))) == {Direction.DOWN}


def test_a_player_far_to_one_side_can_hold_a_turn_towards_the_camera(room):
    rest = Puppet(x=0.1, yaw=20)
    room.seat(room.watch(2, rest)[-1])
    assert steers(room.watch(3, rest.but(yaw=2))) == {Direction.LEFT}
    assert steers(room.watch(1, rest)) == {None}


def test_joining_mends_a_rest_that_a_look_at_the_camera_spoilt(room):
    rest = Puppet(x=0.1, yaw=20)
    room.play(2, rest.but(yaw=0))
    room.seat(room.watch(1.5, rest)[-1])
    assert steers(room.watch(1, rest)) == {None}


@pytest.mark.parametrize("axis", ["yaw", "pitch"])
def test_a_drifting_posture_never_steers(room, axis):
    room.seat(room.watch(2, ANN)[-1])
    assert steers(room.watch(20, lambda t: ANN.but(**{axis: 0.7 * t}))) == {None}
    assert steers(room.watch(1, turned(ANN.but(**{axis: 14}), Direction.UP))) == {Direction.UP}


@pytest.mark.parametrize("direction", Direction)
def test_a_held_turn_is_not_swallowed(direction):
    room = Room(rate=15)
    room.seat(room.watch(2, ANN)[-1])
    assert steers(room.watch(15, turned(ANN, direction))) == {direction}
    assert steers(room.watch(1, ANN)) == {None}


def test_a_slow_turn_still_steers(room):
    room.play(2, ANN)
    assert room.watch(2, lambda t: ANN.but(yaw=6 * t))[-1].steer is Direction.RIGHT


def test_a_sudden_slump_becomes_the_rest_in_the_end():
    room = Room(rate=15)
    room.play(2, ANN)
    assert room.watch(21, ANN.but(pitch=8))[-1].steer is None


def test_the_count_in_settles_the_players_rest_and_nobody_else_s(room):
    ann, ben = Puppet(0, x=0.3), Puppet(1, x=0.7)
    room.seat(room.play(3, ann, ben)[-1][0])
    room.crowd.settle()
    last = room.play(3, ann.but(pitch=7), ben.but(pitch=7))[-1]
    assert (last[0].steer, last[1].steer) == (None, Direction.DOWN)


def test_a_player_who_turns_early_in_the_count_in_keeps_the_turn(room):
    room.seat(room.watch(3, ANN)[-1])
    room.crowd.settle()
    assert steers(room.watch(4, ANN.but(yaw=-14))) == {Direction.LEFT}


@pytest.mark.parametrize(
    "wobbling",
    [
        lambda t: ANN.but(yaw=7.5 + math.cos(20 * t)),
        lambda t: ANN.but(yaw=14 + math.cos(20 * t), pitch=7.6 - 0.5 * math.cos(20 * t)),
    ],
    ids=["on the threshold", "between two axes"],
)
def test_a_wobble_does_not_flicker(room, wobbling):
    assert changes(room.watch(2, ANN) + room.watch(3, wobbling)) == 1


def test_the_amount_grows_with_the_turn_and_then_it_is_too_far(room):
    room.play(2, ANN)
    faces = [room.watch(0.2, ANN.but(yaw=-yaw))[-1] for yaw in (1, 8, 14, 25, 40)]
    assert [face.turn[0] for face in faces] == pytest.approx([0, -0.28, -0.64, -1, -1], abs=0.06)
    assert [face.too_far for face in faces] == [False, False, False, False, True]
    assert faces[-1].steer is Direction.LEFT


@pytest.mark.parametrize(
    ("sensitivity", "yaw", "steer"), [(2, 5, Direction.RIGHT), (1, 5, None), (0.5, 11, None)]
)
def test_sensitivity(sensitivity, yaw, steer):
    room = Room(turn_sensitivity=sensitivity)
    room.play(2, ANN)
    assert room.watch(0.3, ANN.but(yaw=yaw))[-1].steer is steer
