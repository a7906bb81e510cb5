import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.games.maze.game import GAME
from cabinet.games.maze.rules.cats import Pursuit
from cabinet.games.maze.rules.levels import FIRST
from cabinet.games.maze.rules.movement import Body, turn_between
from cabinet.games.maze.rules.round import GENTLE, STANDARD, Event, MazeRound, Result, Tuning
from cabinet.games.maze.settings import MazeSettings
from cabinet.kit import TICK_S, Counted, Started
from cabinet.play.command import IDLE, Command
from cabinet.play.rounds import Phase, Setup
from tests.games.maze.playing import FORWARD, SLEEPING_CATS, by_seat, in_play, places, run, to_nearest_wall

NOBODY = by_seat({})


def test_everything_starts_where_the_board_says():
    round_ = MazeRound(STANDARD, Setup(0, seats=(0,)))
    assert (FIRST.columns, FIRST.rows, FIRST.cheese, round_.mouse.place) == (15, 11, (13, 9), (1, 1))
    assert {cat.place for cat in round_.cats} == {(13, 1), (6, 5), (2, 9), (13, 7)}
    assert not any(FIRST.fits(*outside) for outside in ((-1, 1), (1, -9), (15, 5), (5, 400)))


def test_the_count_in_holds_the_mouse_and_the_clock_but_not_the_camera():
    round_ = MazeRound(STANDARD, Setup(0, seats=(0,)))
    yaw = round_.orbit.yaw
    events = run(round_, 4, Command((0, -1), look=(0.001, 0)))
    assert events == [Counted(3), Counted(2), Counted(1), Started()]
    assert (round_.phase, round_.mouse.place, round_.clock) == (Phase.PLAY, (1, 1), 45)
    assert round_.orbit.yaw == pytest.approx(yaw + 0.24)


def test_cats_are_still_until_the_tick_that_ends_their_head_start():
    round_ = in_play()
    assert run(round_, 1.5 - TICK_S) == []
    assert [cat.travelled for cat in round_.cats] == [0] * 4
    assert run(round_, TICK_S) == [Event.CATS_WOKE]
    assert all(cat.travelled > 0 for cat in round_.cats)


@pytest.mark.parametrize(("gap", "outcome"), [(0.419, Result.CAUGHT), (0.42, Result.CAUGHT), (0.4201, None)])
def test_a_cat_catches_within_042_inclusive(gap, outcome):
    round_ = in_play(mouse=(6 + gap, 5))
    round_.step(NOBODY)
    assert round_.result is outcome


@pytest.mark.parametrize(("gap", "outcome"), [(0.5999, Result.WON), (0.6, None), (0.601, None)])
def test_the_cheese_is_won_nearer_than_06(gap, outcome):
    round_ = in_play(mouse=(13 - gap, 9))
    round_.step(NOBODY)
    assert round_.result is outcome


def test_reaching_the_cheese_counts_before_the_cats_move():
    round_ = in_play(Tuning(head_start_s=0), mouse=(12.39, 9))
    round_.cats[0].place = (12.39 + 3.2 / 120, 9 - 0.425)
    round_.step(by_seat({0: FORWARD}))
    assert round_.result is Result.WON


def test_the_round_is_lost_at_45_s_after_five_ticks_of_the_clock():
    round_ = in_play(SLEEPING_CATS)
    run(round_, 39.9)
    ticked_at = [round_.left_s for _ in range(305) if run(round_, TICK_S) == [Event.TICKED]]
    assert ticked_at == pytest.approx([5, 4, 3, 2, 1])
    assert round_.result is None
    assert run(round_, TICK_S) == [Event.LOST]
    assert (round_.result, round_.scores) == (Result.OUT_OF_TIME, [0] * 4)


def test_a_running_mouse_cannot_slip_past_a_cat():
    round_ = in_play(mouse=(5.84, 5.4))
    run(round_, 0.1, FORWARD)
    assert round_.result is Result.CAUGHT


