from collections import Counter
from statistics import fmean

import pytest

from cabinet.games.chomp.rules.bot import ChompBot, Plan
from cabinet.games.chomp.rules.events import ItemEaten, PlayerEaten
from cabinet.games.chomp.rules.items import Kind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.play.command import IDLE, Command
from cabinet.play.rounds import Phase, Setup, Strength
from tests.games.chomp.children import child_wins, like_a_bot, nearest_food
from tests.games.chomp.playing import in_play, put, run, stand


def test_two_hundred_rounds_match_paccams_corrected_statistics():
    rounds = 200
    totals, wins, eaten, plans = [], Counter(), Counter(), Counter()
    for seed in range(rounds):
        round_ = ChompRound(ChompSettings(), Setup(seed))
        bots = [ChompBot(round_, seat, Strength.HARD, seed) for seat in range(4)]
        while round_.phase is not Phase.ENDING:
            for event in round_.step([bot() for bot in bots]):
                eaten["players"] += isinstance(event, PlayerEaten)
                eaten["power"] += isinstance(event, ItemEaten) and event.item.kind is Kind.POWER
            if round_.tick % 20 == 0:
                plans.update(bot.plan for bot in bots if bot.plan)
        totals.append(sum(round_.scores))
        wins[round_.ranking()[0]] += 1
    assert fmean(totals) / 4 == pytest.approx(179.7, rel=0.05)
    assert max(wins.values()) <= 0.35 * rounds
    assert eaten["players"] / rounds == pytest.approx(9.8, abs=0.7)
    assert eaten["power"] / rounds == pytest.approx(4, abs=0.1)
    shares = {plan: 100 * count / plans.total() for plan, count in plans.items()}
    assert shares == pytest.approx({Plan.GRAZE: 59, Plan.FLEE: 24, Plan.HUNT: 13, Plan.WANDER: 4}, abs=2)


@pytest.mark.parametrize("mind", [like_a_bot, nearest_food])
def test_a_child_wins_a_fair_share_against_the_default_bots(mind):
    assert 0.25 <= fmean(child_wins(mind, Strength.NORMAL, seed) for seed in range(60)) <= 0.6


def test_a_child_mostly_beats_easy_bots_and_hardly_ever_hard_ones():
    assert sum(child_wins(like_a_bot, Strength.EASY, seed) for seed in range(12)) >= 8
    assert sum(child_wins(like_a_bot, Strength.HARD, seed) for seed in range(12)) <= 1


def test_a_bot_carries_on_with_nothing_to_eat_or_right_on_top_of_things():
    round_ = in_play()
    bot = ChompBot(round_, 0, Strength.HARD, 1)
    bot.plan = Plan.GRAZE
    assert bot().move == (1, 0)
    stand(round_, 0, 5.5, 5.5)
    stand(round_, 1, 5.5, 5.5)
    put(round_, Kind.PELLET, 5, 5)
    assert bot().move == (1, 0)
    round_.hunter, bot.plan = round_.players[0], Plan.HUNT
    assert bot().move == (1, 0)


def test_a_grazer_closes_the_smaller_gap_first_and_goes_round_the_edge():
    round_ = in_play()
    stand(round_, 0, 2, 3)
    put(round_, Kind.FRUIT, 17, 5)
    bot = ChompBot(round_, 0, Strength.HARD, 1)
    bot.plan = Plan.GRAZE
    moves = []
    while round_.items.by_slot:
        moves.append(bot())
        round_.step([moves[-1], IDLE, IDLE, IDLE])
    assert list(dict.fromkeys(command.move for command in moves)) == [(0, 1), (-1, 0)]


def test_a_bot_flees_at_once_from_a_hunter_who_is_near():
    round_ = in_play()
    bot = ChompBot(round_, 0, Strength.HARD, 1)
    bot()
    round_.hunter = stand(round_, 1, 20, 1.5)
    bot()
    assert bot.plan is Plan.FLEE


def test_a_stand_in_takes_over_without_a_jolt():
    round_ = in_play()
    held = Command((0, 1), action=True)
    run(round_, 5, held)
    assert ChompBot(round_, 0, Strength.NORMAL, 1)() == held
