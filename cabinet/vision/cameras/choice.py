"""Opens the camera that the settings name."""

from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras.camera import Camera
from cabinet.vision.cameras.pi import NoPiCameraError, PiCamera
from cabinet.vision.cameras.source import parse_source
from cabinet.vision.cameras.video import VideoCamera
from cabinet.vision.cameras.webcam import Webcam, webcam_numbers
from cabinet.vision.settings import CameraSettings


def open_camera(settings: CameraSettings) -> Camera:
    source = parse_source(settings.source)
    if isinstance(source, Path):
        return VideoCamera(source)
    if isinstance(source, int):
        return Webcam(source, settings)
    return PiCamera(settings) if source == "pi" else _first_that_works(settings)


def _first_that_works(settings: CameraSettings) -> Camera:
    faults = []
    try:
        return PiCamera(settings)
    except NoPiCameraError:
        pass
    except CabinetError as error:
        faults.append(error)
    for number in webcam_numbers():
        try:
            return Webcam(number, settings)
        except CabinetError as error:
            faults.append(error)
    raise faults[0] if faults else CabinetError("no camera was found: attach a Pi camera or a USB webcam")
