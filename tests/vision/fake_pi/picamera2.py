"""Stands in for picamera2 0.3.36, with its failures. It films the stock portrait.

`tests.vision.ribbon` says what is attached and how it behaves, through a file, so that this also works in
the vision process. Where the real library would wait for ever, this one does too, or raises `DeadlockError`.
"""

import json
import os
import threading
import time
from pathlib import Path

import numpy as np

from cabinet.lab.stock_portrait import CHOMP_EVERY_S, RATE, portrait_frames

_MODES = {
    "imx708": [
        ((1536, 864), 10, 120.13, (768, 432, 3072, 1728)),
        ((2304, 1296), 10, 56.03, (0, 0, 4608, 2592)),
        ((4608, 2592), 10, 14.35, (0, 0, 4608, 2592)),
    ],
    "imx219": [
        ((640, 480), 10, 103.33, (1000, 752, 1280, 960)),
        ((1640, 1232), 10, 41.85, (0, 0, 3280, 2464)),
        ((1920, 1080), 10, 47.57, (680, 692, 1920, 1080)),
        ((3280, 2464), 10, 21.19, (0, 0, 3280, 2464)),
        ((1640, 1232), 8, 83.7, (0, 0, 3280, 2464)),
    ],
}
_EVERY_MODULE = ("FrameDurationLimits", "ExposureValue", "AeExposureMode", "AeFlickerMode", "AeFlickerPeriod")
_CONTROLS = {"imx708": (*_EVERY_MODULE, "AfMode", "LensPosition"), "imx219": _EVERY_MODULE}
_FORMATS = ("XBGR8888", "BGR888", "RGB888")
EXPOSURE_US, READOUT_NS = 10_000, 18_000_000

opened = []


class DeadlockError(AssertionError):
    pass


def _world():
    return json.loads(Path(os.environ["FAKE_PI_CAMERA"]).read_text())


if _world()["state"] == "wrong numpy":
    raise ValueError("numpy.dtype size changed, may indicate binary incompatibility")


class Picamera2:
    @staticmethod
    def global_camera_info():
        world = _world()
        models = [] if world["state"] == "unplugged" else world["models"]
        return [
            {"Id": f"/base/{'i2c' if model in _MODES else 'usb'}@0/{model}", "Num": number, "Model": model}
            for number, model in sorted(enumerate(models), key=lambda pair: pair[1] not in _MODES)
        ]

    def __init__(self, camera_num=0):
        self._model = self.global_camera_info()[camera_num]["Model"]
        if _world()["state"] == "busy":
            raise RuntimeError("Camera __init__ sequence did not complete.")
        time.sleep(_world()["opening_s"])
        self.camera_controls = dict.fromkeys(_CONTROLS.get(self._model, ()), (0, 1, 0))
        self.in_force = {}
        self.started = False
        self.is_open = True
        self._configuration = None
        self._modes_read = False
        self._waiting_jobs = 0
        self._noise = np.random.default_rng(0)
        opened.append(self)

    @property
    def sensor_modes(self):
        if self._model not in _MODES:
            return [{"format": "MJPEG"}]
        if not self._modes_read:
            self._modes_read = True
            self.configure(self.create_video_configuration())
        keys = ("size", "bit_depth", "fps", "crop_limits")
        return [dict(zip(keys, mode, strict=True)) for mode in _MODES[self._model]]

    def create_video_configuration(self, main=None, sensor=None, controls=None):
        if unknown := set(main or ()) - {"size", "format"}:
            raise ValueError(f"Bad key {unknown.pop()!r}")
        main = {"format": "XBGR8888", "size": (1280, 720), **(main or {})}
        main["size"] = tuple(length & ~1 for length in main["size"])
        return {"main": main, "sensor": sensor, "controls": controls or {}, "buffer_count": 6}

    def configure(self, configuration):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        if configuration["main"]["format"] not in _FORMATS:
            raise RuntimeError("Invalid camera configuration")
        self._configuration = configuration
        if _world()["state"] == "other format":
            configuration["main"]["format"] = "XBGR8888"
        self.in_force = {}
        self.set_controls(configuration["controls"])

    def camera_configuration(self):
        return self._configuration

    def set_controls(self, controls):
        for name, value in controls.items():
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
            self.in_force[name] = value

    def start(self):
        self._frames = list(portrait_frames(CHOMP_EVERY_S, size=self._configuration["main"]["size"]))
        self._number = 0
        self.started = True

    def capture_arrays(self, names=("main",), wait=None):
        world = _world()
        if world["state"] == "hung":
            threading.Event().wait()
        if world["state"] == "unplugged" or not self.started:
            if not wait:
                raise DeadlockError("a capture with no time limit")
            self._waiting_jobs += 1
            raise TimeoutError
        time.sleep(self.in_force["FrameDurationLimits"][0] / 1e6)
        self._number += world["state"] != "frozen"
        light = (
            0 if world["state"] == "black" else world["light"] * 2 ** self.in_force.get("ExposureValue", 0)
        )
        bgr = self._frames[self._number % round(CHOMP_EVERY_S * RATE)]
        bgr = bgr.copy() if light == 1 else np.minimum(bgr * np.float32(light), 255).astype(np.uint8)
        if world["state"] != "frozen":
            bgr[0] ^= self._noise.integers(2, size=bgr[0].shape, dtype=np.uint8)
        # The names read backwards.
        rgb = np.ascontiguousarray(bgr[..., ::-1])
        padded = np.dstack([rgb, np.full(rgb.shape[:2], 255, np.uint8)])
        arrays = {"RGB888": bgr, "BGR888": rgb, "XBGR8888": padded}
        metadata = {
            "SensorTimestamp": round(time.monotonic() * 1e9) - READOUT_NS,
            "ExposureTime": EXPOSURE_US,
        }
        return [arrays[self._configuration[name]["format"]] for name in names], metadata

    def cancel_all_and_flush(self):
        self._waiting_jobs = 0

    def stop(self):
        if self._waiting_jobs:
            raise DeadlockError("stop() waits behind a capture that timed out")
        self.started = False

    def close(self):
        self.stop()
        self.is_open = False
