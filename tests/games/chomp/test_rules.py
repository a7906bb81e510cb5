import math
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.games.chomp.rules.events import ItemEaten, PlayerEaten, TimeUp
from cabinet.games.chomp.rules.field import Field
from cabinet.games.chomp.rules.items import Items, Kind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.kit import Counted, Started
from cabinet.play.command import Command
from cabinet.play.rounds import Phase, Setup, Strength
from tests.games.chomp.playing import bot_ticks, in_play, put, run, stand

UP = Command((0, -1))


def hunting(**options):
    """Seat 0 has just eaten a power pellet in the middle of the field."""
    round_ = in_play(**options)
    stand(round_, 0, 8.5, 4.5)
    put(round_, Kind.POWER, 8, 4)
    run(round_)
    return round_


def speed(round_, changes_per_s):
    travelled = 0.0
    for tick in range(240):
        run(
            round_, command=Command((1, 0), int(tick * changes_per_s / 60 + 1) % 2 == 1 and changes_per_s > 0)
        )
        travelled += round_.players[0].moved[0]
    return travelled / 4


@pytest.mark.parametrize(
    ("screen", "size"),
    [((1920, 1080), (21, 11)), ((1080, 1920), (11, 21)), ((1024, 768), (21, 15)), ((9000, 100), (21, 5))],
)
def test_the_field_has_the_screens_shape(screen, size):
    assert Field.for_screen(screen, 21) == Field(*size)


def test_the_timetable():
    round_ = ChompRound(ChompSettings(), Setup(0, seats=(1,)))
    happened = []
    while round_.phase is not Phase.OVER:
        happened += [(round_.tick / 60, event) for event in run(round_) if not isinstance(event, ItemEaten)]
    assert happened == [
        *((1 + index, Counted(3 - index)) for index in range(3)),
        (4, Started()),
        *((32 + index, Counted(3 - index)) for index in range(3)),
        (35, TimeUp()),
    ]
    assert round_.tick / 60 == 36.25


def test_players_glide_to_their_corners_and_stand_until_they_turn():
    round_ = in_play(seats=(0, 1, 2, 3))
    run(round_, 30, Command(action=True))
    assert [(player.x, player.y) for player in round_.players.values()] == [
        (1, 1),
        (20, 1),
        (1, 10),
        (20, 10),
    ]


def test_chomping_in_the_count_in_banks_nothing_but_a_turn_is_kept():
    round_ = ChompRound(ChompSettings(), Setup(0))
    run(round_, 10, Command((0, 1), action=True))
    run(round_, 230)
    assert (round_.players[0].bank, round_.players[0].direction) == (0, (0, 1))


@pytest.mark.parametrize(("changes_per_s", "expected"), [(0, 2.5), (2, 4.5), (3.5, 6), (30, 6)])
def test_chomping_adds_speed_up_to_a_limit(changes_per_s, expected):
    round_ = in_play()
    assert speed(round_, changes_per_s) == pytest.approx(expected, abs=0.1)
    assert round_.players[0].bank < 3


def test_power_and_pace_multiply_the_speed():
    assert speed(hunting(seats=(0,)), 30) == pytest.approx(7.2)
    assert speed(in_play(pace=0.5), 2) == pytest.approx(2.25)


def test_leaving_by_one_edge_enters_by_the_other():
    round_ = in_play()
    run(round_, 1, UP)
    run(round_, 59)
    assert round_.players[0].y == pytest.approx(9.5)


@pytest.mark.parametrize(
    ("kind", "reach", "points"), [(Kind.PELLET, 1.25, 1), (Kind.FRUIT, 1.375, 3), (Kind.POWER, 1.375, 0)]
)
@pytest.mark.parametrize("column", [0, 7], ids=["across the edge", "in the open"])
def test_an_item_is_eaten_on_touching(kind, reach, points, column):
    round_ = in_play()
    item = put(round_, kind, column, 5)
    stand(round_, 0, (item.x - reach - 0.01) % 21, item.y)
    assert run(round_) == []
    stand(round_, 0, (item.x - reach + 0.01) % 21, item.y)
    assert run(round_) == [ItemEaten(0, item, points)]
    assert round_.scores == [points, 0, 0, 0]


