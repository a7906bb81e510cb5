"""The little of libcamera's Python binding that goes with the fake picamera2."""

from enum import IntEnum
from types import SimpleNamespace

controls = SimpleNamespace(
    AfModeEnum=IntEnum("AfModeEnum", "Manual Auto Continuous", start=0),
    AeExposureModeEnum=IntEnum("AeExposureModeEnum", "Normal Short Long Custom", start=0),
    AeFlickerModeEnum=IntEnum("AeFlickerModeEnum", "Off Manual Auto", start=0),
)
