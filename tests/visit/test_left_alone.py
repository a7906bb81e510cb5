from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.lab.gallery.rehearsal import START
from cabinet.play.command import ZERO, Direction
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind
from tests.visit.visitors import ANNA, BEN, CARA, PHONE, SECOND_STICK, STICK

PEOPLE = [ANNA, BEN, CARA, STICK, SECOND_STICK, PHONE]
controls = st.builds(
    lambda steer, a, b, start, joining, too_far: Controls(
        steer, steer.value if steer else ZERO, a, b, start, joining=joining, too_far=too_far, mouth=float(a)
    ),
    st.sampled_from([None, *Direction]),
    *[st.booleans()] * 5,
)
moves = st.lists(st.tuples(st.sampled_from(PEOPLE), st.none() | controls, st.floats(0.02, 3)), max_size=12)


@settings(max_examples=25)
@given(
    scene=st.sampled_from(["attract", "lobby", "tutorial", "round", "results"]),
    game=st.sampled_from(["chomp", "maze"]),
    tutorial=st.sampled_from(["short", "practice"]),
    moves=moves,
    faces_stay=st.booleans(),
)
def test_a_cabinet_left_alone_is_back_in_attract_within_two_minutes(
    rehearse, scene, game, tutorial, moves, faces_stay
):
    slowest = {"play__lobby_s": 15, "play__results_s": 25}
    with closing(rehearse(play__games=[game], play__tutorial=tutorial, **slowest)) as play:
        play.hold(STICK, START if scene != "attract" else AT_REST)
        play.until(lambda: play.scene == scene, play.play_well)
        for who, doing, seconds in moves:
            play.controllers.pop(who, None)
            play.controllers |= {who: doing} if doing else {}
            play.wait(seconds)
        # A stick may be left wedged, and a face may stay in view without moving.
        left = {who: Controls(it.steer, it.stick, it.a) for who, it in play.controllers.items()}
        play.controllers = {who: it for who, it in left.items() if faces_stay or who.kind != "face"}

        seating = play.context.seating
        assert (
            play.until(lambda: play.scene == "attract" and not seating.seats and not seating.waiting) <= 120
        )


def test_a_long_queue_of_forgotten_phones_cannot_keep_it_busy(play):
    queue, seated, seating = (
        [Controller(InputKind.PHONE, number) for number in range(50)],
        set(),
        play.context.seating,
    )

    def serve():
        """As the phone server does: a phone asks until it is seated, and rests once its turn is over."""
        now = {seat.controller for seat in seating.seats.values()}
        seated.update(now)
        play.controllers = {
            who: Controls(joining=who not in now) for who in queue if who in now or who not in seated
        }

    play.until(lambda: play.scene == "round", serve)
    play.until(lambda: play.scene == "attract" and seating.abandoned and not play.controllers, serve)

    assert play.ticks / 60 <= 120
    play.hold(STICK, START)
    assert play.scene == "lobby"
