"""Times the tracker and its baselines for `cabinet bench`. They take turns, so other load hits both."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.lab.stock_portrait import RATE, portrait_frames
from cabinet.play.command import SEATS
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


@dataclass(slots=True)
class Baseline:
    ms: float
    faces: float


@dataclass(frozen=True, slots=True)
class Costs:
    """Means for one frame. Times are the CPU time of all threads."""

    faces: float
    tracker_ms: float
    networks_ms: float
    """The time inside the networks alone, for the very calls that the tracker made."""
    empty_room_ms: float
    baseline: Baseline | None


def measure_costs(video: Path | None, model_dir: str) -> Costs:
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
    if landmarker:
        landmarker.close()
    networks_s = engine.detector.cpu_s + engine.meshes[0].cpu_s
    return Costs(
        faces / frames,
        1000 * ours_s / frames,
        1000 * networks_s / frames,
        _empty_room_ms(model_dir),
        Baseline(1000 * theirs_s / frames, their_faces / frames) if landmarker else None,
    )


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
