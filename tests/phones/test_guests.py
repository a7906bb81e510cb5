import pytest

from cabinet.phones.guests import Guests, Standing
from cabinet.phones.limits import ABSENT_AFTER_S, FORGET_AFTER_S, OLD_ROOM_S
from cabinet.phones.messages import Lineup, PadPlayer, PadScreen
from cabinet.phones.protocol import Close, RefusedError
from cabinet.phones.settings import PhoneSettings
from cabinet.play.controls import Controller, InputKind

LIMITS = PhoneSettings(most_phones=4, most_per_address=2)


@pytest.fixture
def guests():
    return Guests("first")


def admit(guests, room="first", token=None, address="a", now=0.0):
    return guests.admit(room, token, address, LIMITS, now)


def refusal(guests, **how):
    with pytest.raises(RefusedError) as refused:
        admit(guests, **how)
    return refused.value.code


def seat(guests, *seated, now=0.0):
    players = (PadPlayer(Controller(InputKind.PHONE, g.number), n, "Name") for n, g in enumerate(seated))
    guests.seat(PadScreen(players=tuple(players)), now)


def test_a_wrong_room_is_refused_even_with_a_good_token(guests):
    guest = admit(guests)
    assert refusal(guests, room="other") is Close.ENDED
    assert refusal(guests, room="other", token=guest.token) is Close.ENDED


def test_an_unknown_token_is_not_adopted(guests):
    assert admit(guests, token="mine").token != "mine"


def test_a_face_with_a_phones_number_does_not_seat_it(guests):
    guest = admit(guests)
    guests.seat(PadScreen(players=(PadPlayer(Controller(InputKind.FACE, guest.number), 0, "Name"),)), 0)
    assert guests.lineup(0) == Lineup(queued=(guest.number,))


def test_a_silent_phone_is_asleep_until_it_is_back(guests):
    sleeper, other = admit(guests), admit(guests)
    later = ABSENT_AFTER_S + 60
    guests.hear(other, later)
    assert guests.lineup(later) == Lineup(queued=(other.number,), asleep=(sleeper.number,))

    assert admit(guests, token=sleeper.token, now=later) is sleeper
    assert guests.lineup(later).queued == (sleeper.number, other.number)


def test_after_its_turn_a_phone_rests_until_it_asks_and_then_queues_last(guests):
    played, waiting = admit(guests), admit(guests)
    seat(guests, played)
    seat(guests)
    guests.hear(played, 0)
    admit(guests, token=played.token)
    assert guests.lineup(0) == Lineup(queued=(waiting.number,))

    guests.hear(played, 0, asking=True)
    assert guests.lineup(0).queued == (waiting.number, played.number)


def test_a_phone_that_lost_its_seat_while_away_queues_on_return(guests):
    guest = admit(guests)
    seat(guests, guest)
    seat(guests, now=30)
    guests.hear(guest, 40)
    assert guests.lineup(40).queued == (guest.number,)


def test_a_code_that_was_just_scanned_works_for_a_while(guests):
    guests.use_room("second", 10)
    guests.use_room("third", 11)
    assert admit(guests, now=10 + OLD_ROOM_S - 1).standing is Standing.QUEUED
    assert refusal(guests, now=10 + OLD_ROOM_S) is Close.ENDED


def test_a_new_room_drops_nobody_who_plays_or_waits(guests):
    playing, waiting = admit(guests), admit(guests)
    seat(guests, playing)
    guests.use_room("second", 0)
    late = OLD_ROOM_S + 1
    assert guests.knows("first", late)
    for guest in (playing, waiting):
        assert admit(guests, token=guest.token, now=late) is guest
    assert guests.lineup(late) == Lineup((playing.number,), (waiting.number,))


@pytest.mark.parametrize("renewed_first", [True, False])
def test_someone_whose_visit_is_over_needs_the_new_code(guests, renewed_first):
    guest = admit(guests)
    seat(guests, guest)
    if renewed_first:
        guests.use_room("second", 0)
    seat(guests)
    guests.use_room("second", 0)

    guests.hear(guest, 0, asking=True)
    assert guests.lineup(0) == Lineup()
    assert refusal(guests, token=guest.token) is Close.ENDED
    assert not guests.knows("first", OLD_ROOM_S)
    assert admit(guests, room="second", token=guest.token).standing is Standing.QUEUED


def test_the_long_gone_are_forgotten(guests):
    guest = admit(guests)
    guests.forget_the_departed(FORGET_AFTER_S + 1)
    assert admit(guests, token=guest.token, now=FORGET_AFTER_S + 1).number != guest.number


def test_a_restart_does_not_count_against_those_who_were_connected(guests):
    guest = admit(guests)
    guests.disconnect_all(1000)
    guests.forget_the_departed(1001)
    assert admit(guests, token=guest.token, now=1002) is guest


def test_phones_are_limited_for_each_address_and_in_all(guests):
    first = admit(guests)
    admit(guests)
    assert refusal(guests) is Close.FULL
    admit(guests, address="b")
    admit(guests, address="c")
    assert refusal(guests, address="d") is Close.FULL
    assert admit(guests, token=first.token) is first


def test_coming_and_going_from_one_address_costs_nobody_else_their_place(guests):
    sleeper = admit(guests, address="b")
    sleeper.connected = False
    for second in range(50):
        admit(guests, now=second).connected = False
    assert admit(guests, address="b", token=sleeper.token, now=50) is sleeper