@pytest.mark.parametrize(("move", "share"), [((1, -1), 1), ((0.3, -0.4), 0.5), ((math.nan, 1), 0)])
def test_diagonals_are_normalised_and_an_analog_stick_keeps_its_strength(move, share):
    round_ = in_play(mouse=(1, 3))
    run(round_, 0.25, Command(move))
    assert round_.mouse.travelled == pytest.approx(0.8 * share)


@pytest.mark.parametrize(("move", "end"), [((0, -1), (2, 3.8)), ((1, 0), (1.2, 3))])
def test_moves_are_relative_to_the_camera(move, end):
    round_ = in_play(mouse=(2, 3))
    round_.orbit.yaw = math.pi / 2
    run(round_, 0.25, Command(move))
    assert round_.mouse.place == pytest.approx(end)


def test_a_body_slides_along_a_wall_and_stops_in_a_corner():
    body = Body(FIRST, (1, 3))
    body.slide(-1, -1)
    assert body.place == pytest.approx((0.75, 2), abs=0.03)
    body.slide(-9, -9)
    assert body.place == pytest.approx((0.75, 0.75), abs=0.03)


def test_no_path_cuts_the_corner_of_a_wall():
    assert {cell for cell, _ in FIRST.neighbours[4, 3]} == {(3, 3), (5, 3)}
    assert (4, 3) not in dict(FIRST.neighbours[3, 2])
    assert len(FIRST.neighbours[2, 5]) == 8


@pytest.mark.parametrize(("move", "facing"), [(0.0009, 0), (0.0011, math.pi / 2)])
def test_facing_changes_only_on_a_move_longer_than_0001(move, facing):
    body = Body(FIRST, (2, 2))
    body.slide(0, move)
    assert body.facing == facing


_numbers = st.floats(-1.5, 1.5) | st.floats()
_commands = st.builds(Command, st.tuples(_numbers, _numbers), st.booleans(), st.tuples(_numbers, _numbers))
_frames = st.tuples(_commands, _commands, st.integers(1, 40))


@given(places, st.lists(_frames, max_size=12), st.sampled_from([0.5, 1, 10]))
def test_no_input_puts_a_body_inside_a_wall(start, frames, pace):
    round_ = in_play(Tuning(head_start_s=0), seats=(0, 1), mouse=start, pace=pace)
    for mouse, cat, repeats in frames:
        for _ in range(repeats):
            round_.step([mouse, cat, IDLE, IDLE])
        assert min(to_nearest_wall(*body.place) for body in (round_.mouse, *round_.cats)) > 0.22 - 1e-9


@given(places, places)
def test_a_line_is_clear_when_a_body_fits_all_along_it(start, end):
    along = np.linspace(start, end, 1500)[:, None]
    room = np.linalg.norm(np.maximum(np.abs(along - np.array(FIRST.walls)) - 0.5, 0), axis=2).min()
    assert abs(room - 0.22) < 1e-3 or FIRST.clear_line(start, end) == (room > 0.22)


def test_a_cat_with_a_clear_line_runs_straight_at_the_mouse():
    round_ = in_play(Tuning(head_start_s=0), mouse=(1.1, 4.3))
    run(round_, 0.5)
    assert round_.cats[3].facing == pytest.approx(math.atan2(4.3 - 9, 1.1 - 2))


@given(places)
def test_distant_cats_never_reverse_on_their_way_to_a_mouse_that_waits(place):
    round_ = in_play(Tuning(head_start_s=0), mouse=place)
    for cat in round_.cats:
        assert not _reversals(round_, cat)


def _reversals(round_, cat):
    """Lets one cat hunt alone until it is near."""
    pursuit, headings = Pursuit(FIRST), []
    while math.dist(cat.place, round_.mouse.place) > 1:
        x, y = pursuit.direction(cat.place, round_.mouse.place, 1 / 120)
        cat.slide(x * 1.65 / 120, y * 1.65 / 120)
        headings.append(cat.facing)
        assert len(headings) < 20 * 120, "it never arrived"
    return [pair for pair in pairwise(headings) if abs(turn_between(*pair)) > math.radians(100)]


