"""The default engine: the mesh follows each face from frame to frame, and the detector finds new ones."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from cabinet.vision import models
from cabinet.vision.engines.crops import Square, clarified, cut_face, cut_window, same_face
from cabinet.vision.engines.denoise import Denoiser
from cabinet.vision.engines.detector_schedule import DetectorSchedule
from cabinet.vision.engines.engine import Measured, Priority
from cabinet.vision.engines.networks import Detector, Fit, Mesh
from cabinet.vision.engines.scheduler import Frame, Scheduler, Task
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats


class Thresholds(NamedTuple):
    """The scores that a face must reach, as logits."""

    detect: float
    start: float
    backing: float
    """How much the detector's score adds to the mesh's, for a start."""
    patience: float
    """How far its scores may fall below zero, summed over frames, before it is dropped."""


CLEAR = Thresholds(detect=-0.6, start=3.0, backing=0.0, patience=1.0)
FAINT = Thresholds(detect=-1.5, start=-3.0, backing=4.0, patience=25.0)
"""For small faces in a noisy picture, where both networks are unsure even of a real one."""
NOISY = CLEAR._replace(patience=FAINT.patience)
"""For larger faces there. The mesh still doubts one that is dimly lit and turned aside."""
FAINT_BELOW = 150
"""The side of a crop, in pixels."""
MOST_NEW_FACES = 4
"""From one look. The rest of a crowd waits for the next look."""
_MOST_THREADS = 3
_JUMP = 0.08
"""A face that moved by this share of its crop was seen off centre, which bends its pose."""


@dataclass(eq=False, slots=True, kw_only=True)
class Track(Task):
    """A face that is followed."""

    number: int
    crop: Square
    detector_score: float | None
    """Until the mesh has agreed that it is a face."""
    doubt: float = 0.0
    second_try: Square | None = None
    """Where to look again, after a jump."""

    def accept(self, fit: Fit, picture: "Picture") -> bool:
        """Moves on to the fit, unless the scores say that there is no face."""
        if self.detector_score is None:
            self.doubt = max(0.0, self.doubt - fit.score)
            is_face = self.doubt < picture.thresholds(self.crop).patience
        else:
            thresholds = picture.thresholds(fit.crop)
            is_face = fit.score + thresholds.backing * self.detector_score > thresholds.start
        if is_face:
            self.crop, self.detector_score, self.second_try = fit.crop, None, None
        return is_face


@dataclass(eq=False, slots=True, kw_only=True)
class Picture(Frame):
    rgba: Pixels
    denoised: Pixels | None
    on_ready: Callable[[], None]
    fits: dict[Track, Fit] = field(default_factory=dict)

    def thresholds(self, crop: Square) -> Thresholds:
        if self.denoised is None:
            return CLEAR
        return FAINT if crop.side < FAINT_BELOW else NOISY


class MeshEngine:
    """With several threads, each takes the scheduler's next run as soon as it is free.

    With one, everything happens inside `submit`, and the same frames always give the same result.
    """

    detector_type, mesh_type = Detector, Mesh

    def __init__(self, model_dir: str, threads: int = 1) -> None:
        self.detector = self.detector_type(models.load(models.DETECTOR, model_dir))
        mesh_model = models.load(models.MESH, model_dir)
        self.meshes = [self.mesh_type(mesh_model) for _ in range(min(threads, _MOST_THREADS))]
        self._detector_schedule = DetectorSchedule()
        self._denoiser = Denoiser()
        self._numbers = count()
        self._scheduler = Scheduler[Picture]()
        self._scheduler.tasks.append(Task(Priority.BYSTANDER, float("-inf"), holds_frame=False))
        self._changed = threading.Condition()
        """Guards the scheduler, the tracks and the detector schedule. No network runs under it."""
        self._closing = False
        self._failure: Exception | None = None
        self._threads = [
            threading.Thread(target=self._work, args=[mesh], daemon=True)
            for mesh in self.meshes
            if threads > 1
        ]
        for thread in self._threads:
            thread.start()

    def make_room(self) -> int:
        with self._changed:
            return self._scheduler.make_room()

    def submit(self, rgba: Pixels, now: float, on_ready: Callable[[], None]) -> None:
        self._denoiser.update(rgba)
        with self._changed:
            self._scheduler.add(Picture(now, rgba=rgba, denoised=self._denoiser.denoised, on_ready=on_ready))
            self._changed.notify_all()
        while not self._threads and (run := self._scheduler.start()):
            self._run(self.meshes[0], *run)

    def collect(self) -> Measured | None:
        with self._changed:
            if self._failure:
                raise self._failure
            if not (picture := self._scheduler.collect()):
                return None
            self._changed.notify_all()
            return Measured(picture.rgba, picture.at, self._landmarks(picture))

    def follow(self, priorities: Mapping[int, Priority | None]) -> None:
        with self._changed:
            for track in self._tracks():
                if priority := priorities.get(track.number, track.priority):
                    track.priority = priority
                else:
                    self._scheduler.tasks.remove(track)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _work(self, mesh: Mesh) -> None:
        try:
            while run := self._await_run():
                self._run(mesh, *run)
        except Exception as error:  # noqa: BLE001 - `collect` raises it on the thread that can report it.
            self._failure = error

    def _await_run(self) -> tuple[Task, Picture] | None:
        with self._changed:
            while not self._closing:
                run = self._scheduler.start()
                if ready := self._scheduler.ready():
                    ready.on_ready()
                if run:
                    # The last run may have made more than one possible.
                    self._changed.notify()
                    return run
                self._changed.wait()
        return None

    def _run(self, mesh: Mesh, task: Task, picture: Picture) -> None:
        if isinstance(task, Track):
            self._measure(mesh, task, picture)
        else:
            self._detect(task, picture)

    def _measure(self, mesh: Mesh, track: Track, picture: Picture) -> None:
        crop = track.second_try or track.crop
        if picture.denoised is None or picture.thresholds(crop) is not FAINT:
            fit = mesh.fit(cut_face(picture.rgba, crop))
        else:
            fit = mesh.fit(clarified(cut_face(picture.denoised, crop)))
        with self._changed:
            if track not in self._scheduler.tasks:
                return
            if not track.second_try and _jumped(crop, fit.crop):
                track.second_try = fit.crop
                self._scheduler.repeat(track)
            elif track.accept(fit, picture):
                picture.fits[track] = fit
                self._scheduler.finish(track, picture)
            else:
                self._lose(track, picture.at)

    def _detect(self, task: Task, picture: Picture) -> None:
        with self._changed:
            followed = [track.crop for track in self._tracks()]
            window = self._detector_schedule.window(picture.rgba, followed, self._denoiser.noise, picture.at)
        found = {}
        if window:
            pixels, thresholds = (
                (picture.rgba, CLEAR) if picture.denoised is None else (picture.denoised, FAINT)
            )
            found = self.detector.detect(cut_window(pixels, window), thresholds.detect)
        with self._changed:
            new = [crop for crop in found if not any(same_face(crop, it.crop) for it in self._tracks())]
            self._scheduler.tasks += [
                Track(
                    Priority.JOINING,
                    picture.at,
                    number=next(self._numbers),
                    crop=crop,
                    detector_score=found[crop],
                )
                for crop in sorted(new, key=lambda crop: -crop.side)[:MOST_NEW_FACES]
            ]
            self._scheduler.finish(task, picture)

    def _landmarks(self, picture: Picture) -> dict[int, Floats | None]:
        """Of two tracks that have met on one face, the one that was measured stays, or else the older."""
        landmarks: dict[int, Floats | None] = {}
        crops: list[Square] = []
        for track in sorted(
            {*picture.fits, *self._tracks()}, key=lambda it: (it not in picture.fits, it.number)
        ):
            if track.detector_score is not None:
                continue
            fit = picture.fits.get(track)
            crop = fit.crop if fit else track.crop
            if not any(same_face(crop, other) for other in crops):
                crops.append(crop)
                landmarks[track.number] = fit.landmarks if fit else None
            elif track in self._scheduler.tasks:
                self._lose(track, picture.at)
        return landmarks

    def _lose(self, track: Track, now: float) -> None:
        self._scheduler.tasks.remove(track)
        if track.detector_score is None:
            self._detector_schedule.lost(track.crop, now)

    def _tracks(self) -> list[Track]:
        return [task for task in self._scheduler.tasks if isinstance(task, Track)]


def _jumped(before: Square, after: Square) -> bool:
    return after.apart(before) > _JUMP or abs(after.side / before.side - 1) > 2 * _JUMP
