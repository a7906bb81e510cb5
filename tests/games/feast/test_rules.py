from random import Random

import pytest

from cabinet.games.feast.game import GAME
from cabinet.games.feast.rules.diner import STREAK, Diner
from cabinet.games.feast.rules.menu import Kind, Serving, plan_menu
from cabinet.games.feast.rules.settings import FeastSettings
from cabinet.games.feast.rules.throws import Bounced, Burnt, Dropped, Eaten, Filled, Thrown, TimeUp
from cabinet.kit import IDLE, SEATS, Command, Controls, Direction, InputKind, Phase, Setup, Strength
from tests.games.feast.visitors import adult, child, chomping_on_the_spot, open_mouth, share_won


def person(place=0.0, is_open=False):
    return Command((place, 0.0), is_open, person=True)


def run(round_, ticks, *commands):
    """Each command may be a function that gives one."""
    events = []
    for _ in range(ticks):
        now = [each() if callable(each) else each for each in commands]
        events += round_.step(now + [IDLE] * (SEATS - len(now)))
    return events


def started(players=1, seed=1, **settings):
    round_ = GAME.new_round(FeastSettings(**settings), Setup(seed, seats=tuple(range(players))))
    run(round_, 240, *[person()] * players)
    return round_


def serving(*kinds, players=1, waits=0, place=0.0):
    """A round that throws only these, one a second."""
    round_ = started(players)
    round_._menu.clear()
    round_._menu.extend(Serving(kind, 60 * n, 60 * n + 40, waits, place) for n, kind in enumerate(kinds))
    return round_


def chomping(round_, place=0.0):
    return lambda: person(place, round_.tick % 20 < 10)


def expert(round_, seat):
    bot = GAME.bot(round_, seat, Strength.HARD, 1)
    return lambda: bot()._replace(person=True)


def kinds_of(events):
    return [type(event) for event in events if not isinstance(event, Thrown)]


@pytest.mark.parametrize(
    ("command", "outcome"), [(person(0.8, True), Eaten), (person(0.8), Bounced), (person(0, True), Dropped)]
)
def test_food_needs_an_open_mouth_under_it(command, outcome):
    assert kinds_of(run(serving(Kind.SNACK, place=0.8), 60, command)) == [outcome]


def test_a_mouth_must_shut_to_swallow():
    round_ = serving(*[Kind.SNACK] * 3)
    assert kinds_of(run(round_, 120, person(0, True))) == [Eaten, Bounced]
    run(round_, 5, person())
    assert kinds_of(run(round_, 55, person(0, True))) == [Eaten]


def test_a_tap_that_is_a_little_early_still_catches():
    round_ = serving(Kind.SNACK)
    run(round_, 60, lambda: person(0, round_.played == 24))
    assert round_.eaten == 1


def test_a_streak_doubles_points_until_a_miss():
    round_ = serving(*[Kind.SNACK] * (STREAK + 3))
    run(round_, 60 * (STREAK + 1), chomping(round_))
    assert round_.eaten == STREAK + 2
    run(round_, 60, person())
    run(round_, 60, chomping(round_))
    assert round_.eaten == STREAK + 3


def test_a_chilli_spares_a_shut_mouth_and_burns_an_open_one():
    round_ = serving(Kind.SNACK, Kind.CHILLI, Kind.CHILLI, Kind.SNACK)
    run(round_, 60, chomping(round_))
    assert (kinds_of(run(round_, 60, person())), round_.diners[0].streak) == ([Bounced], 1)
    assert (kinds_of(run(round_, 60, person(0, True))), round_.diners[0].streak) == ([Burnt], 0)
    assert kinds_of(run(round_, 60, chomping(round_))) == [Bounced]


def test_spaghetti_takes_a_chomp_for_each_bite():
    quick, gaping = (serving(Kind.SPAGHETTI, waits=180) for _ in range(2))
    run(quick, 240, chomping(quick))
    run(gaping, 240, person(0, True))
    assert (quick.eaten, gaping.eaten) == (6, 1)


