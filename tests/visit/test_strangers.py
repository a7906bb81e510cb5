"""Somebody takes a player's place. Nothing of theirs is kept, and they get nothing of the player's."""

import pytest

from cabinet.art.stage import PORTRAIT
from cabinet.lab.gallery.rehearsal import START
from cabinet.play.controls import AT_REST
from cabinet.visit.consent import Consent
from tests.vision.puppets import Puppet
from tests.visit.instant_gifs import with_instant_gifs
from tests.visit.visitors import STICK, playing, said
from tests.visit.watched_room import Marked, WatchedRoom, has_the_mark, lively, prying

ANN = Puppet(0, size=0.25)
TWIN, OTHER = Marked(12, size=0.25), Marked(1, size=0.25)
"""One has Ann's hair and shirt, and so is given her id and her seat. The other looks plainly different."""
HIDDEN_BY_A_TURN = Marked(2, size=0.25)
"""Differs from Ann by no more than a turn of her head might explain."""
SWAPS = [(0, OTHER), (0.3, OTHER), (0.7, TWIN), (4, TWIN), (25, TWIN)]
swaps = pytest.mark.parametrize(("gap_s", "stranger"), SWAPS, ids=[f"{gap_s}s" for gap_s, _ in SWAPS])


@pytest.fixture
def visit(rehearse):
    def begin(game="chomp", **settings):
        quick = {"play__lobby_s": 3, "play__tutorial": "off", "chomp__round_seconds": 10}
        play = rehearse((160, 90), kind=WatchedRoom, play__games=[game], **quick | settings)
        with_instant_gifs(play)
        play.after_each_tick = lambda: play.context.gifs.poll(0)
        play.chomp(ANN)
        play.stand(lively(ANN))
        assert play.scene == "lobby"
        return play

    return begin


def to_the_round(play):
    play.until(lambda: playing(play))
    play.wait(1)


def to_the_results(play):
    play.until(lambda: play.scene == "results")
    play.act(1, ANN)
    assert play.context.gif_of(0)


def to_the_code(play):
    to_the_results(play)
    play.act(1.5, ANN.but(pitch=-12))
    play.act(0.5, ANN)
    assert play.flow.scene.download.keys


def to_the_question(play):
    play.until(lambda: isinstance(play.flow.scene, Consent))
    play.act(0.3, ANN)


def to_the_pose(play):
    to_the_question(play)
    play.act(1.2, ANN.but(yaw=16))
    play.act(0.2, ANN)
    assert play.flow.scene.filmed[0] is not None


def to_the_cheese(play):
    to_the_pose(play)
    play.until(lambda: play.scene == "round")
    play.wait(0.2)
    assert not has_the_mark(play.stage.portrait)


def swap(play, gap_s, stranger):
    """From the first picture of the stranger on, every tick is checked."""
    play.act(gap_s)
    links = len(play.phones.offered)

    def check():
        play.context.gifs.poll(0)
        assert len(play.phones.offered) == links
        assert not any(it is not None and has_the_mark(it) for it in play.context.visit.portraits.values())
        assert not any(map(play.context.gif_of, range(4)))
        assert play.scene != "round" or play.stage.portrait is None

    play.stand(prying(stranger))
    play.wait(4 / 60)
    play.after_each_tick = check


@swaps
@pytest.mark.parametrize("scene", ["lobby", "tutorial", "round"])
def test_a_stranger_who_steers_is_never_filmed(visit, scene, gap_s, stranger):
    long_wait = gap_s > 20
    play = visit(
        play__tutorial="short" if scene == "tutorial" else "off",
        chomp__round_seconds=30 if long_wait and scene == "round" else 10,
    )
    # With somebody else playing, the visit and the seat outlast the longest gap.
    play.local = {STICK: START} if long_wait else {}
    to_the_round(play) if scene == "round" else play.until(lambda: play.scene == scene)
    play.local = dict.fromkeys(play.local, AT_REST)

    swap(play, gap_s, stranger)
    play.until(lambda: play.scene in ("results", "attract"))
    play.wait(3)

    assert not play.gif_process.made


@swaps
def test_a_stranger_at_the_results_neither_sees_the_gif_nor_gets_its_link(visit, gap_s, stranger):
    play = visit()
    to_the_results(play)

    swap(play, gap_s, stranger)
    play.wait(7.5)

    assert play.gif_process.made
    assert not any(map(has_the_mark, play.gif_process.made))
    assert not play.phones.offered
    assert not play.context.gifs.gif(0)


@swaps
def test_a_code_that_is_on_show_is_taken_away_from_a_stranger(visit, gap_s, stranger):
    play = visit()
    to_the_code(play)
    download = play.flow.scene.download

    swap(play, gap_s, stranger)
    for _ in range(20):
        assert not download.keys
        play.wait(0.1)
    play.act(1)
    assert not download.keys


