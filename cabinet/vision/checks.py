"""For `cabinet doctor`. Each check gives a line on what works, or raises `CabinetError` with the cure."""

import time
from contextlib import closing

from cabinet.core.errors import CabinetError
from cabinet.vision import models
from cabinet.vision.cameras.choice import open_camera
from cabinet.vision.cameras.feed import Feed
from cabinet.vision.cameras.health import PictureHealth
from cabinet.vision.cameras.source import parse_source
from cabinet.vision.engines.choice import open_engine
from cabinet.vision.engines.landmarker import check_processor
from cabinet.vision.settings import CameraSettings

_WATCH_S = 1.0


def check_models(settings: CameraSettings) -> str:
    if settings.engine == "mediapipe":
        # Loading this engine would cut the doctor off from the network.
        check_processor()
        models.load(models.LANDMARKER, settings.model_dir)
    else:
        open_engine(settings).close()
    models.load(models.SEGMENTER, settings.model_dir)
    return f"the models of the {settings.engine} engine are whole"


def check_camera(settings: CameraSettings) -> str:
    """Opens the camera, so it fails while a cabinet is using it."""
    if parse_source(settings.source) == "none":
        return 'the camera is switched off by camera.source = "none"'
    camera = open_camera(settings)
    with closing(Feed(camera)) as feed:
        shot = feed.take()
        began, count = time.monotonic(), 0
        health = PictureHealth(camera.live, shot.taken_at)
        while (elapsed_s := time.monotonic() - began) < _WATCH_S or not health.has_seen:
            health.check(shot := feed.take())
            if health.fault:
                raise CabinetError(health.fault)
            count += 1
    height, width = shot.upright(settings.rotation).shape[:2]
    return f"{camera.name} gives {width}×{height} at {count / elapsed_s:.0f} frames a second"
