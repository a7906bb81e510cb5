import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.games.maze.rules.levels import FIRST
from cabinet.games.maze.rules.orbit import CELL, TARGET_HEIGHT, WALL_HEIGHT, Boom, Orbit, room_behind
from cabinet.games.maze.rules.round import STANDARD, MazeRound
from cabinet.games.maze.view.director import Director
from cabinet.games.maze.view.motion import Motion
from cabinet.graphics.matrices import Lens
from cabinet.play.command import TICK_S, Command
from cabinet.play.rounds import Phase, Setup
from tests.games.maze.playing import bot_ticks, by_seat, places

IN_THE_OPEN, BY_THE_WALL = (7, 3), (0.8, 3)
EAST, LOW = 0.0, 0.18
_BLOCKS = np.array([(x * CELL, WALL_HEIGHT / 2, z * CELL) for x, z in FIRST.walls])


def room_around(points):
    """The least distance from any of them to any wall, in scene units."""
    beyond = np.abs(np.reshape(points, (-1, 1, 3)) - _BLOCKS) - (CELL / 2, WALL_HEIGHT / 2, CELL / 2)
    return np.linalg.norm(np.maximum(beyond, 0), axis=2).min()


def test_in_the_open_the_camera_stands_52_behind():
    x, y, z = Boom().follow(FIRST, IN_THE_OPEN, EAST, 0.5, 0)
    assert (21 - x, y - TARGET_HEIGHT, z) == pytest.approx((5.2 * math.cos(0.5), 5.2 * math.sin(0.5), 9))


@pytest.mark.parametrize(("turn", "pitch"), [(-9, 0.18), (9, 1.05)])
def test_pitch_stays_within_its_limits(turn, pitch):
    orbit = Orbit()
    orbit.turn((0, turn))
    assert orbit.pitch == pitch


@pytest.mark.parametrize("per_s", [30, 60, 144])
def test_it_pulls_in_at_once_and_eases_out_at_rate_5(per_s):
    boom = Boom()
    boom.follow(FIRST, BY_THE_WALL, EAST, LOW, 0)
    near = boom.distance
    assert near < 0.9
    for _ in range(per_s // 2):
        boom.follow(FIRST, IN_THE_OPEN, EAST, LOW, 1 / per_s)
    assert 5.2 - boom.distance == pytest.approx((5.2 - near) * math.exp(-2.5))


def test_the_mouse_hides_under_095_and_returns_beyond_13():
    boom, hidden = Boom(), []
    nearest = room_behind(FIRST, BY_THE_WALL, EAST, LOW)
    for distance in (0.96, 0.94, 1.29, 1.31, 1.0):
        boom.follow(FIRST, (BY_THE_WALL[0] + (distance - nearest) * math.cos(LOW) / CELL, 3), EAST, LOW, 100)
        assert boom.distance == pytest.approx(distance)
        hidden.append(boom.hides_mouse)
    assert hidden == [False, True, True, False, False]


def test_it_looks_over_a_wall_that_is_low_enough():
    assert room_behind(FIRST, (1.1, 3), EAST, 1.05) == 5.2
    assert room_behind(FIRST, (1.1, 3), EAST, LOW) < 1.8


@settings(max_examples=150)
@given(st.lists(st.tuples(places, st.floats(-7, 7), st.floats(0.18, 1.05), st.floats(0, 5)), max_size=4))
def test_the_camera_is_never_inside_or_behind_a_wall(frames):
    boom = Boom()
    for place, yaw, pitch, seconds in frames:
        eye = boom.follow(FIRST, place, yaw, pitch, seconds)
        assert room_around(np.linspace((place[0] * CELL, TARGET_HEIGHT, place[1] * CELL), eye, 60)) > 0
        assert room_around(eye) > Lens(1, 1).near


def shots(stage, round_, ticks):
    director, motion = Director(), Motion(round_)
    for _ in ticks:
        motion.tick(round_, None)
        for stage.blend in (0.5, 1.0):
            stage.time_s += TICK_S / 2
            moment = director.directed(round_, motion.at(stage.blend), stage)
            yield director.shot(round_, moment, stage, stage.canvas.screen)


@pytest.mark.parametrize("yaw", [-2.4, -1.0, 0.0, 0.66, 1.6, 3.0])
@pytest.mark.parametrize("pitch", [0.18, 0.56, 1.05])
def test_the_opening_flight_clears_the_walls_wherever_the_player_looks(stage, yaw, pitch):
    round_ = MazeRound(STANDARD, Setup(0, seats=(0,)))
    round_.orbit = Orbit(yaw, pitch)
    ticks = (round_.step(by_seat({})) for _ in range(240))
    assert room_around([shot.viewpoint.eye for shot in shots(stage, round_, ticks)]) > 0.1


@pytest.mark.parametrize("seed", [2, 9, 11])
def test_no_shot_of_a_whole_round_is_in_a_wall(stage, seed):
    round_ = MazeRound(STANDARD, Setup(0, seats=(0,)))
    assert room_around([shot.viewpoint.eye for shot in shots(stage, round_, bot_ticks(round_, seed))]) > 0.1


def test_the_player_can_still_look_around_after_the_round(stage):
    round_ = MazeRound(STANDARD, Setup(0, seats=(0,)))
    round_.phase, round_.mouse.place = Phase.PLAY, (6, 4.7)
    ticks = (round_.step(by_seat({0: Command(look=(0.01 * (tick >= 90), 0))})) for tick in range(140))
    yaws = [
        math.atan2(shot.viewpoint.ahead[2], shot.viewpoint.ahead[0]) for shot in shots(stage, round_, ticks)
    ]
    assert math.remainder(yaws[-1] - yaws[170], math.tau) == pytest.approx(0.5)
