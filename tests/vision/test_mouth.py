import math

import pytest

from cabinet.play.command import Direction
from tests.vision.puppets import Puppet, Room, rises

ANN = Puppet()
GRIN = ANN.but(smile=0.15, gap=0.17)


def chomping(puppet, gap, rate):
    return lambda t: puppet.but(gap=puppet.gap + gap * math.sin(math.pi * rate * t) ** 2)


def chomps(faces):
    return rises(face.mouth_open for face in faces)


def talking(t):
    return chomping(ANN, 0.13 + 0.06 * math.sin(2 * t), 4)(t)


def shouting(t):
    return chomping(ANN, 0.32, 1.8)(t)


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
    faces = room.watch(8, ANN.but(gap=0.23))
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


@pytest.mark.parametrize("skin", [(240, 205, 185), (70, 45, 35)])
def test_lips_that_are_misread_as_parted_are_no_chomp_and_hide_none(room, skin):
    ann = ANN.but(skin=skin, misread=0.03)
    room.play(2, ann)
    assert chomps(room.watch(3, lambda t: ann.but(misread=0.03 + 0.1 * (t % 1 > 0.5)))) == 0
    assert chomps(room.watch(2, chomping(ann, 0.12, 2))) == 4


def test_a_long_smile_does_not_hide_the_next_chomp(room):
    room.play(2, ANN)
    room.play(4, ANN.but(smile=0.1))
    assert chomps(room.watch(1, chomping(ANN, 0.12, 2))) == 2


def test_a_blurred_frame_does_not_split_a_held_chomp(room):
    room.play(2, ANN)
    assert chomps(room.watch(2, lambda t: ANN.but(gap=0.055 if round(30 * t) % 20 == 19 else 0.15))) == 1


@pytest.mark.parametrize("part", [talking, shouting, laughing, GRIN, ANN])
def test_talking_and_laughing_neither_join_nor_are_told_to_open_wider(room, part):
    faces = room.watch(1, ANN) + room.watch(6, part)
    assert not any(face.joining or face.almost_joining for face in faces)


@pytest.mark.parametrize(
    "before", [ANN, talking, ANN.but(alive=False)], ids=["calm", "talking", "stock-still"]
)
def test_the_first_wide_chomp_joins(room, before):
    room.play(7, before)
    still = ANN.but(alive=getattr(before, "alive", True))
    assert rises(face.joining for face in room.watch(0.7, still.but(gap=0.27)) + room.watch(0.3, still)) == 1


@pytest.mark.parametrize("frame_rate", [10, 15, 30, 60])
@pytest.mark.parametrize("held", [ANN.but(gap=0.16), GRIN.but(gap=0.42)], ids=["modest", "grinning"])
def test_the_ring_fills_in_about_half_a_second_and_then_they_join(frame_rate, held):
    room = Room(frame_rate)
    room.play(2, ANN)
    faces = room.watch(1, held)
    progress = [face.join_progress for face in faces]
    assert progress == sorted(progress)
    assert [face.joining for face in faces] == [done == 1 for done in progress]
    assert (progress.index(1) + 1) / frame_rate == pytest.approx(0.52, abs=0.1)
    assert room.watch(0.3, ANN)[-1].join_progress == 0


def test_a_mouth_held_not_quite_wide_enough_is_told_so_until_it_widens(room):
    room.play(2, ANN)
    narrow = room.watch(1, ANN.but(gap=0.085))[-1]
    assert (narrow.almost_joining, narrow.join_progress) == (True, 0)
    wide = room.watch(0.6, ANN.but(gap=0.2))[-1]
    assert (wide.almost_joining, wide.joining) == (False, True)


def test_a_yawn_to_one_side_does_not_join(room):
    room.play(2, ANN)
    faces = room.watch(1, ANN.but(gap=0.3, yaw=24)) + room.watch(0.2, ANN.but(gap=0.3))
    assert not any(face.joining for face in faces)


@pytest.mark.parametrize(("sensitivity", "count"), [(1, 0), (2, 2)])
def test_sensitivity(sensitivity, count):
    room = Room(chomp_sensitivity=sensitivity)
    room.play(1, ANN)
    assert chomps(room.watch(1, chomping(ANN, 0.04, 2))) == count