@pytest.mark.parametrize("x", [4.6, 4.8, 5.0, 5.2, 5.4])
def test_a_cat_that_loses_sight_does_not_go_back_to_its_cells_centre(x):
    pursuit = Pursuit(FIRST)
    assert pursuit.direction((x, 3.1), (2, 3), 1 / 120)[0] < -0.9
    assert pursuit.direction((x, 3.1), (3, 1), 1 / 120)[0] < -0.9


def test_footsteps_sound_every_055():
    round_ = in_play(SLEEPING_CATS, mouse=(1, 3))
    heard_at = [round_.mouse.travelled for _ in range(44) if run(round_, TICK_S, FORWARD)]
    assert heard_at == pytest.approx([0.55, 1.1, 1.65, 2.2], abs=3.2 * TICK_S)


def test_the_warning_sounds_at_22_and_again_only_after_30():
    round_ = in_play(SLEEPING_CATS, mouse=(6, 1))
    warned = []
    for gap in (2.21, 2.2, 1.0, 3.0, 2.0, 3.01, 2.3, 2.1):
        round_.mouse.place = (6, 5 - gap)
        warned += [gap] * round_.step(NOBODY).count(Event.WARNED)
    assert warned == [2.2, 2.1]


def test_a_round_ends_exactly_once_and_then_nothing_moves():
    round_ = in_play(mouse=(12, 9))
    events = run(round_, 1, FORWARD)
    ended = (round_.mouse.place, round_.scores)
    events += run(round_, 60, FORWARD)
    assert [event for event in events if event is not Event.STEPPED] == [Event.WARNED, Event.WON]
    assert (round_.phase, round_.mouse.place, round_.scores) == (Phase.OVER, *ended)
    assert round_.scores == [133, 0, 0, 0]


def test_the_gentle_round_leaves_an_idle_mouse_alone_for_longer():
    rounds = [in_play(STANDARD), in_play(GENTLE)]
    for round_ in rounds:
        run(round_, 15)
    assert rounds[1].played_s > 1.5 * rounds[0].played_s


def test_the_lead_is_the_mouse_and_the_others_drive_cats_by_the_radar():
    round_ = in_play(Tuning(head_start_s=0), seats=(0, 2), lead=2)
    cat = round_.cats[round_.cat_of[0]]
    x, y = cat.place
    run(round_, 0.5, others={0: FORWARD})
    assert (round_.mouse_seat, round_.mouse.travelled) == (2, 0)
    assert cat.place == pytest.approx((x, y - 1.65 / 2))


@pytest.mark.parametrize("command", [FORWARD, Command(action=True)])
def test_a_latecomer_takes_a_cat_with_their_first_command(command):
    round_ = in_play()
    run(round_, 0.1)
    assert round_.drivers == {}
    run(round_, 0.1, others={3: command})
    assert round_.drivers == {round_.cat_of[3]: 3}


def test_the_cat_that_catches_the_mouse_ranks_first():
    round_ = in_play(seats=(0, 1, 2))
    round_.mouse.place = round_.cats[round_.cat_of[2]].place
    round_.step(NOBODY)
    assert round_.ranking() == [2, 1, 0]


@pytest.mark.parametrize(
    ("chosen", "tuning"),
    [
        ({}, STANDARD),
        ({"difficulty": "gentle"}, GENTLE),
        ({"mouse_speed": 2, "cat_speed": 3.3, "head_start_s": 0, "time_limit_s": 90}, Tuning(2, 3.3, 0, 90)),
        ({"difficulty": "gentle", "cat_speed": 3.3, "time_limit_s": 90}, Tuning(3.2, 2, 3, 120)),
    ],
)
def test_the_operators_numbers_reach_the_round(chosen, tuning):
    round_ = GAME.new_round(MazeSettings(**chosen), Setup(0, (16, 9), (0,), 0, 1.0))

    assert round_.tuning == tuning
    assert (round_.mouse_speed, round_.cat_speed) == (tuning.mouse_speed, tuning.cat_speed)
