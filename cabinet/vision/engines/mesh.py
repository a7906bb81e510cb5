"""The default engine: the mesh follows each face from frame to frame, and the detector finds new ones."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from cabinet.vision import models
from cabinet.vision.engines.lookout import Lookout
from cabinet.vision.engines.networks import Detector, Fit, Mesh, Square, same_face
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats

SCORE_TO_START = 3.0
SCORE_TO_KEEP = -1.0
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
        threads = min(threads, _MOST_THREADS)
        self.detector = Detector(models.load(models.DETECTOR, model_dir))
        mesh_model = models.load(models.MESH, model_dir)
        self.meshes = [Mesh(mesh_model) for _ in range(threads)]
        self._pool = ThreadPoolExecutor(threads) if threads > 1 else None
        self._detection: Future[list[Square]] | None = None
        self._lookout = Lookout()
        self._followed: list[Square] = []

    def look(self, rgba: Pixels, now: float) -> list[Floats]:
        fits: list[Fit] = []
        for crop, fit in zip(self._followed, self._fit_all(rgba, self._followed), strict=True):
            if fit.score > SCORE_TO_KEEP and _is_new(fit.crop, fits):
                fits.append(fit)
            else:
                self._lookout.lost(crop, now)
        found = [crop for crop in self._detect(rgba, fits, now) if _is_new(crop, fits)]
        nearest = sorted(found, key=lambda crop: -crop.side)[:MOST_NEW_FACES]
        for fit in self._fit_all(rgba, nearest):
            if fit.score > SCORE_TO_START and _is_new(fit.crop, fits):
                fits.append(fit)
        self._followed = [fit.crop for fit in fits]
        return [fit.landmarks for fit in fits]

    def follow_only(self, indices: Sequence[int]) -> None:
        self._followed = [self._followed[index] for index in indices]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()

    def _detect(self, rgba: Pixels, fits: list[Fit], now: float) -> list[Square]:
        if self._detection:
            if not self._detection.done():
                return []
            finished, self._detection = self._detection, None
            return finished.result()
        if window := self._lookout.window(rgba, [fit.crop for fit in fits], now):
            self.detector.load(rgba, window)
            if not self._pool:
                return self.detector.detect()
            self._detection = self._pool.submit(self.detector.detect)
        return []

    def _fit_all(self, rgba: Pixels, crops: list[Square]) -> list[Fit]:
        if not self._pool or len(crops) < 2:
            return _fit_each(self.meshes[0], rgba, crops)
        each = -(-len(crops) // len(self.meshes))
        shares = [crops[start : start + each] for start in range(0, len(crops), each)]
        jobs = [
            self._pool.submit(_fit_each, mesh, rgba, share)
            for mesh, share in zip(self.meshes[1:], shares[1:], strict=False)
        ]
        return _fit_each(self.meshes[0], rgba, shares[0]) + [fit for job in jobs for fit in job.result()]


def _is_new(crop: Square, fits: list[Fit]) -> bool:
    return not any(same_face(crop, fit.crop) for fit in fits)


def _fit_each(mesh: Mesh, rgba: Pixels, crops: list[Square]) -> list[Fit]:
    fits = []
    for crop in crops:
        fit = mesh.fit(rgba, crop)
        if fit.crop.apart(crop) > _JUMP or abs(fit.crop.side / crop.side - 1) > 2 * _JUMP:
            fit = mesh.fit(rgba, fit.crop)
        fits.append(fit)
    return fits
