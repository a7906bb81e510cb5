"""Decides where to cut, and makes the cut."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.music.cutter.features import Curve, Features, listen
from cabinet.music.cutter.seams import LEAST_MATCH, SEAM_S, Seams
from cabinet.music.cutter.tempo import Metre, Tempo
from cabinet.sound.decode import LONGEST_THEME_S
from cabinet.sound.synth import RATE, Samples, frames, gain

USUAL_BARS = 16
SHORTEST_SOURCE_S = 4
SILENCE_DB = -60
_BEFORE_ATTACK_S = 0.006
_FEWEST_UNASKED_BARS = 4
_BLUES_BARS = 12
_SEAM_WEIGHT = 3.0
"""The log odds that a seam which matches gives to a tempo, against its half or double."""


@dataclass(frozen=True, slots=True)
class Shape:
    """The loop that is asked for."""

    bars: int | None = None
    """None is the usual length or, if that has no seam that matches, the nearest that has."""
    beats_per_bar: int | None = None
    """None chooses between 3 and 4."""
    bpm_hint: float | None = None


class ShapeError(CabinetError):
    """The recording has no loop of the shape that was asked for, but it has one of the shape `instead`."""

    def __init__(self, cause: str, instead: Shape) -> None:
        super().__init__(cause)
        self.instead = instead


@dataclass(frozen=True, slots=True)
class Plan:
    features: Features
    tempo: Tempo
    metre: Metre
    downbeats: Curve
    matches: dict[float, float]
    """For each downbeat at which the loop could start, how well its seam would match. 1 is perfectly."""
    bars: int

    @property
    def length_s(self) -> float:
        return self.bars * self.metre.bar_s

    @property
    def downbeat(self) -> float:
        return max(self.matches, key=self.matches.__getitem__)

    @property
    def start(self) -> int:
        return frames(max(self.downbeat - _BEFORE_ATTACK_S, 0))

    def cut(self, stereo: Samples) -> Samples:
        """The music that would follow the loop's end fades into its start, at equal power."""
        end = self.start + frames(self.length_s)
        angle = np.linspace(0, np.pi / 2, frames(SEAM_S), dtype=np.float32)[:, None]
        loop = stereo[self.start : end].copy()
        loop[: len(angle)] = loop[: len(angle)] * np.sin(angle) + stereo[end:][: len(angle)] * np.cos(angle)
        return loop


def plan_loop(stereo: Samples, shape: Shape, name: str) -> Plan:
    """`name` is what the errors call the recording."""
    if np.ptp(stereo[:, 0]) + np.ptp(stereo[:, 1]) < 4 * gain(SILENCE_DB):
        raise CabinetError(f"{name} is silent")
    if len(stereo) < frames(SHORTEST_SOURCE_S):
        raise CabinetError(f"{name} is too short to find a tempo in: it lasts {len(stereo) / RATE:.1f} s")
    features = listen(stereo)
    tempo = Tempo(features)
    if not tempo.candidates:
        raise CabinetError(
            f"{name} has no steady beat: it may be speech, noise, or music whose tempo wanders"
        )
    counter = _Counter(features, tempo)
    seams = counter.settle(shape)
    bars = shape.bars or USUAL_BARS
    if shape.bars is None and bars <= seams.most_bars:
        bars = seams.nearest_match(bars, _FEWEST_UNASKED_BARS) or bars
    if seams.best_match(bars) >= LEAST_MATCH:
        return Plan(features, tempo, seams.metre, seams.downbeats, seams.matches(bars), bars)

    cause = _why_not(seams, bars, name)
    if instead := counter.working_shape(shape, seams):
        raise ShapeError(cause, instead)
    raise CabinetError(
        f"{cause}. No other length has a seam that matches: use a longer recording, or one that repeats"
    )


class _Counter:
    def __init__(self, features: Features, tempo: Tempo) -> None:
        self._tempo = tempo
        self._seams = functools.cache(lambda metre: Seams(features, tempo.refined(metre)))

    def settle(self, shape: Shape) -> Seams:
        """The likeliest way of counting. A close call with half or double time goes to the better seam."""
        odds = self._tempo.odds(shape.bars or USUAL_BARS, shape.beats_per_bar, shape.bpm_hint)
        best = max(odds, key=odds.__getitem__)
        lengths = (shape.bars,) if shape.bars else (USUAL_BARS, _BLUES_BARS)

        def odds_with_seam(metre: Metre) -> float:
            match = max(map(self._seams(metre).best_match, lengths))
            return odds[metre] + _SEAM_WEIGHT * min(max(match / LEAST_MATCH, 0), 1)

        # A shorter loop nearly always matches better, so a seam may not argue for a less usual tempo.
        rivals = [
            metre
            for metre in odds
            if odds[metre] > odds[best] - _SEAM_WEIGHT
            and math.isclose(abs(math.log2(metre.bpm / best.bpm)), 1, abs_tol=0.02)
            and metre.oddness < best.oddness
        ]
        return self._seams(max([best, *rivals], key=odds_with_seam))

    def working_shape(self, shape: Shape, seams: Seams) -> Shape | None:
        """Another length can change the count, so each is tried, and the count is spelt out if it does."""
        if not (bars := seams.nearest_match(shape.bars or USUAL_BARS)):
            return None
        shapes = replace(shape, bars=bars), Shape(bars, seams.metre.beats_per_bar, round(seams.metre.bpm, 1))
        settled = ((other, self.settle(other)) for other in shapes)
        return next((other for other, found in settled if found is seams), None)


def _why_not(seams: Seams, bars: int, name: str) -> str:
    metre = seams.metre
    asked = f"{bars} bars of {metre.beats_per_bar} beats at {metre.bpm:.1f} bpm"
    lasting = f"{asked} take {bars * metre.bar_s:.1f} s"
    if bars > seams.room:
        return f"{name} is too short: {lasting}, and only {seams.room} fit"
    if bars > seams.most_bars:
        return f"{lasting}, past the limit of {LONGEST_THEME_S} s for a theme"
    return (
        f"the music of {name} differs at the two ends of any {asked}: "
        f"the best seam matches by {seams.best_match(bars):.2f}, and {LEAST_MATCH} is needed"
    )