def test_a_melon_takes_two_mouths_or_two_bites_of_someone_alone():
    pair = serving(Kind.MELON, players=2, waits=180)
    run(pair, 120, chomping(pair, 0.5), person(-0.5))
    assert pair.eaten == 0
    run(pair, 30, person(), chomping(pair, -0.5))
    assert pair.scores[:2] == [5, 5]
    alone = serving(Kind.MELON, waits=180)
    run(alone, 120, chomping(alone))
    assert alone.eaten == 5


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_everybody_is_served_the_same(players):
    round_ = started(players)
    thrown = [it.throw for it in run(round_, 2700, *[person()] * players) if isinstance(it, Thrown)]
    menus = [[throw.kind for throw in thrown if seat in throw.places] for seat in range(players)]
    assert menus == menus[:1] * players
    assert set(menus[0]) == set(Kind)
    assert (round_.phase, round_.won) == (Phase.ENDING, False)


@pytest.mark.parametrize(
    ("kind", "choices"),
    [
        (InputKind.FACE, [Controls(lean=(x, 0.0)) for x in (-0.4, 0.0, 0.4)]),
        (InputKind.BUTTONS, [Controls(), *(Controls(way, way.value) for way in Direction)]),
    ],
)
def test_a_small_lean_or_a_clicking_stick_reaches_every_throw(kind, choices):
    pilot = GAME.pilot(started(), 0, kind)
    diners = [Diner(0, pilot(controls).move[0]) for controls in choices]
    places = [it.place for seed in range(50) for it in plan_menu(Random(seed), 1.0)]
    assert all(any(diner.under(place) for diner in diners) for place in places)


def test_the_goal_follows_who_is_there_and_a_stand_in_earns_nothing():
    round_, for_two = started(), started(2).goal
    for_one = round_.goal
    run(round_, 900, person())
    run(round_, 1, person(), person())
    assert for_one < (joined := round_.goal) < for_two
    assert sorted(round_.ranking()) == [0, 1]
    events = run(round_, 300, person(), GAME.bot(round_, 1, Strength.HARD, 1))
    assert for_one <= round_.goal < joined
    assert (Eaten in kinds_of(events), round_.eaten) == (True, 0)
    run(round_, 300, person(), expert(round_, 1))
    assert round_.eaten > 0


def test_latecomers_sit_where_they_stand_and_so_does_one_who_takes_over_a_seat():
    round_ = started(2)
    run(round_, 1, person(), person(), person()._replace(spot=0), person())
    assert list(round_.diners) == [2, 0, 1, 3]
    run(round_, 1, person(), person(), person()._replace(spot=2), person())
    assert list(round_.diners) == [0, 1, 2, 3]


def test_walking_away_wins_nothing():
    round_ = started()
    goal = round_.goal
    run(round_, 2700, GAME.bot(round_, 0, Strength.HARD, 1))
    assert (round_.goal, round_.won) == (goal, False)


def test_play_goes_on_once_the_meter_is_full_and_a_latecomer_cannot_undo_it():
    round_ = started(goal_percent=25)
    player = expert(round_, 0)
    assert kinds_of(run(round_, 1800, player)).count(Filled) == 1
    so_far = round_.eaten
    assert run(round_, 900, player, person(), person())[-1] == TimeUp(won=True)
    assert round_.eaten > so_far
    assert GAME.summary(round_) == {"won": True, "goal": 17, "scores": [round_.eaten, 0, 0]}


@pytest.mark.parametrize(
    ("table", "rounds", "least", "most"),
    [
        ([adult], 20, 0.5, 0.95),
        ([adult, child], 10, 0.6, 1),
        ([open_mouth], 3, 0, 0),
        ([chomping_on_the_spot], 3, 0, 0),
    ],
)
def test_who_wins(table, rounds, least, most):
    assert least <= share_won(table, range(100, 100 + rounds)) <= most
