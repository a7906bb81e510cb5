"""What a phone is told, beside what the real scenes show."""

from contextlib import ExitStack

import pytest

from cabinet.art import controls
from cabinet.lab.gallery.rehearsal import START, towards
from cabinet.phones.limits import OLD_ROOM_S
from cabinet.phones.protocol import AWAY, Close
from cabinet.play.command import Direction
from cabinet.play.controls import Button, InputKind
from cabinet.runtime import reports
from tests.phones.wired import wire
from tests.visit.visitors import ANNA, PHONE, STICK, finish_round, said, start_round


@pytest.fixture
def connect():
    def game(play, phones):
        play.devices.phones = phones
        others = {who: it for who, it in play.controllers.items() if who.kind is not InputKind.PHONE}
        play.controllers = others | phones.tick()
        play.tick()

    with ExitStack() as stack:
        yield lambda play: stack.enter_context(wire(lambda phones: game(play, phones)))


def lone_player(rehearse, connect, scene):
    play = rehearse(play__lobby_s=15, chomp__round_seconds=5)
    wired = connect(play)
    phone = wired.arrive()
    wired.wait(1)
    while play.scene != scene:
        phone.press(Button.A if play.scene == "round" else Button.START)
    return play, wired, phone


@pytest.mark.parametrize("scene", ["lobby", "tutorial", "results"])
@pytest.mark.parametrize(("leave", "seconds"), [("lock", 9), ("hang_up", 19)])
def test_a_lone_player_comes_back_from_another_app_to_the_same_screen(
    rehearse, connect, scene, leave, seconds
):
    play, wired, phone = lone_player(rehearse, connect, scene)
    name = phone.view["name"]
    getattr(phone, leave)()
    wired.wait(seconds)
    assert "Anyone there?" in said(play)

    phone.wake()
    wired.wait(0.5)

    assert (play.scene, phone.closed, phone.view["name"]) == (scene, None, name)
    assert "Anyone there?" not in said(play)


@pytest.mark.parametrize("scene", ["lobby", "tutorial", "results"])
def test_a_lone_player_who_stays_away_is_told_why_the_visit_ended(rehearse, connect, scene):
    play, wired, phone = lone_player(rehearse, connect, scene)
    phone.hang_up()
    wired.wait(24)
    assert play.scene == "attract"
    wired.ticks += round(OLD_ROOM_S * 60)

    assert wired.server.hub.sessions.knows(phone.room, wired.now())
    phone.wake()
    assert phone.closed == (Close.ENDED, AWAY)


def test_nobody_who_is_here_waits_for_a_phone_that_is_away(rehearse, connect):
    play, wired, phone = lone_player(rehearse, connect, "lobby")
    phone.hang_up()
    wired.wait(9)
    play.controllers[STICK] = START
    wired.wait(0.1)
    assert "Anyone there?" not in said(play)

    phone.wake()
    wired.wait(0.1)

    assert (phone.closed, phone.view["state"], len(play.context.seating.seats)) == (None, "playing", 2)


def pads(play):
    return reports.pad_screen(play.flow).players


@pytest.mark.parametrize(
    ("games", "message"),
    [(["chomp", "maze"], "Pick a game, then press Start"), (["maze"], "Press Start when you are ready")],
)
def test_the_pad_offers_a_choice_of_game_only_when_the_screen_does(rehearse, games, message):
    play = rehearse(play__games=games)
    play.join(PHONE)
    play.wait(1)
    assert pads(play)[0].message == message


def test_the_pad_offers_no_game_while_a_face_is_asked_for_its_portrait(rehearse):
    play = rehearse(play__games=["maze"])
    play.join(ANNA)
    play.join(PHONE)
    play.until(lambda: type(play.flow.scene).__name__ == "Consent")
    assert pads(play)[0].message == "Watch the big screen!"


def test_a_cats_pad_says_so_and_only_steers(rehearse):
    play = rehearse(play__games=["maze"])
    start_round(play, PHONE, PHONE._replace(number=1))
    mouse, cat = pads(play)
    assert (mouse.message, mouse.steers_only) == ("Watch the big screen!", False)
    assert (cat.message, cat.steers_only) == ("Steer your cat on the map", True)
    assert cat.message in said(play)


@pytest.mark.parametrize(
    ("game", "drawn"), [("chomp", {"_cross"}), ("maze", {"_thumb_stick", "_camera_strip"})]
)
def test_the_tutorial_draws_the_controls_that_the_pad_shows(rehearse, monkeypatch, game, drawn):
    play, seen = rehearse(play__games=[game]), set()
    for part in ("_cross", "_thumb_stick", "_camera_strip"):
        monkeypatch.setattr(controls, part, lambda *_, part=part: seen.add(part) or b"")
    play.join(PHONE)
    play.until(lambda: play.scene == "tutorial")
    play.draw()
    assert (seen, reports.pad_screen(play.flow).analog) == (drawn, game == "maze")


def test_the_pad_and_the_screen_write_a_time_alike(rehearse):
    play = rehearse(play__games=["maze"], maze__difficulty="gentle", look__language="de")
    start_round(play, PHONE)
    finish_round(play)
    play.wait(4)
    [pad] = pads(play)
    assert pad.score > 0
    assert pad.score_text == f"{pad.score // 1000},{pad.score % 1000 // 10:02} s"
    assert pad.score_text in said(play)


def test_a_phone_is_told_to_wait_while_a_gif_code_is_up_and_its_start_leaves_the_code(rehearse):
    play = rehearse(chomp__round_seconds=5)
    play.filming = True
    start_round(play, ANNA, PHONE)
    finish_round(play)
    play.wait_for_gifs()
    assert (pads(play)[0].message, reports.pad_screen(play.flow).rematch) == (
        "Press Start for a rematch",
        True,
    )

    play.wait(0.5)
    play.hold(ANNA, towards(Direction.UP), 1.2)
    assert pads(play)[0].message == "Please wait: someone is fetching their GIF"
    assert not reports.pad_screen(play.flow).rematch
    play.join(PHONE)
    play.wait(5)
    assert play.scene == "results"
    assert play.flow.scene.download.open

    play.until(lambda: not play.flow.scene.download.open)
    assert pads(play)[0].message == "Press Start for a rematch"
    play.join(PHONE)
    assert play.scene == "lobby"
