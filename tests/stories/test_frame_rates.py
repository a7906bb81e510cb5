"""Play runs at one speed, whatever the rate of the real frame loop."""

import pytest

from cabinet.kit import Phase


@pytest.fixture
def running(start):
    """Maze, with the stick pushed up as play begins."""
    cabinet = start(play__games=["maze"], play__tutorial="off")
    cabinet.start_round()
    cabinet.down("panel1_up")
    while cabinet.match.round.phase is not Phase.PLAY:
        cabinet.frame(1 / 60)
    return cabinet


def test_the_mouse_covers_the_same_ground_at_any_frame_rate(running):
    mouse = running.match.round.mouse
    for per_s in (30, 60, 144):
        mouse.place, before = (2, 3), mouse.travelled
        for _ in range(per_s // 6):
            running.frame(1 / per_s)
        assert mouse.travelled - before == pytest.approx(3.2 / 6, abs=3.2 / 60 + 1e-6), per_s


def test_a_stalled_frame_advances_maze_by_100_ms_at_most(running):
    before = running.match.round.played_s
    running.frame(7.0)
    assert running.match.round.played_s - before == pytest.approx(0.1, abs=1 / 60 + 1e-6)
