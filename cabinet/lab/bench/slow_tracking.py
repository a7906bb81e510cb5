"""The real vision loop and its threads, with the networks slowed to what a Pi 4 is thought to need."""

import socket
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.core.link import Link, LinkClosedError
from cabinet.lab.bench.figure import Figure
from cabinet.lab.stock_portrait import write_portrait_video
from cabinet.play.command import SEATS
from cabinet.vision.cameras.camera import Camera
from cabinet.vision.engines.engine import Priority
from cabinet.vision.engines.mesh import MeshEngine, Picture, Track
from cabinet.vision.engines.networks import Detector, Mesh, Network
from cabinet.vision.engines.scheduler import Task
from cabinet.vision.frames import FrameNote, Pixels, SharedFrames
from cabinet.vision.messages import Report, StartConfig, TrackerOptions
from cabinet.vision.people.crowd import MOST_FACES
from cabinet.vision.people.reading import Floats
from cabinet.vision.settings import CameraSettings, FaceSettings
from cabinet.vision.tracker import Tracked
from cabinet.vision.worker import VisionProcess

MESH_S, DETECTOR_S, WORKERS = 0.022, 0.044, 3
_MEASURED_S = 10.0
_FINDING_S = 30.0


class _Slow(Network):
    run_s: float

    def _run(self, picture: Pixels | Floats) -> tuple[Floats, Floats]:
        until = time.monotonic() + self.run_s
        outputs = super()._run(picture)
        time.sleep(max(0.0, until - time.monotonic()))
        return outputs


class _SlowMesh(_Slow, Mesh):
    run_s = MESH_S


class _SlowDetector(_Slow, Detector):
    run_s = DETECTOR_S


class _SlowEngine(MeshEngine):
    detector_type, mesh_type = _SlowDetector, _SlowMesh

    def __init__(self, model_dir: str) -> None:
        super().__init__(model_dir, WORKERS)
        self.submitted: dict[float, float] = {}
        self.waits: list[float] = []
        self.runs: list[float] = []
        self.gaps: list[float] = []

    def submit(self, rgba: Pixels, now: float, on_ready: Callable[[], None]) -> None:
        self.submitted[now] = time.monotonic()
        super().submit(rgba, now, on_ready)

    def _run(self, mesh: Mesh, task: Task, picture: Picture) -> None:
        began, served_at, priority = time.monotonic(), task.served_at, task.priority
        second_try = isinstance(task, Track) and task.second_try
        super()._run(mesh, task, picture)
        if second_try:
            return
        if priority is Priority.PLAYER:
            self.waits.append(began - self.submitted[picture.at])
            self.runs.append(time.monotonic() - began)
        elif self.waits:
            self.gaps.append(picture.at - served_at)


class _SlowVision(VisionProcess):
    def __init__(self, link: Link, config: StartConfig) -> None:
        super().__init__(link, config)
        self.engine = _SlowEngine(config.camera.model_dir)
        self.delays: list[float] = []
        """Of each frame on which all four players were measured."""

    def _open_engine(self) -> MeshEngine:
        return self.engine

    def _report(self, note: FrameNote, tracked: Tracked, camera: Camera) -> None:
        super()._report(note, tracked, camera)
        if sum(face.id in self._crowd.seated for face in tracked.measured) == SEATS:
            self.delays.append(time.monotonic() - tracked.at)

    def run(self) -> None:
        with suppress(LinkClosedError):
            super().run()


def measure_slow_tracking(model_dir: str) -> list[Figure]:
    """Four players and two who wait, on a video of 30 frames a second."""
    ours, theirs = socket.socketpair()
    with tempfile.TemporaryDirectory() as folder, closing(SharedFrames.create()) as frames, theirs:
        video = write_portrait_video(Path(folder) / "six.mp4", people=MOST_FACES, size=(960, 300))
        options = TrackerOptions(FaceSettings())
        config = StartConfig(
            CameraSettings(source=str(video), model_dir=model_dir), frames.descriptor, options
        )
        vision = _SlowVision(Link(theirs), config)
        thread = threading.Thread(target=vision.run)
        thread.start()
        try:
            _play(Link(ours), options)
        finally:
            ours.close()
            thread.join()
    if not (delays := vision.delays):
        raise CabinetError(f"the {MOST_FACES} stock portraits were not found and followed")
    # A run includes cutting the face out.
    waits = np.array(vision.engine.waits) / median(vision.engine.runs)
    return [
        Figure(
            "Four players, with a Pi 4's slow networks",
            len(delays) / _MEASURED_S,
            "readings a second",
            at_least=28,
        ),
        # Other programs stretch the runs, and the figures then describe a slower computer.
        Figure("A slow run, mean", 1000 * mean(vision.engine.runs), "ms"),
        Figure("A player's wait for a worker, median", float(np.median(waits)), "runs"),
        Figure("A player's wait for a worker, longest", float(waits.max()), "runs", at_most=2),
        Figure("From a frame to its faces, median", 1000 * median(delays), "ms"),
        Figure("A bystander's or the detector's longest wait", max(vision.engine.gaps), "s", at_most=0.7),
    ]


def _play(link: Link, options: TrackerOptions) -> None:
    """Stands in for the game, and seats four once everyone has been found."""
    until = time.monotonic() + _FINDING_S
    while time.monotonic() < until:
        for report in (it for it in link.receive(0.1) if isinstance(it, Report)):
            if not options.seated and len(report.faces) == MOST_FACES:
                players = tuple(face.id for face in report.faces[:SEATS])
                link.send(options := replace(options, seated=frozenset(players), filmed=players))
                until = time.monotonic() + _MEASURED_S
