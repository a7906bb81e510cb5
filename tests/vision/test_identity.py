import pytest

from cabinet.play.command import Direction
from cabinet.vision.people.crowd import MOST_FACES, MOST_REMEMBERED
from tests.vision.puppets import Puppet, Room

ANN, BEN = Puppet(0, x=0.3, size=0.22), Puppet(1, x=0.7)


def ids(frames, who):
    return {frame[who].id for frame in frames if who in frame}


def walk(puppet, to, seconds):
    return lambda t: puppet.but(x=puppet.x + (to - puppet.x) * min(1, t / seconds))


@pytest.mark.parametrize("rate", [30, 15])
@pytest.mark.parametrize("seconds", [0.7, 2, 5])
@pytest.mark.parametrize("twins", [False, True])
def test_people_who_cross_keep_their_ids(rate, seconds, twins):
    room, ben = Room(rate), BEN.but(who=12) if twins else BEN
    frames = room.play(1, ANN, ben)
    frames += room.play(seconds + 0.5, walk(ANN, 0.7, seconds), walk(ben, 0.3, seconds))
    assert any(ben.who not in frame for frame in frames)
    assert (ids(frames, 0), ids(frames, ben.who)) == ({0}, {1})


def test_people_who_meet_and_turn_back_keep_their_ids(room):
    frames = room.play(1, ANN, BEN) + room.play(1.5, walk(ANN, 0.5, 1), walk(BEN, 0.5, 1))
    frames += room.play(1.5, walk(ANN.but(x=0.5), 0.3, 1), walk(BEN.but(x=0.5), 0.7, 1))
    assert (ids(frames, 0), ids(frames, 1)) == ({0}, {1})


def test_people_who_swap_places_out_of_sight_keep_their_ids(room):
    frames = room.play(1, ANN, BEN) + room.play(3) + room.play(1, ANN.but(x=0.7), BEN.but(x=0.3))
    assert (ids(frames, 0), ids(frames, 1)) == ({0}, {1})


def test_leaning_keeps_the_id_and_does_not_steer(room):
    faces = room.watch(1, ANN)
    faces += room.watch(1, lambda t: ANN.but(x=0.3 + 0.15 * t, size=0.22 + 0.15 * t, roll=30 * t))
    assert {(face.id, face.steer) for face in faces} == {(0, None)}


def test_one_who_vanishes_returns_with_id_and_rest_and_disturbs_nobody(room):
    ben = BEN.but(pitch=9)
    room.play(2, ANN, ben)
    frames = room.play(3, ANN.but(yaw=15)) + room.play(0.5, ben.but(pitch=0), ANN.but(yaw=15))
    assert {(frame[0].id, frame[0].steer) for frame in frames} == {(0, Direction.RIGHT)}
    assert (frames[-1][1].id, frames[-1][1].steer) == (1, Direction.UP)


def test_a_stranger_in_the_same_place_is_somebody_else(room):
    room.play(1, ANN)
    room.play(3)
    assert room.watch(0.2, ANN.but(who=1))[-1].id == 1


@pytest.mark.parametrize(("seated", "same"), [(True, True), (False, False)])
def test_only_a_player_is_remembered_through_a_long_absence(room, seated, same):
    before = room.watch(1, ANN)[-1]
    room.seat(*[before] * seated)
    room.play(15)
    assert (room.watch(0.2, ANN)[-1].id == before.id) == same


def row(count, first, **changes):
    return [Puppet(first + place, x=(place + 0.5) / count, **changes) for place in range(count)]


def test_in_a_crowd_the_nearest_have_the_best_claim_even_if_they_come_last(room):
    back, front = row(8, 0, y=0.12, size=0.1), row(4, 8, y=0.65)
    room.play(2, *back)
    last = room.play(2, *back, *front)[-1]
    assert len(last) == MOST_FACES
    assert set(list(last)[:4]) == {8, 9, 10, 11}
    assert all(face.may_play for face in list(last.values())[:4])


def test_a_player_is_never_crowded_out(room):
    player = Puppet(0, y=0.12, size=0.1)
    room.seat(room.watch(1, player)[-1])
    assert all(next(iter(frame)) == 0 for frame in room.play(2, player, *row(7, 1, y=0.65, size=0.17)))


def test_a_wall_of_posters_never_plays_and_leaves_room_for_a_visitor(room):
    posters = row(7, 1, y=0.2, size=0.17, alive=False, gap=0.3)
    assert not any(face.may_play for frame in room.play(8, *posters) for face in frame.values())
    last = room.play(2, *posters, Puppet(0, y=0.7, size=0.12))[-1]
    assert [who for who, face in last.items() if face.may_play] == [0]


def test_someone_who_walks_in_front_of_a_poster_does_not_bring_it_to_life(room):
    poster, walker = Puppet(1, alive=False, size=0.15), Puppet(0, x=0.1, size=0.25)
    frames = room.play(2, poster) + room.play(2, poster, walk(walker, 0.9, 2)) + room.play(2, poster)
    assert not any(frame[1].may_play for frame in frames if 1 in frame)


@pytest.mark.parametrize(
    "part",
    [
        walk(Puppet(x=0.05), 0.95, 3),
        lambda t: Puppet(yaw=40),
        lambda t: Puppet(pitch=35),
        lambda t: Puppet(size=0.04),
    ],
    ids=["walking past", "looking away", "looking at a phone", "far away"],
)
def test_passers_by_are_followed_but_may_not_play_even_if_they_yawn(room, part):
    faces = room.watch(3, lambda t: part(t).but(gap=0.3 * (t > 2)))
    assert len(faces) == 90
    assert not any(face.may_play or face.joining for face in faces)


def test_someone_who_stops_may_play_within_a_second(room):
    room.play(1, walk(Puppet(x=0.1), 0.5, 1))
    assert room.watch(1, Puppet())[-1].may_play


def test_the_zone_is_as_the_screen_shows_it():
    last = Room(zone_left=0.5).play(2, ANN, BEN)[-1]
    assert (last[0].may_play, last[1].may_play) == (False, True)


def test_the_smallest_face_is_a_setting():
    last = Room(smallest_face=0.25).play(2, ANN.but(size=0.3), BEN)[-1]
    assert (last[0].may_play, last[1].may_play) == (True, False)


def test_a_stream_of_people_takes_bounded_memory(room):
    for who in range(120):
        room.play(1 / 30, Puppet(who, x=who * 0.37 % 1, y=who * 0.23 % 1, size=0.03 * 1.7 ** (who % 4)))
    assert room.crowd.ids_given > MOST_REMEMBERED + 1 >= len(room.crowd._people)
