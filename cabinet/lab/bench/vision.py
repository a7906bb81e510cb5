"""What tracking costs, beside its bare networks and beside FaceLandmarker, on the same frames in one run."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.lab.bench.figure import Figure
from cabinet.lab.bench.slow_tracking import measure_slow_tracking
from cabinet.lab.stock_portrait import RATE, portrait_frames
from cabinet.play.command import SEATS
from cabinet.settings.live import in_force
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.cameras.video import read_video
from cabinet.vision.engines.landmarker import LandmarkerEngine
from cabinet.vision.engines.mesh import MeshEngine
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.settings import FaceSettings
from cabinet.vision.tracker import Tracker

MOST_FRAMES = 400
_TURN_FRAMES = 20
"""With shorter turns, each would mostly be timed refilling the caches that the other emptied."""
_STOCK_S = 4.0
_SIZE = (1280, 720)

log = logging.getLogger(__name__)


def measure(video: Path | None) -> list[Figure]:
    """The baseline cuts this process off from the network for good."""
    home = find_home()
    model_dir = in_force(home).camera.model_dir
    return [*measure_cpu(video, model_dir), *measure_slow_tracking(model_dir)]


def measure_cpu(video: Path | None, model_dir: str) -> list[Figure]:
    """Means for one frame. Times are the CPU time of all threads. The two take turns, so load hits both."""
    engine = MeshEngine(model_dir)
    tracker = Tracker(engine, Crowd(FaceSettings()))
    landmarker = _landmarker(model_dir)
    frames = faces = their_faces = 0
    ours_s = theirs_s = 0.0
    shots = islice(read_video(video) if video else _stock_scene(), MOST_FRAMES)
    while turn := [(shot.rgba(), shot.taken_at) for shot in islice(shots, _TURN_FRAMES)]:
        frames += len(turn)
        began = time.process_time()
        faces += sum(len(tracker.track(rgba, at)) for rgba, at in turn)
        ours_s += (between := time.process_time()) - began
        if landmarker:
            their_faces += sum(len(landmarker.detect(rgba, at).face_landmarks) for rgba, at in turn)
            theirs_s += time.process_time() - between
    networks_s = engine.detector.cpu_s + engine.meshes[0].cpu_s
    figures = [
        Figure("Faces tracked", faces / frames, "a frame"),
        Figure("Tracking", 1000 * ours_s / frames, "ms of CPU a frame"),
        # With no face there is no mesh to compare with, only the watch for a newcomer.
        Figure(
            "Tracking beside its bare networks",
            ours_s / networks_s,
            "times",
            at_most=1.35 if faces >= frames else None,
        ),
        Figure("Tracking an empty room", _empty_room_ms(model_dir), "ms of CPU a frame"),
    ]
    if landmarker:
        landmarker.close()
        figures += [
            Figure("Faces that FaceLandmarker tracked", their_faces / frames, "a frame"),
            Figure("FaceLandmarker", 1000 * theirs_s / frames, "ms of CPU a frame"),
            # It spends nothing on a face that it misses, so the target holds only if it finds about as many.
            Figure(
                "FaceLandmarker beside tracking",
                theirs_s / ours_s,
                "times",
                at_least=4 if their_faces >= 0.9 * faces else None,
            ),
        ]
    return figures


def _landmarker(model_dir: str) -> LandmarkerEngine | None:
    try:
        return LandmarkerEngine(model_dir)
    except CabinetError as error:
        log.warning("FaceLandmarker is left out of the comparison: %s", error)
        return None


def _stock_scene() -> Iterator[Shot]:
    for number, bgr in enumerate(portrait_frames(_STOCK_S, SEATS, _SIZE)):
        yield Shot(bgr, number / RATE)


def _empty_room_ms(model_dir: str) -> float:
    room = np.full((_SIZE[1], _SIZE[0], 4), 110, np.uint8)
    frames = round(_STOCK_S * RATE)
    with closing(MeshEngine(model_dir)) as engine:
        tracker = Tracker(engine, Crowd(FaceSettings()))
        began = time.process_time()
        for number in range(frames):
            tracker.track(room, number / RATE)
        return 1000 * (time.process_time() - began) / frames