def test_an_item_must_ripen_and_the_lower_seat_wins_a_tie():
    round_ = in_play(pellet_points=7)
    put(round_, Kind.PELLET, 5, 5, edible_at=round_.tick + 2)
    stand(round_, 0, 6.5, 5.5)
    stand(round_, 1, 5.5, 5.5)
    assert run(round_) == []
    run(round_)
    assert round_.scores == [7, 0, 0, 0]


def test_ties_rank_by_seat():
    round_ = in_play(seats=(3, 1, 2))
    round_.scores[:] = [0, 4, 9, 4]
    assert round_.ranking() == [2, 1, 3]


def test_power_removes_the_other_power_pellets_and_runs_out():
    round_ = in_play()
    put(round_, Kind.POWER, 1, 1)
    put(round_, Kind.POWER, 9, 5)
    run(round_, 1 + 306)
    assert round_.hunter is round_.players[0]
    assert not round_.items.by_slot
    run(round_)
    assert round_.hunter is None


def test_prey_glides_to_the_farthest_corner_is_safe_a_while_and_can_be_eaten_again():
    round_ = hunting()
    prey = stand(round_, 1, 10.31, 4.5)
    assert run(round_) == []
    prey.x, prey.bank = 10.29, 2.0
    assert run(round_) == [PlayerEaten(0, 1, 5)]
    assert prey.bank == 0

    put(round_, Kind.FRUIT, 15, 7)
    run(round_, 90, Command(action=True), seat=1)
    assert (prey.x, prey.y, prey.bank, round_.scores[1]) == (20, 10, 1, 0)

    stand(round_, 0, 0.5, 10)
    run(round_, 45)
    assert round_.scores[0] == 5
    run(round_)
    assert round_.scores[0] == 10


def test_the_first_fill_keeps_off_the_rim_unless_the_field_is_narrow():
    roomy, narrow = Items(Field(21, 11), Random(1)), Items(Field(21, 9), Random(1))
    roomy.fill(0)
    narrow.fill(0)
    assert {row for _, row in roomy.by_slot} == set(range(1, 10))
    assert {row for _, row in narrow.by_slot} == set(range(9))
    assert {column for column, _ in narrow.by_slot} <= set(range(1, 20))


def test_the_field_is_refilled_to_just_over_forty():
    items = Items(Field(21, 11), Random(2))
    for tick in range(100):
        items.refill(tick)
    assert 41 <= len(items.by_slot) <= 56


@pytest.mark.parametrize("seed", range(10))
def test_power_pellets_come_in_threes_and_clear_of_players(seed):
    field = Field(21, 11)
    items, players = Items(field, Random(seed)), field.copies(0.5, 5.5)
    for tick in range(3):
        items.place_power(tick, players)
    assert len(items.by_slot) == 3
    assert (
        min(math.dist((item.x, item.y), (x, 5.5)) for item in items.by_slot.values() for x in (0.5, 21.5))
        >= 5
    )


def test_points_change_only_the_scores():
    def eaten(**points):
        round_ = ChompRound(ChompSettings(round_seconds=10, **points), Setup(4))
        events = (event for events in bot_ticks(round_) for event in events if isinstance(event, ItemEaten))
        return Counter((event.seat, event.item.kind) for event in events)

    assert eaten(pellet_points=0, fruit_points=100, player_points=0) == eaten()


def allowed(name):
    limits = ChompSettings.model_json_schema()["properties"][name]
    low, high = limits["minimum"], limits["maximum"]
    between = st.integers(low, high) if limits["type"] == "integer" else st.floats(low, high)
    return st.sampled_from([low, high]) | between


@settings(max_examples=60)
@given(
    values=st.fixed_dictionaries(
        {name: allowed(name) for name in ChompSettings.model_fields} | {"round_seconds": st.just(5)}
    ),
    screen=st.tuples(st.integers(1, 4000), st.integers(1, 4000)),
    seats=st.sets(st.integers(0, 3), min_size=1),
    pace=st.floats(0.2, 2),
    strength=st.sampled_from(Strength),
)
def test_any_allowed_settings_give_a_whole_round_on_the_field(values, screen, seats, pace, strength):
    round_ = ChompRound(ChompSettings(**values), Setup(7, screen, tuple(seats), pace=pace))
    points = 0
    for events in bot_ticks(round_, strength):
        points += sum(event.points for event in events if isinstance(event, ItemEaten | PlayerEaten))
        for player in round_.players.values():
            assert 0 <= player.x <= round_.field.width
            assert 0 <= player.y <= round_.field.height
    assert (round_.tick, sum(round_.scores)) == (675, points)
