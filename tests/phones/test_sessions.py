import pytest

from cabinet.phones.limits import ABSENT_AFTER_S, FORGET_AFTER_S, OLD_ROOM_S
from cabinet.phones.messages import Lineup, PadPlayer, PadScreen
from cabinet.phones.protocol import Close, RefusedError
from cabinet.phones.sessions import Sessions, SessionState
from cabinet.phones.settings import PhoneSettings
from cabinet.play.controls import Controller, InputKind

LIMITS = PhoneSettings(most_phones=4, most_per_address=2)


@pytest.fixture
def sessions():
    return Sessions("first")


def admit(sessions, room="first", token=None, address="a", now=0.0):
    return sessions.admit(room, token, address, LIMITS, now)


def refusal(sessions, **how):
    with pytest.raises(RefusedError) as refused:
        admit(sessions, **how)
    return refused.value.code


def seat(sessions, *seated, now=0.0):
    players = (PadPlayer(Controller(InputKind.PHONE, g.number), n, "Name") for n, g in enumerate(seated))
    sessions.seat(PadScreen(players=tuple(players)), now)


def test_a_wrong_room_is_refused_even_with_a_good_token(sessions):
    session = admit(sessions)
    assert refusal(sessions, room="other") is Close.ENDED
    assert refusal(sessions, room="other", token=session.token) is Close.ENDED


def test_an_unknown_token_is_not_adopted(sessions):
    assert admit(sessions, token="mine").token != "mine"


def test_a_face_with_a_phones_number_does_not_seat_it(sessions):
    session = admit(sessions)
    sessions.seat(PadScreen(players=(PadPlayer(Controller(InputKind.FACE, session.number), 0, "Name"),)), 0)
    assert sessions.lineup(0) == Lineup(queued=(session.number,))


def test_a_silent_phone_is_asleep_until_it_is_back(sessions):
    sleeper, other = admit(sessions), admit(sessions)
    later = ABSENT_AFTER_S + 60
    sessions.note_activity(other, later)
    assert sessions.lineup(later) == Lineup(queued=(other.number,), asleep=(sleeper.number,))

    assert admit(sessions, token=sleeper.token, now=later) is sleeper
    assert sessions.lineup(later).queued == (sleeper.number, other.number)


def test_after_its_turn_a_phone_rests_until_it_asks_and_then_queues_last(sessions):
    played, waiting = admit(sessions), admit(sessions)
    seat(sessions, played)
    seat(sessions)
    sessions.note_activity(played, 0)
    admit(sessions, token=played.token)
    assert sessions.lineup(0) == Lineup(queued=(waiting.number,))

    sessions.note_activity(played, 0, asking=True)
    assert sessions.lineup(0).queued == (waiting.number, played.number)


def test_a_phone_that_lost_its_seat_while_away_queues_on_return(sessions):
    session = admit(sessions)
    seat(sessions, session)
    seat(sessions, now=30)
    sessions.note_activity(session, 40)
    assert sessions.lineup(40).queued == (session.number,)


def test_a_code_that_was_just_scanned_works_for_a_while(sessions):
    sessions.use_room("second", 10)
    sessions.use_room("third", 11)
    assert admit(sessions, now=10 + OLD_ROOM_S - 1).state is SessionState.QUEUED
    assert refusal(sessions, now=10 + OLD_ROOM_S) is Close.ENDED


def test_a_new_room_drops_nobody_who_plays_or_waits(sessions):
    playing, waiting = admit(sessions), admit(sessions)
    seat(sessions, playing)
    sessions.use_room("second", 0)
    late = OLD_ROOM_S + 1
    assert sessions.knows("first", late)
    for session in (playing, waiting):
        assert admit(sessions, token=session.token, now=late) is session
    assert sessions.lineup(late) == Lineup((playing.number,), (waiting.number,))


@pytest.mark.parametrize("renewed_first", [True, False])
def test_someone_whose_visit_is_over_needs_the_new_code(sessions, renewed_first):
    session = admit(sessions)
    seat(sessions, session)
    if renewed_first:
        sessions.use_room("second", 0)
    seat(sessions)
    sessions.use_room("second", 0)

    sessions.note_activity(session, 0, asking=True)
    assert sessions.lineup(0) == Lineup()
    assert refusal(sessions, token=session.token) is Close.ENDED
    assert not sessions.knows("first", OLD_ROOM_S)
    assert admit(sessions, room="second", token=session.token).state is SessionState.QUEUED


def test_the_long_gone_are_forgotten(sessions):
    session = admit(sessions)
    sessions.forget_expired(FORGET_AFTER_S + 1)
    assert admit(sessions, token=session.token, now=FORGET_AFTER_S + 1).number != session.number


def test_a_restart_does_not_count_against_those_who_were_connected(sessions):
    session = admit(sessions)
    sessions.disconnect_all(1000)
    sessions.forget_expired(1001)
    assert admit(sessions, token=session.token, now=1002) is session


def test_phones_are_limited_for_each_address_and_in_all(sessions):
    first = admit(sessions)
    admit(sessions)
    assert refusal(sessions) is Close.FULL
    admit(sessions, address="b")
    admit(sessions, address="c")
    assert refusal(sessions, address="d") is Close.FULL
    assert admit(sessions, token=first.token) is first


def test_coming_and_going_from_one_address_costs_nobody_else_their_place(sessions):
    sleeper = admit(sessions, address="b")
    sleeper.connected = False
    for second in range(50):
        admit(sessions, now=second).connected = False
    assert admit(sessions, address="b", token=sleeper.token, now=50) is sleeper
