"""The real adapter over a stand-in for OpenCV's Video4Linux capture."""

import cv2
import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras import webcam
from cabinet.vision.cameras.choice import open_camera
from cabinet.vision.settings import CameraSettings

REAL_CAPTURE = cv2.VideoCapture


class Capture:
    def __init__(self, number, working):
        self.number, self.properties, self._working = number, {}, working

    def set(self, name, value):
        REAL_CAPTURE().set(name, value)  # It refuses some types.
        self.properties[name] = value

    def grab(self):
        return self.number in self._working

    def retrieve(self):
        return True, np.full((48, 64, 3), 100, np.uint8)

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


def test_exposure_changes_the_picture(usb):
    dark, plain, light = (
        open_camera(CameraSettings(source="2", exposure=stops)).read().bgr.mean() for stops in (-1, 0, 1)
    )
    assert dark < plain == 100 < light


def test_a_webcam_with_no_flicker_control_still_works(usb, caplog):
    assert open_camera(CameraSettings(source="2", mains_flicker=50)).read().bgr.shape == (48, 64, 3)
    assert "ignores camera.mains_flicker" in caplog.text
