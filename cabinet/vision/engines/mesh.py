"""The default engine: the mesh follows each face from frame to frame, and the detector finds new ones."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from cabinet.vision import models
from cabinet.vision.engines.crops import Cut, Square, clarified, cut_face, cut_window, same_face
from cabinet.vision.engines.grain import Grain
from cabinet.vision.engines.lookout import Lookout
from cabinet.vision.engines.networks import Detector, Fit, Mesh
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats


class Bar(NamedTuple):
    """The scores that a face must reach, as logits."""

    detect: float
    start: float
    backing: float
    """How much the detector's score adds to the mesh's, for a start."""
    patience: float
    """How far its scores may fall below zero, summed over frames, before it is dropped."""


CLEAR = Bar(detect=-0.6, start=3.0, backing=0.0, patience=1.0)
FAINT = Bar(detect=-1.5, start=-3.0, backing=4.0, patience=25.0)
"""For small faces in a grainy picture, where both networks are unsure even of a real one."""
FAINT_BELOW = 150
"""The side of a crop, in pixels."""
MOST_NEW_FACES = 4
"""In one frame. The rest of a crowd waits for the next look."""
_MOST_THREADS = 3
_JUMP = 0.08
"""A face that moved by this share of its crop was seen off centre, which bends its pose."""


class MeshEngine:
    """With several threads, faces are shared out among them and the detector runs beside them.

    With one, everything happens inside `look`, and the same frames always give the same result.
    """

    def __init__(self, model_dir: str, threads: int = 1) -> None:
        self.detector = Detector(models.load(models.DETECTOR, model_dir))
        mesh_model = models.load(models.MESH, model_dir)
        self.meshes = [Mesh(mesh_model) for _ in range(min(threads, _MOST_THREADS))]
        self._pool = ThreadPoolExecutor(len(self.meshes)) if threads > 1 else None
        self._detection: Future[dict[Square, float]] | None = None
        self._lookout = Lookout()
        self._grain = Grain()
        self._followed: list[Square] = []
        self._doubts: list[float] = []

    def look(self, rgba: Pixels, now: float) -> list[Floats]:
        self._grain.update(rgba)
        fits: list[Fit] = []
        doubts = []
        for crop, doubt, fit in zip(
            self._followed, self._doubts, self._fit_all(rgba, self._followed), strict=True
        ):
            doubt = max(0.0, doubt - fit.score)
            if doubt < self._bar(crop).patience and _is_new(fit.crop, fits):
                fits.append(fit)
                doubts.append(doubt)
            else:
                self._lookout.lost(crop, now)
        found = self._detect(rgba, fits, now)
        new = sorted((crop for crop in found if _is_new(crop, fits)), key=lambda crop: -crop.side)
        for crop, fit in zip(new, self._fit_all(rgba, new[:MOST_NEW_FACES]), strict=False):
            bar = self._bar(fit.crop)
            if fit.score + bar.backing * found[crop] > bar.start and _is_new(fit.crop, fits):
                fits.append(fit)
                doubts.append(0.0)
        self._followed, self._doubts = [fit.crop for fit in fits], doubts
        return [fit.landmarks for fit in fits]

    def follow_only(self, indices: Sequence[int]) -> None:
        self._followed = [self._followed[index] for index in indices]
        self._doubts = [self._doubts[index] for index in indices]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()

    def _bar(self, crop: Square) -> Bar:
        return FAINT if self._grain.calmed is not None and crop.side < FAINT_BELOW else CLEAR

    def _detect(self, rgba: Pixels, fits: list[Fit], now: float) -> dict[Square, float]:
        if self._detection:
            if not self._detection.done():
                return {}
            finished, self._detection = self._detection, None
            return finished.result()
        if window := self._lookout.window(rgba, [fit.crop for fit in fits], self._grain.noise, now):
            calmed = self._grain.calmed
            cut = cut_window(rgba if calmed is None else calmed, window)
            least_score = (CLEAR if calmed is None else FAINT).detect
            if not self._pool:
                return self.detector.detect(cut, least_score)
            self._detection = self._pool.submit(self.detector.detect, cut, least_score)
        return {}

    def _fit_all(self, rgba: Pixels, crops: list[Square]) -> list[Fit]:
        if not self._pool or len(crops) < 2:
            return self._fit_each(self.meshes[0], rgba, crops)
        each = -(-len(crops) // len(self.meshes))
        ours, *others = (crops[start : start + each] for start in range(0, len(crops), each))
        jobs = [
            self._pool.submit(self._fit_each, mesh, rgba, share)
            for mesh, share in zip(self.meshes[1:], others, strict=False)
        ]
        return self._fit_each(self.meshes[0], rgba, ours) + [fit for job in jobs for fit in job.result()]

    def _fit_each(self, mesh: Mesh, rgba: Pixels, crops: list[Square]) -> list[Fit]:
        fits = mesh.fit([self._cut(rgba, crop) for crop in crops])
        return [
            mesh.fit([self._cut(rgba, fit.crop)])[0] if _jumped(crop, fit.crop) else fit
            for crop, fit in zip(crops, fits, strict=True)
        ]

    def _cut(self, rgba: Pixels, crop: Square) -> Cut:
        calmed = self._grain.calmed
        if calmed is None or self._bar(crop) is CLEAR:
            return cut_face(rgba, crop)
        return clarified(cut_face(calmed, crop))


def _jumped(before: Square, after: Square) -> bool:
    return after.apart(before) > _JUMP or abs(after.side / before.side - 1) > 2 * _JUMP


def _is_new(crop: Square, fits: list[Fit]) -> bool:
    return not any(same_face(crop, fit.crop) for fit in fits)
