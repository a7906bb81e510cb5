import itertools
import json
import pickle

import cv2
import numpy as np
import pytest

from cabinet.lab.stock_portrait import place_portrait
from cabinet.play.command import Direction
from cabinet.play.faces import Face
from cabinet.vision.close_up_format import unpacked
from cabinet.vision.close_ups import close_ups
from cabinet.vision.engines.choice import open_engine
from cabinet.vision.memory import REMEMBERED_S, SEATED_REMEMBERED_S
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.settings import CameraSettings, FaceSettings
from cabinet.vision.tracker import Tracker
from tests.vision.puppets import Puppet

ANN = Puppet(0, size=0.25)


@pytest.fixture
def joined(room):
    assert not any(face.consent for face in room.watch(1.5, ANN))
    room.play(1, ANN.but(gap=0.35))
    face = room.watch(0.3, ANN)[-1]
    room.seat(face)
    assert face.consent
    return face


@pytest.mark.parametrize(("gap_s", "holds"), [(0.1, True), (0.4, True), (0.55, False), (20, False)])
def test_a_stalled_camera_is_a_break_like_any_other(room, joined, gap_s, holds):
    room.now += gap_s
    assert {face.consent for face in room.watch(1, ANN)} == {joined.consent if holds else None}


def test_a_second_chomp_changes_nothing_but_one_after_a_break_is_a_new_consent(room, joined):
    assert {face.consent for face in room.watch(1, ANN.but(gap=0.35))} == {joined.consent}
    room.play(1)
    room.play(1.5, ANN)
    assert room.watch(1, ANN.but(gap=0.35))[-1].consent not in (None, joined.consent)


def test_a_swap_that_a_turn_hides_is_caught_when_the_head_comes_back(room, joined):
    room.play(0.5, ANN.but(who=1, yaw=40))
    assert not any(face.consent for face in room.watch(1, ANN.but(who=1)))


def test_a_players_rest_is_learnt_afresh_after_a_break(room, joined):
    assert room.watch(0.5, ANN.but(pitch=-12))[-1].steer is Direction.UP
    room.play(1)
    assert {face.steer for face in room.watch(2, ANN.but(pitch=-12))} == {None}


@pytest.mark.parametrize(("seated", "kept_s"), [(False, REMEMBERED_S), (True, SEATED_REMEMBERED_S)])
def test_both_copies_of_a_person_go_on_time_with_no_pictures(room, joined, seated, kept_s):
    room.seat(*[joined] * seated)
    in_the_game, restarted = room.crowd.memory(), Crowd(FaceSettings())
    restarted.seated = room.crowd.seated
    restarted.recall(brief := pickle.loads(pickle.dumps(in_the_game)))
    assert not brief.people

    for after_s, count in ((kept_s - 0.1, 1), (kept_s + 0.1, 0)):
        in_the_game.forget(room.now + after_s, restarted.seated)
        restarted.forget(room.now + after_s)
        assert (len(in_the_game.people), len(restarted.memory().people)) == (count, count)
    assert b"Person" not in pickle.dumps(restarted)
    assert restarted.ids_given == 1


def test_a_face_without_consent_gets_no_close_up():
    face = Face(0, (0.5, 0.5), (0.2, 0.4))
    assert close_ups(np.zeros((360, 640, 4), np.uint8), [face], [face]) == {}


@pytest.mark.parametrize(
    ("x", "height"), [(0.67, 0.4), (0.64, 0.2), (0.55, 0.5)], ids=["beside", "behind", "before"]
)
def test_a_neighbours_face_is_painted_out_of_a_close_up(x, height):
    own, other = Face(0, (0.5, 0.5), (0.2, 0.4), consent=(0, 0.0)), Face(1, (x, 0.5), (height / 2, height))
    rgba = np.zeros((360, 640, 4), np.uint8)
    for face, colour in sorted([(other, (255, 0, 0)), (own, (0, 255, 0))], key=lambda it: it[0].size):
        box = ((1 - face.centre[0]) * 640, 180), (face.size[0] * 640, face.size[1] * 360), 0
        cv2.ellipse(rgba, box, (*colour, 255), -1)
    cv2.ellipse(rgba, ((320, 180), (100, 120), 0), (0, 255, 0, 255), -1 if height <= 0.4 else 0)

    def reds_and_greens(everyone):
        square = unpacked(close_ups(rgba, [own], everyone)[0])[0].reshape(-1, 3)
        return [np.count_nonzero(square[:, one] > square[:, 1 - one] + 100.0) for one in (0, 1)]

    assert reds_and_greens([own])[0] > 20
    red, green = reds_and_greens([own, other])
    assert red == 0
    assert green > (8000 if height <= 0.4 else 0)


class Camera:
    """The real networks, at 15 frames a second."""

    def __init__(self):
        self.crowd, self.now = Crowd(FaceSettings()), 0.0
        self._tracker = Tracker(open_engine(CameraSettings()), self.crowd)

    def film(self, frames, bgr):
        faces = []
        for _ in range(frames):
            self.now += 1 / 15
            swayed = np.roll(bgr, round(14 * np.sin(3 * self.now)), axis=1)
            faces += self._tracker.track(cv2.cvtColor(swayed, cv2.COLOR_BGR2RGBA), self.now)
        return faces


def hopper(chomping=False, gain=(1, 1, 1)):
    bgr = np.full((300, 400, 3), 110, np.uint8)
    place_portrait(bgr, 200, 300, chomping)
    return (bgr * np.float32(gain)).clip(0, 255).astype(np.uint8)


def test_a_real_face_keeps_its_consent_through_chomps_and_changes_of_light():
    camera = Camera()
    camera.film(25, hopper())
    token = camera.film(15, hopper(chomping=True))[-1].consent
    assert token

    for bgr in (hopper(), hopper(gain=0.5), hopper(True, 1.3), hopper(gain=(0.4, 0.5, 1)), hopper()):
        assert camera.film(9, bgr)[-1].consent == token


def sitter(shared, number, gain=1.0):
    tile = cv2.resize(cv2.imread(str(shared / f"faces/sitters/{number}-neutral.jpg")), (240, 240))
    return (cv2.copyMakeBorder(tile, 30, 0, 60, 60, cv2.BORDER_REPLICATE) * gain).astype(np.uint8)


def sitters(shared, group):
    return [
        number
        for number, it in json.loads((shared / "faces/sitters/groups.json").read_text()).items()
        if it == group
    ]


def test_real_people_who_look_plainly_different_are_told_apart_from_the_first_frame(shared):
    camera = Camera()
    camera.crowd.seated = frozenset(range(99))
    camera.film(5, sitter(shared, sitters(shared, "white")[-1]))
    for number in itertools.chain(*zip(sitters(shared, "black"), sitters(shared, "white"), strict=False)):
        # A photograph cannot chomp.
        for person in camera.crowd._people:
            person.consent.give(person.id)
        faces = camera.film(12, sitter(shared, number))
        assert faces
        assert not any(face.consent for face in faces), number


def test_too_dark_goes_by_the_light_and_not_by_the_skin(shared):
    camera = Camera()
    for number in sitters(shared, "black"):
        bgr = sitter(shared, number)
        # Against a black wall and in black clothes, so that only their own skin shows the light.
        bgr[bgr.min(axis=2) > 130] = 8
        assert camera.film(9, bgr)[-1].light > 0.2, number
    assert Camera().film(35, sitter(shared, sitters(shared, "white")[0], 0.1))[-1].obstacle == "too_dark"
