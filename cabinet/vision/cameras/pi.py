"""A Raspberry Pi camera module, through picamera2."""

import os
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras.camera import Shot, capture_time
from cabinet.vision.settings import CameraSettings

_FORMAT = "RGB888"
"""libcamera's names read backwards: this gives B, G, R bytes, as OpenCV's cameras do."""
_WAIT_S = 1.5
_FIRST_WAIT_S = 5.0
_NEARLY_FULL_FIELD = 0.95


class NoPiCameraError(CabinetError):
    """No module is attached, or this is no Pi."""


def _library() -> Any:
    # Left to itself, libcamera logs a paragraph each time that we look for a camera.
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except ModuleNotFoundError as error:
        raise NoPiCameraError("a Pi camera needs picamera2: `sudo apt install python3-picamera2`") from error
    except Exception as error:  # A numpy other than apt's shows up as a ValueError.
        raise CabinetError(f"picamera2 is installed but does not load: {error}") from error
    return Picamera2


def widest_mode(modes: list[dict[str, Any]], settings: CameraSettings) -> dict[str, Any]:
    """The cheapest mode that sees the whole field. Left to choose, libcamera would crop the sides off."""
    fast = [mode for mode in modes if mode["fps"] >= settings.rate] or [max(modes, key=lambda m: m["fps"])]
    field = max(mode["crop_limits"][2] for mode in fast)
    wide = [mode for mode in fast if mode["crop_limits"][2] >= _NEARLY_FULL_FIELD * field]
    sharp = [mode for mode in wide if mode["size"][0] >= settings.width]
    if not sharp:
        return max(wide, key=lambda mode: mode["size"])
    return min(sharp, key=lambda mode: (mode["size"], -mode["bit_depth"]))


class PiCamera:
    live = True

    def __init__(self, settings: CameraSettings) -> None:
        library = _library()
        # libcamera lists webcams too, but may not offer their pictures in our format.
        modules = [
            (place, info)
            for place, info in enumerate(library.global_camera_info())
            if "/usb" not in info["Id"]
        ]
        if not modules:
            raise NoPiCameraError("no Pi camera is attached: check both ends of its ribbon cable")
        place, info = modules[0]
        self.name = f"Pi camera {info['Model']}"
        self._settings = settings
        self._wait_s = _FIRST_WAIT_S
        try:
            self._camera = library(place)
        except (RuntimeError, IndexError) as error:
            raise CabinetError(f"the {self.name} does not open: another program may be using it") from error
        try:
            self._start()
        except (RuntimeError, OSError) as error:
            self.close()
            raise CabinetError(f"the {self.name} does not start: {error}") from error

    def read(self) -> Shot:
        try:
            (bgr,), facts = self._camera.capture_arrays(["main"], wait=self._wait_s)
        except TimeoutError as error:
            raise CabinetError(f"the {self.name} stopped sending pictures: check its ribbon cable") from error
        self._wait_s = _WAIT_S
        # The stamp is in nanoseconds, from when the first row was read out. Its exposure came before.
        return Shot(
            bgr, capture_time(facts.get("SensorTimestamp", 0) / 1e9 - facts.get("ExposureTime", 0) / 1e6)
        )

    def expose(self, stops: float) -> None:
        self._set({"ExposureValue": self._settings.exposure + stops})

    def close(self) -> None:
        # A capture that timed out stays queued, and stop() would wait behind it for ever.
        self._camera.cancel_all_and_flush()
        self._camera.stop()
        self._camera.close()

    def _start(self) -> None:
        settings = self._settings
        # Reading the modes reconfigures the camera, so it comes first.
        mode = widest_mode(self._camera.sensor_modes, settings)
        frame_us = round(1e6 / min(settings.rate, mode["fps"]))
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": (settings.width, settings.height), "format": _FORMAT},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={"FrameDurationLimits": (frame_us, frame_us)},
            )
        )
        if (granted := self._camera.camera_configuration()["main"]["format"]) != _FORMAT:
            raise RuntimeError(f"it gives {granted} pictures, and {_FORMAT} is needed")
        self._focus_and_shutter()
        self.expose(0.0)
        self._camera.start()

    def _focus_and_shutter(self) -> None:
        from libcamera import controls

        if distance := self._settings.focus_distance:
            self._set({"AfMode": controls.AfModeEnum.Manual, "LensPosition": 1 / distance})
        else:
            self._set({"AfMode": controls.AfModeEnum.Continuous})
        # Gain rises before the shutter time does, so that a quick chomp is not blurred away.
        self._set({"AeExposureMode": controls.AeExposureModeEnum.Short})
        if (hertz := self._settings.mains_flicker) and "AeFlickerMode" in self._camera.camera_controls:
            # Lamps brighten twice in each cycle of the mains.
            period_us = round(1e6 / (2 * hertz))
            self._set({"AeFlickerMode": controls.AeFlickerModeEnum.Manual, "AeFlickerPeriod": period_us})

    def _set(self, wanted: dict[str, object]) -> None:
        """Leaves out the controls that this camera lacks, which would raise."""
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in wanted.items() if name in offered})
