import math

import pytest

from cabinet.core.command import Direction
from tests.vision.puppets import Puppet, Room, rises

ANN = Puppet()
GRIN = ANN.but(smile=0.15, gap=0.17)


def chomping(puppet, gap, rate):
    return lambda t: puppet.but(gap=puppet.gap + gap * math.sin(math.pi * rate * t) ** 2)


def chomps(faces):
    return rises(face.mouth_open for face in faces)


def talking(t):
    return chomping(ANN, 0.13 + 0.06 * math.sin(2 * t), 4)(t)


def laughing(t):
    return chomping(GRIN, 0.16, 2)(t)


@pytest.mark.parametrize("frame_rate", [30, 15])
@pytest.mark.parametrize(
    ("rest", "gap", "rate"),
    [
        (ANN, 0.3, 1),
        (ANN, 0.1, 4),
        (ANN.but(gap=0.08), 0.2, 4),
        (GRIN, 0.14, 2),
        (ANN.but(pitch=14), 0.062, 2),
    ],
    ids=["wide", "small and fast", "never quite shut", "laughing", "looking down"],
)
def test_every_chomp_counts_once(frame_rate, rest, gap, rate):
    room = Room(frame_rate)
    room.play(2, ANN)
    assert chomps(room.watch(3, chomping(rest, gap, rate))) == 3 * rate


def test_a_held_chomp_stays_open(room):
    room.play(1, ANN)
    faces = room.watch(8, ANN.but(gap=0.26))
    assert all(face.mouth_open for face in faces)
    assert faces[-1].mouth == pytest.approx(1, abs=0.1)


def test_a_smile_is_no_chomp(room):
    room.play(1, ANN)
    faces = room.watch(4, lambda t: ANN.but(smile=0.15 * min(1, 4 * t), gap=0.01 + 0.18 * min(1, 4 * t)))
    assert chomps(faces + room.watch(1, ANN)) == 0


@pytest.mark.parametrize("arriving", [GRIN, ANN.but(gap=0.25), talking], ids=["smiling", "agape", "talking"])
def test_the_mouth_is_learnt_however_it_arrives(room, arriving):
    room.play(2, arriving)
    room.play(2, ANN)
    assert chomps(room.watch(1, GRIN) + room.watch(0.5, ANN)) == 0
    assert chomps(room.watch(2, chomping(ANN, 0.1, 2))) == 4


def test_lips_that_rest_apart_are_shut(room):
    assert chomps(room.watch(3, ANN.but(gap=0.09))) == 0


def test_a_chomp_that_tips_the_head_does_not_steer_but_a_real_nod_does(room):
    room.play(2, ANN)
    assert {face.steer for face in room.watch(0.5, ANN.but(gap=0.3, pitch=-4.6))} == {None}
    assert room.watch(0.5, ANN.but(gap=0.3, pitch=-8))[-1].steer is Direction.UP


@pytest.mark.parametrize("part", [talking, laughing, GRIN, ANN])
def test_talking_and_laughing_do_not_join(room, part):
    assert not any(face.joining for face in room.watch(1, ANN) + room.watch(6, part))


@pytest.mark.parametrize(
    "before", [ANN, talking, ANN.but(alive=False)], ids=["calm", "talking", "stock-still"]
)
def test_the_first_wide_chomp_joins(room, before):
    room.play(7, before)
    still = ANN.but(alive=getattr(before, "alive", True))
    assert rises(face.joining for face in room.watch(0.45, still.but(gap=0.27)) + room.watch(0.3, still)) == 1


def test_a_wide_chomp_that_stretches_the_mouth_joins(room):
    room.play(2, ANN)
    assert room.watch(0.3, ANN.but(gap=0.28, smile=0.075))[-1].joining


@pytest.mark.parametrize(("sensitivity", "count"), [(1, 0), (2, 2)])
def test_sensitivity(sensitivity, count):
    room = Room(chomp_sensitivity=sensitivity)
    room.play(1, ANN)
    assert chomps(room.watch(1, chomping(ANN, 0.04, 2))) == count
