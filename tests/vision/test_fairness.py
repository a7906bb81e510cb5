"""Real faces through the real models, in the light and the poses that a hall brings."""

import json
import runpy
from contextlib import closing

import cv2
import numpy as np
import pytest

from cabinet.lab.stock_portrait import RATE, place_portrait, portrait, portrait_frames
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.engines.colour_cast import evened
from cabinet.vision.engines.mesh import MeshEngine
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.review import track_video
from cabinet.vision.settings import CameraSettings, FaceSettings
from cabinet.vision.tracker import Tracker
from tests.vision.puppets import rises

LAMPS = {"red": (0.2, 0.25, 1), "blue": (1, 0.3, 0.2), "green": (0.2, 1, 0.2)}


def lit(bgr, lamp):
    return cv2.transform(bgr, np.diag(LAMPS[lamp]))


def one_face(frames):
    with closing(MeshEngine("")) as engine:
        tracker = Tracker(engine, Crowd(FaceSettings()))
        return [tracker.track(Shot(bgr, 0).rgba(), number / RATE)[0] for number, bgr in enumerate(frames)]


def lines_of(video):
    return [frame.as_json() for frame in track_video(video, CameraSettings(), FaceSettings())]


def test_ordinary_light_is_left_alone():
    rgba = Shot(portrait()[100:350, 150:400], 0).rgba()
    assert np.array_equal(evened(rgba), rgba[..., :3])


@pytest.mark.parametrize("lamp", LAMPS)
def test_coloured_light_is_evened_out_and_a_chomp_in_it_joins(lamp):
    frames = [lit(bgr, lamp) for bgr in portrait_frames(2, size=(320, 240))]
    red, green, blue = evened(Shot(frames[0], 0).rgba()).mean(axis=(0, 1))
    assert 1.6 * blue > red > green > blue
    faces = one_face(frames)
    assert rises(face.mouth_open for face in faces) == rises(face.joining for face in faces) == 1


def test_a_lean_is_the_same_at_half_the_size_and_a_chomp_is_none():
    def frames(height):
        for number in range(60):
            bgr = np.full((360, 640, 3), 110, np.uint8)
            x = 320 - 0.2 * height * np.clip((number - 45) / 6, 0, 1)
            place_portrait(bgr, x, height, chomping=25 < number < 38)
            yield bgr

    near, far = one_face(frames(360)), one_face(frames(180))
    assert np.abs([face.lean for face in near[:45] + far[:45]]).max() < 0.05
    assert near[-1].lean[0] > 0.4
    assert far[-1].lean == pytest.approx(near[-1].lean, rel=0.15)


@pytest.mark.parametrize(
    "name",
    [
        "mauck-from-above",
        "lp-d18-faces",
        "hdtf-talk-a",
        "xportrait-beard",
        "mp-hand-over-face",
        "pexels-children-art",
        "pexels-father-child",
    ],
)
def test_a_hall_s_visitors_chomp_join_and_steer_only_when_they_mean_to(shared, name):
    video = shared / f"faces/hall/{name}.mp4"
    score = runpy.run_path(shared / "faces/score_hall.py")["score"]
    got = score(json.loads(video.with_suffix(".json").read_text()), lines_of(video))
    assert got["count_right"] > 0.6 * got["frames"]
    assert (got["chomps_found"], got["joins_found"]) == (got["chomps"], got["joins"])
    assert got["chomps_false"] == got["joins_false"] == got["turn_wrong"] == 0
    assert got["steady_steered"] <= 0.05 * got["steady_frames"]
    assert got["turn_right"] >= 0.9 * got["turn_frames"]


@pytest.mark.parametrize("light", ["even", "blue"])
def test_sitters_whose_shut_lips_the_mesh_misreads_are_found_and_do_not_chomp(shared, tmp_path, light):
    study = runpy.run_path(shared / "faces/study.py")
    study["film"](shared / "faces/sitters", ["025", "061", "082", "099"], light, tmp_path / "sitters.avi")
    lines = lines_of(tmp_path / "sitters.avi")
    assert [+study["faults"](lines, x) for x in (0.125, 0.375, 0.625, 0.875)] == [{"runs": 1}] * 4
