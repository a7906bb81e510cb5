"""How well a loop's end would run into its start."""

import numpy as np

from cabinet.music.cutter.downbeats import find_downbeats
from cabinet.music.cutter.features import HARMONY_STEP_S, STEP_S, Features
from cabinet.music.cutter.tempo import Metre
from cabinet.sound.decode import LONGEST_THEME_S
from cabinet.sound.synth import Samples

SEAM_S = 0.12
LEAST_MATCH = 0.3
"""Under this, the two ends share little but their beat."""


class Seams:
    """The loops that one way of counting a recording allows."""

    def __init__(self, features: Features, metre: Metre) -> None:
        self.metre = metre
        self._features = features
        begins_s, ends_s = features.sounding_s
        lines = find_downbeats(features, metre) if features.seconds > 2 * metre.bar_s else np.empty(0)
        self.downbeats = lines[lines > begins_s - metre.beat_s / 2]
        self._last_end_s = min(features.seconds - SEAM_S - STEP_S, ends_s + metre.bar_s)
        self.room = sum(len(self._starts(bars)) > 0 for bars in range(1, len(self.downbeats)))
        """The most bars that the recording holds."""
        self.most_bars = min(self.room, int(LONGEST_THEME_S / metre.bar_s))
        self._matches: dict[int, dict[float, float]] = {}

    def matches(self, bars: int) -> dict[float, float]:
        """For each downbeat at which the loop could start, how well its seam would match. 1 is perfectly."""
        if bars not in self._matches:
            self._matches[bars] = {start: self._match(start, bars) for start in self._starts(bars)}
        return self._matches[bars]

    def best_match(self, bars: int) -> float:
        return max(self.matches(bars).values()) if bars <= self.most_bars else 0.0

    def nearest_match(self, bars: int, fewest: int = 1) -> int | None:
        """The length nearest to `bars` whose seam matches. Whole phrases of four bars come first."""
        lengths = range(fewest, min(self.most_bars, 2 * max(bars, 16)) + 1)
        ordered = sorted(lengths, key=lambda length: (length % 4 > 0, abs(length - bars)))
        return next((length for length in ordered if self.best_match(length) >= LEAST_MATCH), None)

    def _starts(self, bars: int) -> list[float]:
        ends = np.maximum(self.downbeats, 0) + bars * self.metre.bar_s
        return [float(start) for start in self.downbeats[ends < self._last_end_s]]

    def _match(self, start_s: float, bars: int) -> float:
        """Compares timbre and notes around the two ends, a bar each way, minding the seam itself most."""
        bar_s = self.metre.bar_s

        def match(rows: Samples, step_s: float) -> float:
            offsets = np.arange(-bar_s, bar_s, step_s)
            weights = (1 - np.abs(offsets) / bar_s)[:, None] ** 2
            head, tail = (
                rows.take(np.rint((at_s + offsets) / step_s).astype(int), axis=0, mode="clip")
                for at_s in (start_s, start_s + bars * bar_s)
            )
            usual = (head + tail).mean(axis=0) / 2
            variety = (weights * ((head - usual) ** 2 + (tail - usual) ** 2)).sum()
            return float(1 - (weights * (head - tail) ** 2).sum() / (variety + 1e-9))

        return (match(self._features.spectrum, STEP_S) + match(self._features.notes, HARMONY_STEP_S)) / 2
