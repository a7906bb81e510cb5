"""A USB or laptop webcam, through OpenCV and Video4Linux."""

import fcntl
import logging
import os
import struct
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.core.log import stderr_silenced
from cabinet.vision.cameras.camera import Shot, capture_time
from cabinet.vision.settings import CameraSettings

DEVICES = Path("/dev")
DESCRIPTIONS = Path("/sys/class/video4linux")

# From linux/videodev2.h and linux/v4l2-controls.h. OpenCV has no property for these.
_VIDIOC_S_CTRL = 0xC008561C
_POWER_LINE_FREQUENCY = 0x00980918
_POWER_LINE_VALUES = {50: 1, 60: 2}
_EXPOSURE_AUTO_PRIORITY = 0x009A0903
_GAMMA_PER_STOP = 1.3
_SILENT = 0

MOST_BAD_FRAMES = 40
"""In a row. A few are ordinary, as a webcam starts or when USB is busy."""

log = logging.getLogger(__name__)


def webcam_numbers() -> list[int]:
    """Those that may be cameras. A Pi's codecs and image processor are video devices too."""
    numbers = []
    for entry in DESCRIPTIONS.glob("video[0-9]*"):
        if "/platform/" not in (place := str(entry.resolve())) or "/usb" in place:
            numbers.append(int(entry.name.removeprefix("video")))
    return sorted(numbers)


class Webcam:
    live = True

    def __init__(self, number: int, settings: CameraSettings) -> None:
        self.name = f"webcam {number}"
        device = DEVICES / f"video{number}"
        if not device.exists():
            raise CabinetError(f"{self.name} is not plugged in: there is no {device}")
        if not os.access(device, os.R_OK | os.W_OK):
            raise CabinetError(f"{device} may not be opened: add this user to the group `video`")
        # OpenCV's complaints would bury our one clear message. In 4.11, this is in `cv2` itself.
        getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)
        self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2)
        # Uncompressed, USB 2 carries only 10 frames a second at 1280×720.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
        self._capture.set(cv2.CAP_PROP_FPS, settings.rate)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, float(not settings.focus_distance))
        if not self._capture.grab():
            self.close()
            raise CabinetError(f"{self.name} gives no picture: another program may be using it")
        # Or it may halve its rate in dim light. Some webcams lack this control.
        with suppress(OSError):
            _set_control(device, _EXPOSURE_AUTO_PRIORITY, 0)
        if settings.mains_flicker:
            try:
                _set_control(device, _POWER_LINE_FREQUENCY, _POWER_LINE_VALUES[settings.mains_flicker])
            except OSError as error:
                log.warning("%s ignores camera.mains_flicker: %s", device, error.strerror)
        # Webcams offer only a fixed shutter time, which would not follow the daylight. So we bend the tones.
        curve = 255 * np.linspace(0, 1, 256) ** (_GAMMA_PER_STOP**-settings.exposure)
        self._tones = curve.round().astype(np.uint8) if settings.exposure else None

    def read(self) -> Shot:
        for _ in range(MOST_BAD_FRAMES):
            if not self._capture.grab():
                raise CabinetError(f"{self.name} stopped sending pictures: is it unplugged?")
            taken_at = capture_time(self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            # libjpeg prints a line for each frame that is padded, and OpenCV raises on an empty one.
            with stderr_silenced(), suppress(cv2.error):
                decoded, bgr = self._capture.retrieve()
                if decoded:
                    return Shot(
                        np.asarray(bgr if self._tones is None else cv2.LUT(bgr, self._tones)), taken_at
                    )
        raise CabinetError(f"{self.name} sends only damaged pictures: try another USB port or cable")

    def expose(self, stops: float) -> None:
        """A webcam meters for itself."""

    def close(self) -> None:
        self._capture.release()


def _set_control(device: Path, control: int, value: int) -> None:
    with device.open("r+b", buffering=0) as file:
        fcntl.ioctl(file, _VIDIOC_S_CTRL, struct.pack("Ii", control, value))
