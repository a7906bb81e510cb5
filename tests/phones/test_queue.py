"""The place that a phone is shown is the order of seating."""

from contextlib import contextmanager
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.lab.gallery.rehearsal import CHOMP, START
from cabinet.phones.limits import ABSENT_AFTER_S, FORGET_AFTER_S
from cabinet.phones.messages import PadPlayer, PadScreen
from cabinet.play.command import SEATS
from cabinet.play.controls import AT_REST, Controller, InputKind
from cabinet.runtime.reports import pad_queue
from cabinet.visit.seating import Seating
from tests.phones.wired import wire
from tests.visit.visitors import ANNA


class FullHouse:
    """Sticks have all the seats."""

    def __init__(self):
        self.seating = Seating(Random(0))
        self.others = {Controller(InputKind.BUTTONS, number): AT_REST for number in range(SEATS)}
        self.seating.tick(dict.fromkeys(self.others, START))

    def __call__(self, phones):
        self.seating.tick(self.others | phones.tick())
        self.others = dict.fromkeys(self.others, AT_REST)
        players = tuple(PadPlayer(seat.controller, number, "") for number, seat in self.seating.seats.items())
        phones.show(PadScreen(players=players, queue=pad_queue(self.seating)))


@contextmanager
def full_house():
    choices = FullHouse()
    with wire(choices) as wired:
        yield choices, wired


@pytest.fixture
def queued():
    with full_house() as (choices, wired):
        phones = [wired.arrive() for _ in range(3)]
        wired.tick()
        yield choices, wired, phones


@pytest.mark.parametrize("sleep", ["lock", "hang_up"])
@pytest.mark.parametrize("seconds", [7, 130])
def test_the_first_phone_sleeps_is_passed_over_and_wakes_to_its_place(queued, sleep, seconds):
    choices, wired, (first, second, third) = queued
    getattr(first, sleep)()
    wired.wait(seconds)
    assert (second.place, third.place, choices.seating.waiting) == (1, 2, 2)
    assert first.view["asleep"] or sleep == "hang_up"
    choices.seating.release(0)
    wired.tick()
    assert second.view["seat"] == 0

    first.wake()

    assert (first.place, first.view["asleep"], third.place) == (1, False, 2)
    assert {view["place"] for view in first.views} == {1}
    choices.seating.release(1)
    wired.tick()
    assert (first.view["seat"], third.place) == (1, 1)


def test_a_phone_that_stays_away_loses_its_place(queued):
    choices, wired, (first, *_) = queued
    first.hang_up()
    wired.ticks += round((FORGET_AFTER_S - 3) * 60)
    for phone in wired.everyone[1:]:
        phone.wake()
    wired.wait(8)
    assert len(choices.seating.queue.order) == 2
    first.wake()
    assert first.place == 3


def test_a_face_that_waits_is_counted_and_not_overtaken_while_it_is_lost(queued):
    choices, wired, phones = queued
    choices.others[ANNA] = CHOMP
    wired.tick()
    last = wired.arrive()
    for number in range(3):
        choices.seating.release(number)
    wired.tick()
    assert last.place == 2

    del choices.others[ANNA]
    choices.seating.release(3)
    wired.wait(1)
    choices.others[ANNA] = AT_REST
    wired.tick()

    assert [phone.view["seat"] for phone in phones] == [0, 1, 2]
    assert (choices.seating.seats[3].controller, last.place) == (ANNA, 1)


def test_nobody_is_unseated_for_a_queue_that_is_asleep(queued):
    choices, wired, phones = queued
    for phone in phones:
        phone.lock()
    wired.wait(4)
    for seat in choices.seating.seats.values():
        seat.rounds = 2
    choices.seating.pass_seats_on()
    assert len(choices.seating.seats) == SEATS


def test_a_crash_of_the_server_costs_nobody_their_place(queued):
    choices, wired, phones = queued
    wired.crash_the_server(6)
    choices.others[ANNA] = CHOMP
    wired.tick()
    assert [phone.place for phone in phones] == [1, 2, 3]
    choices.seating.release(0)
    wired.tick()
    assert phones[0].view["seat"] == 0


ACTS = ["arrive", "arrive", "lock", "lock", "hang_up", "wake", "wake", "ask", "chomp", "free", "free"]
steps = st.tuples(
    st.sampled_from(ACTS), st.integers(0, 7), st.sampled_from([0.02, 0.1, 1, ABSENT_AFTER_S + 1])
)


def told(wired):
    """Each awake phone by the place that it is shown. One that was locked just now still counts."""
    phones = [it for it in wired.everyone if it.connected and it.view.get("asleep") is False]
    places = {phone.view["place"]: phone for phone in phones}
    assert len(places) == len(phones)
    return places


@settings(max_examples=30)
@given(st.lists(steps, min_size=15, max_size=30))
def test_whoever_is_told_next_is_seated_next(steps):
    with full_house() as (choices, wired):
        seating = choices.seating
        for _ in range(3):
            wired.arrive()
        for index, (act, who, seconds) in enumerate(steps):
            phone = wired.everyone[who % len(wired.everyone)]
            if act == "arrive":
                wired.arrive()
            elif act == "chomp":
                choices.others[Controller(InputKind.FACE, index)] = CHOMP
            elif act == "free":
                seating.release(who % SEATS)
            else:
                getattr(phone, act)()
            for _ in range(round(seconds * 60)):
                wired.pass_time()
                before = told(wired)
                choices(wired.phones)
                for place, number in enumerate(seating.arrived, 1):
                    if seating.seats[number].by_face:
                        assert place not in before
                    else:
                        assert before[place].view["seat"] == number
                assert not told(wired) or len(seating.present()) == SEATS
        assert all(view.get("place", 1) >= 1 for phone in wired.everyone for view in phone.views)
