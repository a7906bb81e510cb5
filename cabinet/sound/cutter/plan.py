"""Decides where to cut, and makes the cut."""

from dataclasses import dataclass

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.sound.cutter.downbeats import find_downbeats
from cabinet.sound.cutter.listening import HARMONY_STEP_S, STEP_S, Curve, Hearing, listen
from cabinet.sound.cutter.tempo import Metre, Tempo
from cabinet.sound.decode import LONGEST_THEME_S
from cabinet.sound.synth import RATE, Samples, frames, gain

SEAM_S = 0.12
SHORTEST_SOURCE_S = 4
SILENCE_DB = -60
_BEFORE_ATTACK_S = 0.006


@dataclass(frozen=True, slots=True)
class Shape:
    """The loop that is asked for."""

    bars: int = 16
    beats_per_bar: int | None = None
    """None chooses between 3 and 4."""
    bpm_hint: float | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    hearing: Hearing
    tempo: Tempo
    metre: Metre
    downbeats: Curve
    matches: dict[float, float]
    """For each downbeat at which the loop could start, how well its seam would match. 1 is perfectly."""
    length_s: float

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
    hearing = listen(stereo)
    tempo = Tempo(hearing)
    if not tempo.candidates:
        raise CabinetError(
            f"{name} has no steady beat: it may be speech, noise, or music whose tempo wanders"
        )
    metre = tempo.choose(shape.bars, shape.beats_per_bar, shape.bpm_hint)
    length_s = shape.bars * metre.bar_s
    asked = f"{shape.bars} bars of {metre.beats_per_bar} beats at {metre.bpm:.1f} bpm take {length_s:.1f} s"

    begins_s, ends_s = hearing.sounding_s
    downbeats = find_downbeats(hearing, metre) if hearing.seconds > 2 * metre.bar_s else np.empty(0)
    downbeats = downbeats[downbeats > begins_s - metre.beat_s / 2]
    last_end_s = min(hearing.seconds - SEAM_S - STEP_S, ends_s + metre.bar_s)
    starts = downbeats[np.maximum(downbeats, 0) + length_s < last_end_s]
    if not len(starts):
        room = int((downbeats < last_end_s).sum()) - 1
        advice = (
            f"only {room} fit, so try --bars {room}" if room > 0 else "it holds too few to tell the bar line"
        )
        raise CabinetError(f"{name} is too short: {asked}, and {advice}")
    if length_s > LONGEST_THEME_S:
        raise CabinetError(f"{asked}, past the limit of {LONGEST_THEME_S} s for a theme: ask for fewer bars")
    matches = {float(start): _seam_match(hearing, start, length_s, metre.bar_s) for start in starts}
    return Plan(hearing, tempo, metre, downbeats, matches, length_s)


def _seam_match(hearing: Hearing, start_s: float, length_s: float, bar_s: float) -> float:
    """Compares timbre and notes around the loop's two ends, a bar each way, minding the seam itself most."""

    def match(rows: Samples, step_s: float) -> float:
        offsets = np.arange(-bar_s, bar_s, step_s)
        weights = (1 - np.abs(offsets) / bar_s)[:, None] ** 2
        head, tail = (
            rows.take(np.rint((at_s + offsets) / step_s).astype(int), axis=0, mode="clip")
            for at_s in (start_s, start_s + length_s)
        )
        usual = (head + tail).mean(axis=0) / 2
        variety = (weights * ((head - usual) ** 2 + (tail - usual) ** 2)).sum()
        return float(1 - (weights * (head - tail) ** 2).sum() / (variety + 1e-9))

    return (match(hearing.spectrum, STEP_S) + match(hearing.notes, HARMONY_STEP_S)) / 2
