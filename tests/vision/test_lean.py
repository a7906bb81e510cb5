import numpy as np
import pytest

from tests.vision.puppets import HEIGHT, WIDTH, Puppet, Room

ANN = Puppet(alive=False)


def moved(puppet, across, down=0.0):
    """By so many of their own faces."""
    return puppet.but(x=puppet.x + across * puppet.size * HEIGHT / WIDTH, y=puppet.y + down * puppet.size)


def furthest(faces):
    return np.abs([face.lean for face in faces]).max()


@pytest.mark.parametrize("rest", [ANN.but(size=0.3), ANN.but(size=0.1, x=0.15, y=0.7)], ids=["near", "far"])
@pytest.mark.parametrize(
    ("move", "lean"),
    [((0.55, 0), (0.5, 0)), ((-0.55, 0), (-0.5, 0)), ((0, 0.34), (0, 0.5)), ((1.1, -0.7), (1, -1))],
)
def test_a_lean_is_in_one_s_own_faces_and_shows_at_once(room, rest, move, lean):
    room.play(2, rest)
    faces = room.watch(1, lambda t: moved(rest, *np.multiply(move, min(1, 5 * t))))
    assert faces[6].lean == pytest.approx(lean, abs=0.08)
    assert faces[-1].lean == pytest.approx(lean, abs=0.05)


@pytest.mark.parametrize("changes", [{}, {"gap": 0.4}, {"yaw": 25}, {"pitch": 14}])
def test_rest_a_chomp_and_a_turn_are_no_lean(room, changes):
    assert furthest(room.watch(2, ANN) + room.watch(1, ANN.but(**changes))) < 0.05


def test_walking_up_is_no_lean(room):
    assert furthest(room.watch(4, lambda t: moved(ANN, min(0, 2 * (t - 1.8))))) < 0.05


def test_a_held_lean_is_not_swallowed_and_leaves_rest_where_it_was():
    room = Room(rate=15)
    room.play(2, ANN)
    assert room.watch(10, moved(ANN, 0.55))[-1].lean[0] == pytest.approx(0.5, abs=0.05)
    assert room.watch(0.3, ANN)[-1].lean == (0, 0)


def test_someone_who_steps_aside_has_a_new_rest(room):
    room.play(2, ANN)
    assert room.watch(3.5, lambda t: moved(ANN, min(2, 2 * t)))[-1].lean == (0, 0)


def test_taking_a_seat_and_the_count_in_each_set_the_rest(room):
    room.play(2, ANN)
    room.seat(room.watch(1, moved(ANN, 0.5))[-1])
    assert furthest(room.watch(0.5, moved(ANN, 0.5))) < 0.05
    assert room.watch(1, ANN)[-1].lean[0] < -0.4
    room.crowd.settle()
    assert furthest(room.watch(0.5, ANN)) < 0.05
