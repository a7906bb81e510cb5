"""The real adapter over the fake picamera2."""

import sys
import time
from contextlib import closing

import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.play.faces import Face
from cabinet.vision.cameras import webcam
from cabinet.vision.cameras.choice import open_camera
from cabinet.vision.cameras.exposure import HOLD_S, WELL_LIT, FaceExposure
from cabinet.vision.checks import check_camera
from cabinet.vision.settings import CameraSettings


def pi(**settings):
    return closing(open_camera(CameraSettings(**{"source": "pi", "width": 320, "height": 240, **settings})))


def test_it_gives_pictures_with_their_true_colours(ribbon):
    with pi() as camera:
        rgba = camera.read().rgba()
    red, _, blue, _ = rgba[85:110, 145:175].mean(axis=(0, 1))
    assert rgba.shape == (240, 320, 4)
    assert red > blue + 40
    assert not ribbon.camera.is_open


def test_a_picture_is_as_old_as_the_start_of_its_exposure(ribbon, monkeypatch):
    with pi() as camera:
        monkeypatch.setattr(time, "monotonic", lambda: 500.0)
        assert camera.read().taken_at == pytest.approx(500 - 0.018 - 0.010)


@pytest.mark.parametrize(
    ("model", "rate", "mode"),
    [("imx708", 30, (2304, 1296)), ("imx219", 30, (1640, 1232)), ("imx708", 60, (1536, 864))],
)
def test_it_takes_the_whole_field_if_the_rate_allows_and_holds_the_rate(ribbon, model, rate, mode):
    ribbon.set(models=["webcam", model])
    with pi(rate=rate):
        assert ribbon.camera.camera_configuration()["sensor"] == {"output_size": mode, "bit_depth": 10}
        assert ribbon.camera.in_force["FrameDurationLimits"] == (round(1e6 / rate),) * 2


@pytest.mark.parametrize(
    ("model", "settings", "controls"),
    [
        ("imx708", {}, {"AfMode": 2}),
        ("imx708", {"focus_distance": 2}, {"AfMode": 0, "LensPosition": 0.5}),
        ("imx219", {"focus_distance": 2}, {}),
        ("imx219", {"exposure": -1}, {"ExposureValue": -1}),
        ("imx219", {"mains_flicker": 50}, {"AeFlickerMode": 1, "AeFlickerPeriod": 10000}),
        ("imx219", {"mains_flicker": 60}, {"AeFlickerMode": 1, "AeFlickerPeriod": 8333}),
    ],
)
def test_settings_become_the_controls_that_this_camera_has(ribbon, model, settings, controls):
    ribbon.set(models=[model])
    with pi(**settings):
        assert ribbon.camera.in_force == {
            "FrameDurationLimits": (33333, 33333),
            "ExposureValue": 0,
            "AeExposureMode": sys.modules["libcamera"].controls.AeExposureModeEnum.Short,
            **controls,
        }


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({"state": "unplugged"}, "no Pi camera is attached"),
        ({"models": ["webcam"]}, "no Pi camera is attached"),
        ({"state": "busy"}, "another program may be using it"),
        ({"state": "other format"}, "gives XBGR8888 pictures"),
        ({"state": "wrong numpy"}, "does not load: numpy.dtype size changed"),
    ],
)
def test_a_camera_that_does_not_open_says_why(ribbon, world, words):
    ribbon.set(**world)
    with pytest.raises(CabinetError, match=words):
        pi()


def test_without_the_library_it_names_the_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CabinetError, match="python3-picamera2"):
        pi()


def test_a_slipped_cable_is_named_and_the_camera_still_closes(ribbon):
    with pi() as camera:
        ribbon.set("unplugged")
        with pytest.raises(CabinetError, match="check its ribbon cable"):
            camera.read()
    assert not ribbon.camera.is_open


@pytest.mark.parametrize(
    ("state", "words"), [("unplugged", "no camera was found"), ("busy", "another program")]
)
def test_auto_gives_the_most_useful_reason(ribbon, monkeypatch, tmp_path, state, words):
    monkeypatch.setattr(webcam, "DESCRIPTIONS", tmp_path)
    ribbon.set(state)
    with pytest.raises(CabinetError, match=words):
        pi(source="auto")


@pytest.mark.parametrize("light", [0.2, 3])
def test_exposure_follows_the_face_and_lets_go_in_an_empty_room(ribbon, light):
    ribbon.set(light=light)
    exposure, face = FaceExposure(), Face(0, (0.5, 0.36), (0.2, 0.3))
    with pi(rate=60) as camera:
        for now in range(12):
            if exposure.update(rgba := camera.read().rgba(), [face], now):
                camera.expose(exposure.stops)
    assert np.sign(exposure.stops) == np.sign(1 - light)
    assert WELL_LIT[0] <= rgba[70:104, 142:178, :3].mean() <= WELL_LIT[1]
    assert not exposure.update(rgba, [], 12)
    for now in range(12):
        exposure.update(rgba, [], 12 + HOLD_S + now)
    assert exposure.stops == 0


def test_a_window_behind_a_well_lit_face_changes_nothing():
    rgba = np.full((240, 320, 4), 255, np.uint8)
    rgba[60:180, 200:300] = 100
    assert not FaceExposure().update(rgba, [Face(0, (0.22, 0.5), (0.3, 0.5))], 0)


def test_the_doctor_describes_a_camera_and_notices_a_covered_one(ribbon):
    settings = CameraSettings(source="pi", width=320, height=240, rotation=90)
    assert check_camera(settings).startswith("Pi camera imx708 gives 240×320 at ")
    ribbon.set("black")
    with pytest.raises(CabinetError, match="lens covered"):
        check_camera(settings)
