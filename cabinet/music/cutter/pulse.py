"""The rates at which a recording repeats, measured finely enough to count bars with."""

import numpy as np

from cabinet.music.cutter.features import STEP_S, Curve, Features, growth, likeness, peaks, read_at, smoothed

SLOWEST_BPM = 40
FASTEST_BPM = 260
_COMB_S = 8.0
_FINER = 16
"""Straight lines between whole steps would draw each peak toward a step."""
_SWELL_S = 0.4
"""Changes slower than this are not onsets."""
_FAINTEST_ONSETS = 0.06
"""A held chord ripples at about 0.02, and soft music reaches twice this."""
_FAINTEST_BEAT = 0.07
"""Noise and speech stay under half of this, and loosely played music passes twice it."""
_BEAT_BESIDE_REPEAT = 0.25
"""A spoken sentence on repeat matches itself well as a whole, but its parts match only by chance."""
_BEAT_BESIDE_CHANCE = 3
"""A faint beat under a strong phrase still stands this far above the match at other lags."""


def sharpened(curve: Curve) -> Curve:
    return smoothed(curve, 0.02) - smoothed(curve, _SWELL_S)


class Pulse:
    """Curves over the lag: the onsets' autocorrelation, and the spectrum's likeness to itself."""

    def __init__(self, features: Features) -> None:
        self.seconds = features.seconds
        self._reach_s = min(2 * _COMB_S, self.seconds * 0.75)
        onsets = sharpened(features.onsets)
        self._has_onsets = onsets.std() > _FAINTEST_ONSETS
        self.of_onsets = likeness(onsets)
        self.of_spectrum = likeness(features.spectrum)
        # Band by band, so that a slow attack is timed against itself and not against a drum.
        of_bands = likeness(growth(features.spectrum))
        self._of_attacks = np.fft.irfft(
            np.fft.rfft(of_bands - smoothed(of_bands, _SWELL_S)), _FINER * len(of_bands)
        )

    def strength(self, beat_s: Curve | float) -> Curve:
        """How well the recording matches itself after whole numbers of such beats."""
        lags = np.multiply.outer(beat_s, np.arange(1, _COMB_S * FASTEST_BPM / 60))
        counted = lags < min(_COMB_S, self.seconds * 0.75)
        return np.asarray((read_at(self.of_onsets, lags) * counted).sum(axis=-1) / counted.sum(axis=-1))

    def beats(self, most: int) -> list[float]:
        """The rough lengths of the likeliest beats, the strongest first. Noise and speech have none."""
        tried = 60 / np.geomspace(SLOWEST_BPM, FASTEST_BPM, 4000)
        steadiness = {
            float(beat_s): self._steadiness(beat_s) for beat_s in tried[peaks(self.strength(tried))[:most]]
        }
        best = max(steadiness.values(), default=0)
        matches = self.of_onsets[round(1 / STEP_S) : round(self._reach_s / STEP_S)]
        chance = np.median(np.abs(matches - np.median(matches)))
        needed = min(_BEAT_BESIDE_REPEAT * matches.max(), _BEAT_BESIDE_CHANCE * chance)
        if not self._has_onsets or best < max(needed, _FAINTEST_BEAT):
            return []
        return [beat_s for beat_s, match in steadiness.items() if match > min(_FAINTEST_BEAT, best / 2)]

    def refined(self, beat_s: float) -> float:
        """Every multiple of the beat has its say, by how much of the recording overlaps at that lag."""
        reach_s = _COMB_S
        while reach_s < 2 * self.seconds:
            lags = np.arange(beat_s, min(reach_s, self.seconds), beat_s)
            stretches = 1 + np.linspace(-4, 4, 161) * STEP_S / lags[-1]
            matches = read_at(self._of_attacks, np.outer(stretches, lags), STEP_S / _FINER) * (
                self.seconds - lags
            )
            beat_s *= float(stretches[matches.sum(axis=1).argmax()])
            reach_s *= 2
        return beat_s

    def _steadiness(self, beat_s: float) -> float:
        """The match that most multiples of the beat reach."""
        lags = np.arange(beat_s, self._reach_s, beat_s)
        return float(np.quantile(read_at(self.of_onsets, lags), 0.25)) if len(lags) > 3 else 0.0
