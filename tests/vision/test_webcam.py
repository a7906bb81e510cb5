"""The real adapter over a stand-in for OpenCV's Video4Linux capture."""

import itertools
import struct
import time

import cv2
import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras import webcam
from cabinet.vision.cameras.choice import open_camera
from cabinet.vision.settings import CameraSettings

REAL_CAPTURE = cv2.VideoCapture
JPEG = cv2.imencode(".jpg", np.full((48, 64, 3), 100, np.uint8))[1].tobytes()
PADDED = JPEG[:-2] + bytes(range(1, 40)) + JPEG[-2:]


class Capture:
    def __init__(self, number, working):
        self.number, self.properties, self._working = number, {}, working
        self.frames, self.stamp_ms = itertools.repeat(JPEG), 0.0

    def set(self, name, value):
        REAL_CAPTURE().set(name, value)  # It refuses some types.
        self.properties[name] = value

    def grab(self):
        return self.number in self._working

    def retrieve(self):
        """As OpenCV's does, with the real decoder."""
        bgr = cv2.imdecode(np.frombuffer(next(self.frames), np.uint8), cv2.IMREAD_COLOR)
        return bgr is not None, bgr

    def get(self, name):
        return {cv2.CAP_PROP_POS_MSEC: self.stamp_ms}[name]

    def release(self):
        self.properties = None


class Usb:
    """Device 0 is a Pi's codec, 1 is a webcam's metadata, and 2 is its picture."""

    def __init__(self, monkeypatch, folder):
        self.working, self.opened = {2}, []
        (descriptions := folder / "class").mkdir()
        for number, place in enumerate(("platform/codec", "platform/pcie/usb1/a", "platform/pcie/usb1/b")):
            (folder / place).mkdir(parents=True)
            (descriptions / f"video{number}").symlink_to(folder / place)
            (folder / f"video{number}").touch()
        monkeypatch.setattr(webcam, "DEVICES", folder)
        monkeypatch.setattr(webcam, "DESCRIPTIONS", descriptions)
        monkeypatch.setattr(cv2, "VideoCapture", self._open)

    def _open(self, number, backend):
        self.opened.append(Capture(number, self.working))
        return self.opened[-1]


@pytest.fixture
def usb(monkeypatch, tmp_path_factory, ribbon):
    ribbon.set("unplugged")
    return Usb(monkeypatch, tmp_path_factory.mktemp("devices"))


def test_auto_passes_over_devices_that_give_no_picture(usb):
    assert open_camera(CameraSettings()).name == "webcam 2"
    assert [(capture.number, capture.properties is None) for capture in usb.opened] == [(1, True), (2, False)]
    assert usb.opened[-1].properties[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


@pytest.mark.parametrize(("source", "words"), [("7", "not plugged in"), ("/dev/video1", "gives no picture")])
def test_a_webcam_that_does_not_open_says_why(usb, source, words):
    with pytest.raises(CabinetError, match=words):
        open_camera(CameraSettings(source=source))


def test_an_unplugged_webcam_is_noticed(usb):
    camera = open_camera(CameraSettings(source="2"))
    usb.working.clear()
    with pytest.raises(CabinetError, match="is it unplugged"):
        camera.read()


@pytest.mark.parametrize("bad", [b"", JPEG[:60], bytes(900)], ids=["empty", "cut", "zeros"])
def test_frames_that_do_not_decode_are_skipped_however_many_there_are_in_all(usb, bad):
    camera = open_camera(CameraSettings(source="2"))
    usb.opened[-1].frames = itertools.cycle([bad, JPEG, bad, bad, JPEG])
    assert {camera.read().bgr.mean() for _ in range(3 * webcam.MOST_BAD_FRAMES)} == {100}


def test_a_webcam_that_sends_nothing_else_is_noticed(usb):
    camera = open_camera(CameraSettings(source="2"))
    usb.opened[-1].frames = itertools.repeat(JPEG[:60])
    with pytest.raises(CabinetError, match="only damaged pictures"):
        camera.read()


def test_padded_jpegs_leave_the_log_quiet(usb, capfd):
    camera = open_camera(CameraSettings(source="2"))
    usb.opened[-1].frames = itertools.repeat(PADDED)
    assert camera.read().bgr.mean() == 100
    assert not capfd.readouterr().err
    usb.opened[-1].retrieve()
    assert "extraneous bytes" in capfd.readouterr().err


@pytest.mark.parametrize(("stamp_s", "taken_at"), [(499.96, 499.96), (0, 500), (1.8e9, 500)])
def test_a_picture_has_the_drivers_stamp_if_that_is_on_our_clock(usb, monkeypatch, stamp_s, taken_at):
    camera = open_camera(CameraSettings(source="2"))
    usb.opened[-1].stamp_ms = 1000 * stamp_s
    monkeypatch.setattr(time, "monotonic", lambda: 500.0)
    assert camera.read().taken_at == pytest.approx(taken_at)


def test_it_is_told_to_hold_its_rate_in_dim_light_and_of_the_mains(usb, monkeypatch):
    calls = []
    monkeypatch.setattr(
        webcam.fcntl, "ioctl", lambda _, code, data: calls.append((code, *struct.unpack("Ii", data)))
    )
    open_camera(CameraSettings(source="2", mains_flicker=60))
    assert calls == [(0xC008561C, 0x9A0900 + 3, 0), (0xC008561C, 0x980900 + 24, 2)]


def test_exposure_changes_the_picture(usb):
    dark, plain, light = (
        open_camera(CameraSettings(source="2", exposure=stops)).read().bgr.mean() for stops in (-1, 0, 1)
    )
    assert dark < plain == 100 < light


def test_a_webcam_with_no_flicker_control_still_works(usb, caplog):
    assert open_camera(CameraSettings(source="2", mains_flicker=50)).read().bgr.shape == (48, 64, 3)
    assert "ignores camera.mains_flicker" in caplog.text