@swaps
@pytest.mark.parametrize(
    "reach",
    [lambda play: None, to_the_question, to_the_pose, to_the_cheese],
    ids=["lobby", "question", "pose", "round"],
)
def test_a_stranger_is_not_put_on_the_cheese_and_sees_nobody_there(visit, reach, gap_s, stranger):
    play = visit("maze")
    reach(play)

    swap(play, gap_s, stranger)
    play.wait(5)
    play.until(lambda: play.scene != "lobby")

    assert not play.context.visit.portraits


def test_a_stranger_who_slips_in_already_turned_to_say_yes_is_not_put_on_the_cheese(visit):
    play = visit("maze")
    to_the_question(play)

    play.act(6, OTHER.but(yaw=35))
    play.until(lambda: play.scene == "round")

    assert play.stage.portrait is None


def test_a_stranger_who_slips_in_with_their_head_turned_is_not_filmed(visit):
    play = visit()
    to_the_round(play)

    play.stand(HIDDEN_BY_A_TURN.but(yaw=40))
    play.until(lambda: play.scene == "results")
    play.wait(0.2)

    assert play.context.camera.faces[0].in_doubt
    assert play.gif_process.made
    assert not any(map(has_the_mark, play.gif_process.made))


@pytest.mark.parametrize(("back", "links"), [(HIDDEN_BY_A_TURN, 0), (ANN, 1)])
def test_a_look_up_that_may_hide_a_swap_is_answered_when_the_head_is_back(visit, back, links):
    play = visit()
    to_the_results(play)

    play.act(1.5, HIDDEN_BY_A_TURN.but(pitch=-35))
    assert not play.phones.offered
    play.act(1, back)

    assert len(play.phones.offered) == links


def test_a_portrait_leaves_the_gpu_with_its_owner(visit):
    play = visit("maze")
    to_the_cheese(play)
    play.draw()
    texture = play.stage.canvas.textures.images[PORTRAIT]
    assert texture.read().strip(b"\0")

    play.act(1.2)

    assert not texture.read().strip(b"\0")


@pytest.mark.parametrize(("gap_s", "newcomer"), [(0, OTHER), (2, TWIN)])
def test_whoever_chomps_after_a_break_gets_a_gif_of_the_rest_of_the_round(visit, gap_s, newcomer):
    play = visit()
    to_the_round(play)
    play.act(0.6, ANN.but(gap=0.6))
    play.act(gap_s)
    play.act(1.5, newcomer.but(pitch=-10))
    assert "Chomp wide for your GIF" in said(play)
    assert play.context.seating.seats[0].controls.steer is None

    play.chomp(newcomer.but(pitch=-10))
    assert "GIF" not in said(play)
    play.until(lambda: play.scene == "results")
    play.act(1.5, newcomer.but(pitch=-22))

    assert all(map(has_the_mark, play.context.gif_of(0).frames))
    assert play.phones.offered == [play.context.gif_of(0).files]


def test_turns_lost_frames_and_people_passing_cost_a_player_nothing(visit):
    play = visit()
    to_the_round(play)
    for turn in ({"yaw": 35}, {"yaw": -35}, {"pitch": 25}, {"gap": 0.4}):
        play.act(0.7, ANN.but(**turn))
    play.act(0.3)
    play.act(2, ANN, lambda t: OTHER.but(x=0.2 + 0.3 * t, y=0.35, size=0.15))
    play.act(0.6, ANN, lambda t: OTHER.but(x=0.1 + 1.4 * t, size=0.3))
    play.stand(ANN)

    to_the_code(play)

    assert not any(map(has_the_mark, play.gif_process.made))


def test_a_code_outlasts_a_look_at_the_phone_and_another_players_start(visit):
    play = visit()
    play.until(lambda: playing(play))
    play.local = {STICK: START}
    to_the_code(play)
    download = play.flow.scene.download
    keys = download.keys

    for controls in (AT_REST, START, AT_REST):
        play.local = {STICK: controls}
        play.act(4)
        assert download.keys == keys


def test_its_owners_chomp_puts_a_code_away(visit):
    play = visit()
    to_the_code(play)
    download = play.flow.scene.download
    play.act(2, ANN)
    assert download.keys

    play.chomp(ANN)
    assert not download.open


def test_a_code_is_not_shown_before_its_link_works(visit):
    play = visit()
    to_the_results(play)
    play.phones.gif_code = lambda key: None

    play.act(1.5, ANN.but(pitch=-12))
    play.act(0.5, ANN)
    assert not play.flow.scene.download.open

    del play.phones.gif_code
    play.act(0.1, ANN)
    assert play.flow.scene.download.keys
    assert len(play.phones.offered) == 1
