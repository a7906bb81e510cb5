import math

import pytest

from cabinet.games.maze.game import GAME
from cabinet.games.maze.rules.round import Tuning
from cabinet.play.command import IDLE, TICK_S, Direction
from cabinet.play.controls import AT_REST, Controls, InputKind
from tests.games.maze.face_player import share_won
from tests.games.maze.playing import SLEEPING_CATS, by_seat, in_play

OPEN_MOUTH = Controls(a=True)


class Visitor:
    def __init__(self, kind, mouse=(1, 3), seat=0, tuning=SLEEPING_CATS):
        self.round = in_play(tuning, seats=tuple({0, seat}), mouse=mouse)
        self.round.mouse.facing = 0.0
        self._seat, self._pilot = seat, GAME.pilot(self.round, seat, kind)

    def does(self, controls, seconds):
        for _ in range(round(seconds / TICK_S)):
            self.round.step(by_seat({self._seat: self._pilot(controls)}))
        return self.round


def test_an_open_mouth_runs_forward():
    assert Visitor(InputKind.FACE).does(OPEN_MOUTH, 0.5).mouse.place == pytest.approx((2.6, 3))


def test_chomping_runs_without_a_stop_and_a_shut_mouth_soon_stops():
    visitor = Visitor(InputKind.FACE)
    for _ in range(2):
        visitor.does(OPEN_MOUTH, 0.2)
        visitor.does(AT_REST, 0.3)
    assert visitor.round.mouse.travelled == pytest.approx(3.2)
    assert visitor.does(AT_REST, 2).mouse.travelled < 3.6


@pytest.mark.parametrize(("mouth_open", "way"), [(False, -1), (True, 1)])
def test_looking_down_backs_up_unless_the_mouth_is_open(mouth_open, way):
    round_ = Visitor(InputKind.FACE, (2, 3)).does(Controls(steer=Direction.DOWN, a=mouth_open), 0.25)
    assert (round_.mouse.place[0] - 2) * way > 0.5


def test_the_head_orbits_faster_the_further_it_turns_and_not_at_all_near_rest():
    left, resting, slight, full = (
        Visitor(InputKind.FACE).does(Controls(stick=(turn, 0)), 0.5).orbit.yaw for turn in (-1, 0.1, 0.5, 1)
    )
    assert left == pytest.approx(-full)
    assert resting == 0 < slight < full / 2


def test_a_face_that_aims_beside_a_doorway_gets_through_it():
    assert Visitor(InputKind.FACE, (2, 3.8)).does(OPEN_MOUTH, 1.2).mouse.place[0] > 4.5


@pytest.mark.parametrize(
    ("controls", "yaw", "pitch"),
    [
        (Controls(a=True), -0.04, 0),
        (Controls(b=True), 0.04, 0),
        (Controls(a=True, b=True), 0, 0),
        (Controls(orbit=(0.5, -1)), 0.02, -0.02),
        (Controls(drag=(10, 20)), 0.06, 0.1),
    ],
)
def test_buttons_a_second_stick_and_a_drag_turn_the_camera(controls, yaw, pitch):
    assert GAME.pilot(in_play(), 0, InputKind.GAMEPAD)(controls).look == pytest.approx((yaw, pitch))


def test_a_phone_runs_and_drags_at_once():
    command = GAME.pilot(in_play(), 0, InputKind.PHONE)(Controls(stick=(0, -0.5), drag=(5, 0)))
    assert (*command.move, *command.look) == pytest.approx((0, -0.5, 0.03, 0))


def test_the_camera_drifts_in_behind_a_mouse_whose_player_has_no_hand_for_it():
    visitor = Visitor(InputKind.BUTTONS, (2, 2))
    visitor.does(Controls(stick=(1, 0)), 0.2)
    round_ = visitor.does(AT_REST, 3)
    assert round_.orbit.yaw == pytest.approx(round_.mouse.facing, abs=0.02)
    assert round_.orbit.yaw > math.pi / 2


def test_the_camera_stays_where_a_hand_has_put_it():
    visitor = Visitor(InputKind.BUTTONS)
    yaw = visitor.does(Controls(b=True), 0.5).orbit.yaw
    assert visitor.does(AT_REST, 5).orbit.yaw == yaw


def test_backing_up_does_not_swing_the_camera_round():
    assert Visitor(InputKind.BUTTONS, (3, 3)).does(Controls(stick=(0, 1)), 0.5).orbit.yaw == 0


@pytest.mark.parametrize("kind", [InputKind.FACE, InputKind.BUTTONS])
def test_a_cat_goes_the_way_that_its_driver_steers_on_the_radar(kind):
    visitor = Visitor(kind, seat=2, tuning=Tuning(head_start_s=0))
    round_ = visitor.does(Controls(steer=Direction.UP, stick=(0, -1)), 1)
    assert round_.cats[round_.cat_of[2]].place == pytest.approx((6, 5 - 1.65))


@pytest.mark.parametrize("kind", InputKind)
@pytest.mark.parametrize("seat", [0, 1])
def test_held_input_ends_when_its_device_goes_away(kind, seat):
    round_ = in_play(seats=(0, 1))
    pilot = GAME.pilot(round_, seat, kind)
    pilot(Controls(steer=Direction.UP, stick=(0, -1), a=True))
    assert [pilot(AT_REST) for _ in range(30)][-1] == IDLE


def test_a_face_player_who_is_250_ms_late_wins_at_least_40_percent():
    assert share_won(range(100)) >= 0.4
