"""The rates at which a recording repeats, measured finely enough to count bars with."""

import numpy as np

from cabinet.sound.cutter.listening import STEP_S, Curve, Hearing, likeness, peaks, read_at, smoothed

SLOWEST_BPM = 40
FASTEST_BPM = 260
_COMB_S = 8.0
_SWELL_S = 0.4
"""Changes slower than this are not onsets."""
_FAINTEST_ONSETS = 0.06
"""A held chord ripples at about 0.02, and soft music reaches twice this."""
_FAINTEST_BEAT = 0.07
"""Noise and speech stay under half of this, and loosely played music passes twice it."""


def sharpened(curve: Curve) -> Curve:
    return smoothed(curve, 0.02) - smoothed(curve, _SWELL_S)


class Pulse:
    """Two curves over the lag: the onsets' autocorrelation, and the spectrum's likeness to itself."""

    def __init__(self, hearing: Hearing) -> None:
        self.seconds = hearing.seconds
        onsets = sharpened(hearing.onsets)
        self._has_onsets = onsets.std() > _FAINTEST_ONSETS
        self.of_onsets = likeness(onsets)
        self.of_spectrum = likeness(hearing.spectrum)
        self._both = self.of_onsets + self.of_spectrum - smoothed(self.of_spectrum, _SWELL_S)

    def strength(self, beat_s: Curve | float) -> Curve:
        """How well the recording matches itself after whole numbers of such beats."""
        lags = np.multiply.outer(beat_s, np.arange(1, _COMB_S * FASTEST_BPM / 60))
        counted = lags < min(_COMB_S, self.seconds * 0.75)
        return np.asarray((read_at(self.of_onsets, lags) * counted).sum(axis=-1) / counted.sum(axis=-1))

    def has_beat(self, beat_s: float) -> bool:
        """Most multiples must match, so that a spoken phrase on repeat does not pass for a beat."""
        lags = np.arange(beat_s, min(2 * _COMB_S, self.seconds * 0.75), beat_s)
        return bool(
            self._has_onsets
            and len(lags) > 3
            and np.quantile(read_at(self.of_onsets, lags), 0.25) > _FAINTEST_BEAT
        )

    def rough_beats(self, count: int) -> list[float]:
        """The lengths of the likeliest beats, the strongest first."""
        beats = 60 / np.geomspace(SLOWEST_BPM, FASTEST_BPM, 4000)
        return [float(beats[place]) for place in peaks(self.strength(beats))[:count]]

    def refined(self, beat_s: float) -> float:
        """Every multiple of the beat has its say, by how much of the recording overlaps at that lag."""
        reach_s = _COMB_S
        while reach_s < 2 * self.seconds:
            lags = np.arange(beat_s, min(reach_s, self.seconds), beat_s)
            stretches = 1 + np.linspace(-4, 4, 161) * STEP_S / lags[-1]
            matches = read_at(self._both, np.outer(stretches, lags)) * (self.seconds - lags)
            beat_s *= float(stretches[matches.sum(axis=1).argmax()])
            reach_s *= 2
        return beat_s
