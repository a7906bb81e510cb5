"""The vision process: it reads the camera, shares each picture and reports the faces in it."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from typing import TypeVar

import cv2

from cabinet.core.backoff import Backoff
from cabinet.core.errors import CabinetError
from cabinet.core.link import Link
from cabinet.vision.cameras.camera import Camera, Shot
from cabinet.vision.cameras.choice import open_camera
from cabinet.vision.cameras.exposure import FaceExposure
from cabinet.vision.cameras.feed import Feed
from cabinet.vision.cameras.health import PictureHealth
from cabinet.vision.close_ups import close_ups
from cabinet.vision.engines.choice import open_engine
from cabinet.vision.engines.engine import Engine
from cabinet.vision.frames import FrameNote, Pixels, SharedFrames
from cabinet.vision.messages import CameraFault, Report, Settle, StartConfig, TrackerOptions
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.tracker import Tracked, Tracker

EASED_RATE = 15
"""Frames a second while the cabinet is hot or late. Any slower, and quick chomps would slip through."""
OPENING_S = 20.0
"""A camera that takes longer than this to open has hung."""
_JITTER_S = 0.012
_MEMORY_S = 1.0
_LONGEST_RETRY_S = 3.0
_HEARTBEAT_S = 0.5
_CORES_FOR_THE_GAME = 1
_LEAST_THREADS = 2
"""So that tracked faces never wait for the detector."""

_Result = TypeVar("_Result")


class _HungError(CabinetError):
    """Only a new process can try again."""


def serve(link: Link, config: StartConfig) -> None:
    VisionProcess(link, config).run()


class VisionProcess:
    def __init__(self, link: Link, config: StartConfig) -> None:
        self._link = link
        self._settings = config.camera
        self._frames = SharedFrames(config.frames_descriptor)
        self._crowd = Crowd(config.options.settings)
        if config.memory:
            self._crowd.recall(config.memory)
        self._exposure = FaceExposure()
        self._remembered_at = float("-inf")
        self._remembered_ids = 0
        self._camera_fault: CameraFault | None = None
        self._waiter = ThreadPoolExecutor(1)
        self._apply(config.options)

    def run(self) -> None:
        engine, camera = self._open()
        tracker = Tracker(engine, self._crowd)
        with closing(engine), closing(Feed(camera)) as feed:
            health = PictureHealth(camera.live, self._with_heartbeat(feed.take).taken_at)
            tracked_at = float("-inf")
            while True:
                # A frame that is finished interrupts the wait for the next.
                shot = feed.wait()
                self._receive(0.0)
                if shot and not (self._eased_off and shot.taken_at - tracked_at < 1 / EASED_RATE - _JITTER_S):
                    tracked_at = shot.taken_at
                    health.check(shot)
                    if health.fault:
                        self._link.send(CameraFault(health.fault))
                    elif health.has_seen:
                        engine.submit(self._share(shot, engine.make_room()), shot.taken_at, feed.interrupt)
                    else:
                        self._repeat_fault()
                while tracked := tracker.collect():
                    note = self._publish(tracked)
                    if not health.fault:
                        self._report(note, tracked, camera)

    def _open_engine(self) -> Engine:
        return open_engine(
            self._settings, max(_LEAST_THREADS, len(os.sched_getaffinity(0)) - _CORES_FOR_THE_GAME)
        )

    def _open(self) -> tuple[Engine, Camera]:
        """Waits for the models and the camera here, which costs far less than a new process for each try."""
        backoff = Backoff(_LONGEST_RETRY_S)
        engine = None
        while True:
            try:
                engine = engine or self._open_engine()
                return engine, self._with_heartbeat(lambda: open_camera(self._settings))
            except _HungError:
                raise
            except CabinetError as error:
                self._camera_fault = CameraFault(str(error))
                backoff.failed(time.monotonic())
                while not backoff.due(time.monotonic()):
                    self._repeat_fault()
                    self._receive(_HEARTBEAT_S)

    def _with_heartbeat(self, work: Callable[[], _Result]) -> _Result:
        """A camera can take longer to start than the game lets us be silent."""
        job = self._waiter.submit(work)
        deadline = time.monotonic() + OPENING_S
        while not wait([job], _HEARTBEAT_S).done:
            if time.monotonic() > deadline:
                raise _HungError(f"the camera hangs: it did not open within {OPENING_S:g} s")
            self._repeat_fault()
            self._receive(0.0)
        return job.result()

    def _repeat_fault(self) -> None:
        """The game times our silences only once we have spoken."""
        if self._camera_fault:
            self._link.send(self._camera_fault)

    def _receive(self, timeout_s: float) -> None:
        for message in self._link.receive(timeout_s):
            if isinstance(message, Settle):
                self._crowd.settle()
            else:
                self._apply(message)
        self._crowd.forget(time.monotonic())

    def _apply(self, options: TrackerOptions) -> None:
        self._crowd.settings = options.settings
        self._crowd.seated = options.seated
        self._eased_off, self._filmed = options.eased_off, options.filmed

    def _share(self, shot: Shot, in_work: int) -> Pixels:
        """The tracker reads the very pixels that the game will draw. Frames are published in this order."""
        bgr = shot.upright(self._settings.rotation)
        rgba = self._frames.begin(self._note(bgr, shot.taken_at, in_work))
        cv2.cvtColor(bgr, cv2.COLOR_BGR2RGBA, dst=rgba)
        return rgba

    def _publish(self, tracked: Tracked) -> FrameNote:
        # At the full rate the seats take turns, which halves the work here and in the frame loop.
        due = self._filmed if self._eased_off else self._filmed[self._frames.next_number() % 2 :: 2]
        wanted = [face for face in tracked.measured if face.id in due]
        filmed = close_ups(tracked.rgba, wanted, tracked.faces)
        return self._frames.publish(self._note(tracked.rgba, tracked.at), self._filmed, filmed)

    def _note(self, pixels: Pixels, at: float, ahead: int = 0) -> FrameNote:
        return FrameNote(self._frames.next_number() + ahead, pixels.shape[1], pixels.shape[0], at)

    def _report(self, note: FrameNote, tracked: Tracked, camera: Camera) -> None:
        rgba, now, faces, _ = tracked
        # The memory goes first, so that the game never holds an id that a new process would give out again.
        if now - self._remembered_at > _MEMORY_S or self._crowd.ids_given != self._remembered_ids:
            self._remembered_at, self._remembered_ids = now, self._crowd.ids_given
            self._link.send(self._crowd.memory())
        self._link.send(Report(note, tuple(faces), camera.name))
        if self._exposure.update(rgba, faces, now):
            camera.expose(self._exposure.stops)
