"""The `mediapipe` engine: Google's FaceLandmarker with the settings that PacCam gives it."""

import platform
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.core.log import stderr_silenced
from cabinet.play.command import SEATS
from cabinet.vision import models
from cabinet.vision.engines.engine import Measured, Priority
from cabinet.vision.engines.offline import leave_the_network
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import LANDMARKS

CPU_INFO = Path("/proc/cpuinfo")
_NEWER_ARM = {"atomics", "asimddp"}
"""Features of the Pi 5's Cortex-A76 that the Pi 4's A72 lacks."""


def check_processor() -> None:
    if platform.machine() == "aarch64" and not set(CPU_INFO.read_text().split()) >= _NEWER_ARM:
        raise CabinetError('mediapipe would crash on this processor, as on any Pi 4: use the engine "mesh"')


def _import_mediapipe() -> Any:
    # The package reports its use to Google, and has no switch for that.
    leave_the_network()
    try:
        import mediapipe
    except (ImportError, OSError) as error:
        raise CabinetError(f"mediapipe does not load: {error}") from error
    return mediapipe


class LandmarkerEngine:
    def __init__(self, model_dir: str) -> None:
        check_processor()
        model = models.load(models.LANDMARKER, model_dir)
        self._mediapipe = _import_mediapipe()
        tasks = self._mediapipe.tasks
        options = tasks.vision.FaceLandmarkerOptions(
            base_options=tasks.BaseOptions(model_asset_buffer=model),
            running_mode=tasks.vision.RunningMode.VIDEO,
            num_faces=SEATS,
            min_face_detection_confidence=0.4,
            min_tracking_confidence=0.3,
            output_face_blendshapes=True,
            output_facial_transformation_matrixes=True,
        )
        try:
            with stderr_silenced():
                self._landmarker = tasks.vision.FaceLandmarker.create_from_options(options)
        except OSError as error:
            raise CabinetError(f"mediapipe lacks a system library: {error}") from error
        self._stamp_ms = -1
        self._measured: Measured | None = None

    def make_room(self) -> int:
        return 0

    def submit(self, rgba: Pixels, now: float, on_ready: Callable[[], None]) -> None:
        height, width = rgba.shape[:2]
        scale = np.array([width, height, width], np.float32)
        landmarks = [
            np.array([(point.x, point.y, point.z) for point in face[:LANDMARKS]], np.float32) * scale
            for face in self.detect(rgba, now).face_landmarks
        ]
        self._measured = Measured(rgba, now, dict(enumerate(landmarks)))

    def collect(self) -> Measured | None:
        measured, self._measured = self._measured, None
        return measured

    def detect(self, rgba: Pixels, now: float) -> Any:
        """MediaPipe's own work and nothing else, which is the benchmark's baseline."""
        self._stamp_ms = max(self._stamp_ms + 1, round(now * 1000))
        image = self._mediapipe.Image(self._mediapipe.ImageFormat.SRGBA, rgba)
        return self._landmarker.detect_for_video(image, self._stamp_ms)

    def follow(self, priorities: Mapping[int, Priority | None]) -> None:
        """It never follows more than four faces, and we cannot choose which."""

    def close(self) -> None:
        with stderr_silenced():
            self._landmarker.close()
