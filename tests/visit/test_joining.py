"""What somebody who has not joined is shown, from the real tracker to the screen."""

import numpy as np
import pytest

from cabinet.cli.control import face_line
from cabinet.play.controls import AT_REST, Controls
from cabinet.vision.settings import FaceSettings
from cabinet.visit.attract import Page
from tests.vision.puppets import Puppet
from tests.visit.visitors import ANNA, BEN, CARA, DEV, EVE, STICK, finish_round, said, start_round
from tests.visit.watched_room import WatchedRoom


class InTheDark(Puppet):
    def paint(self, rgba, now):
        super().paint(rgba, now)
        rgba[..., :3] //= 10


@pytest.mark.parametrize(
    ("visitor", "words", "reason"),
    [
        (Puppet(size=0.1), "Come closer", "too_far"),
        (Puppet(x=0.15), "Move this way", "outside_zone"),
        (InTheDark(), "Too dark!", "too_dark"),
    ],
)
def test_whoever_faces_the_screen_and_cannot_join_is_shown_why_and_so_is_the_operator(
    rehearse, visitor, words, reason
):
    play = rehearse((320, 180), kind=WatchedRoom)
    play.room.crowd.settings = FaceSettings(smallest_face=0.15, zone_left=0.3)
    play.act(1, visitor.but(yaw=40))
    assert words not in said(play)

    play.act(3, visitor)

    assert words in said(play)
    (status,) = play.faces.status()["people"]
    assert status["reason"] == reason
    assert status["size"] == pytest.approx(visitor.size, rel=0.1)
    assert f"light {status['light']:.2f}, {reason.split('_')[0]}" in face_line(status)
    assert play.context.camera.faces[0].way_in == (reason == "outside_zone", 0)


def ring_pixels(play, who, progress):
    play.controllers[who] = Controls(a=True, mouth=1.0)
    play.cast.overrides = {who.number: {"join_progress": progress}}
    play.tick()
    return np.count_nonzero(np.abs(play.draw().astype(int) - (0x5C, 0xF2, 0xA0)).max(axis=2) < 12)


def to_a_card(play):
    play.until(lambda: play.flow.scene.page is Page.HOW)


def to_a_full_lobby(play):
    for who in (BEN, CARA, DEV, EVE):
        play.join(who)


def to_the_rematch(play):
    start_round(play, ANNA)
    finish_round(play)
    play.wait(4)


@pytest.mark.parametrize(
    "reach",
    [
        lambda play: play.wait(1),
        to_a_card,
        lambda play: play.join(STICK),
        to_a_full_lobby,
        lambda play: (play.join(STICK), play.until(lambda: play.scene == "tutorial")),
        lambda play: start_round(play, STICK),
        to_the_rematch,
    ],
    ids=["demo", "card", "lobby", "full lobby", "tutorial", "round", "rematch"],
)
def test_the_ring_fills_wherever_a_chomp_counts_even_with_the_background_off(rehearse, reach):
    play = rehearse(privacy__camera_background=False, chomp__round_seconds=10)
    play.controllers[ANNA] = AT_REST
    reach(play)
    play.wait(1)

    empty, third, nearly = (ring_pixels(play, ANNA, progress) for progress in (0, 0.3, 0.9))

    assert nearly - empty > 2 * (third - empty) > 0


def test_somebody_who_nearly_makes_it_is_told_for_long_enough_to_read(play):
    play.controllers[ANNA] = AT_REST
    play.cast.overrides = {ANNA.number: {"almost_joining": True}}
    play.wait(0.1)
    play.cast.overrides = {}
    play.wait(1)
    assert "Wider!" in said(play)
    play.wait(1)
    assert "Wider!" not in said(play)


def test_a_spectator_is_told_once_in_a_round_and_again_only_on_trying(play):
    start_round(play, STICK)
    play.controllers[ANNA] = AT_REST
    play.cast.overrides = {ANNA.number: {"obstacle": "too_far", "may_play": False}}
    told = []
    for controls, seconds in ((AT_REST, 1), (AT_REST, 4), (Controls(a=True), 0.5)):
        play.controllers[ANNA] = controls
        play.wait(seconds)
        told.append("Come closer" in said(play))

    assert told == [True, False, True]
