from collections import Counter

import pytest

from cabinet.games.maze.game import GAME
from cabinet.games.maze.rules.board import cell_of
from cabinet.games.maze.rules.round import STANDARD, MazeRound, Result
from cabinet.play.command import IDLE
from cabinet.play.rounds import Setup, Strength
from tests.games.maze.playing import bot_ticks, in_play, run

_WALLED_COLUMNS = (4, 8, 11)


def play(seed, strength=Strength.HARD, seats=(0,)):
    """The outcome, and the gaps in the walls by which the mouse went."""
    round_, gaps = MazeRound(STANDARD, Setup(seed, seats=seats)), {}
    for _ in bot_ticks(round_, seed, strength):
        x, y = cell_of(round_.mouse.place)
        if x in _WALLED_COLUMNS:
            gaps[x] = (y > 3) + (y > 5)
        if round_.result:
            break
    return round_.result, tuple(gaps.values())


def test_the_bot_wins_50_to_90_percent_of_200_rounds_by_varied_routes():
    rounds = [play(seed) for seed in range(200)]
    routes = Counter(route for outcome, route in rounds if outcome is Result.WON)
    assert 100 <= routes.total() <= 180
    assert len(routes) >= 4
    assert max(routes.values()) < routes.total() * 0.6
    assert {outcome for outcome, _ in rounds} == {Result.WON, Result.CAUGHT}


@pytest.mark.parametrize("strength", Strength)
def test_a_bot_that_takes_over_mid_round_can_finish_it(strength):
    round_ = in_play(mouse=(9, 8))
    run(round_, 0.2)
    list(bot_ticks(round_, 1, strength))
    assert round_.result in (Result.WON, Result.CAUGHT)
    assert round_.mouse.travelled > 2


def test_a_bot_drives_the_cat_of_a_player_who_has_left():
    round_ = in_play(seats=(0, 2))
    bot = GAME.bot(round_, 2, Strength.NORMAL, 0)
    while not round_.result:
        round_.step([IDLE, IDLE, bot(), IDLE])
    assert round_.ranking() == [2, 0]


def test_a_bot_takes_no_cat_that_nobody_had():
    assert GAME.bot(in_play(), 2, Strength.NORMAL, 0)() == IDLE
