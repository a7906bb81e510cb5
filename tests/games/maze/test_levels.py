import json
import math
from itertools import product

import pytest
from typer.testing import CliRunner

from cabinet.cli.simulate import app
from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.levels import FIRST, board_for
from cabinet.games.maze.rules.round import STANDARD, MazeRound
from cabinet.play.rounds import Setup
from cabinet.replays.playback import Playback
from cabinet.replays.recording import load
from tests.games.recorded import record


def steps_from(start, cells):
    steps = {start: 0}
    queue = [start]
    for x, y in queue:
        for cell in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & cells - steps.keys():
            steps[cell] = steps[x, y] + 1
            queue.append(cell)
    return steps


def islands(board: Board):
    """Walls that touch no outer wall, so that a mouse can run round them."""
    walls = set(board.walls)
    return walls - steps_from((0, 0), walls).keys()


def test_a_thousand_boards_are_connected_and_fair_at_the_start():
    layouts = set()
    for level, seed in product((2, 3, 4, 5, 12), range(20270101, 20270301)):
        board = board_for(level, seed)
        layouts.add(board.layout)
        assert board.columns * board.rows > FIRST.columns * FIRST.rows
        assert steps_from(board.mouse_start, set(board.open)).keys() == board.open
        assert islands(board), board.layout
        assert len(board.cat_starts) == len(FIRST.cat_starts)
        # Even as the crow flies, a cat needs two seconds to reach the start.
        speed = MazeRound(STANDARD, Setup(0, level=level, level_seed=seed)).cat_speed
        assert min(math.dist(cat, board.mouse_start) for cat in board.cat_starts) > 2 * speed
        assert min(math.dist(cat, board.cheese) for cat in board.cat_starts) > 3
    assert len(layouts) == 1000


def test_a_board_comes_from_its_level_and_day_alone():
    one, other = (MazeRound(STANDARD, Setup(seed, level=3, level_seed=20270101)) for seed in (1, 2))
    board_for.cache_clear()
    assert one.board.layout == other.board.layout == board_for(3, 20270101).layout
    assert board_for(1, 20270101) is FIRST


@pytest.mark.parametrize("level", [2, 5])
def test_the_bot_both_wins_and_loses_on_a_later_level(level):
    said = CliRunner().invoke(app, ["maze", "--level", str(level), "--rounds", "10", "--seed", "1", "--json"])
    assert {json.loads(line)["won"] for line in said.stdout.splitlines()} == {True, False}


def test_a_level_that_a_game_lacks_is_refused():
    assert "chomp has no level 2" in str(CliRunner().invoke(app, ["chomp", "--level", "2"]).exception)


def test_a_replay_stores_its_board(tmp_path):
    recording, round_, _ = record("maze", Setup(5, level=4, level_seed=20270101), {}, most_ticks=500)
    playback = Playback(load(recording.save(tmp_path, round_.scores)))
    list(playback.steps())
    assert playback.round.board.layout == round_.board.layout != FIRST.layout
    assert playback.round.mouse.place == round_.mouse.place != round_.board.mouse_start
