"""What the cutter hears in a recording: its spectrum, its onsets and its harmony over time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from cabinet.sound.synth import RATE, Samples

Curve = NDArray[np.float64]

STEP_S = 0.005
"""The spectrum and the onsets have a row this often."""
HARMONY_STEP_S = 0.04
_THINNING = 3
_LISTENING_RATE = RATE // _THINNING
_BAND_EDGES_HZ = np.geomspace(230, 8100, 37) - 200
_NOTE_EDGES_HZ = 440 * 2 ** (np.arange(-17.5, 19) / 12)
"""Three octaves of semitones from the E below middle C."""
_REGISTER_SPLITS = np.searchsorted(_BAND_EDGES_HZ, (130, 700, 4000))
LOW, BODY, SNAP, AIR = range(4)
"""Registers: kick and bass, chords, the snare's rattle, and cymbals."""
_ROWS_AT_ONCE = 512


@dataclass(frozen=True, slots=True)
class Features:
    seconds: float
    spectrum: Samples
    """A level for each band, on a scale like the ear's."""
    rises: Samples
    """How sharply each register grows louder."""
    notes: Samples
    """The strength of each note above the bass."""

    @property
    def onsets(self) -> Curve:
        return np.asarray(self.rises.sum(axis=1), np.float64)

    @property
    def sounding_s(self) -> tuple[float, float]:
        """When the sound begins and ends, without any silence around it."""
        power = np.expm1(self.spectrum).sum(axis=1)
        rows = np.flatnonzero(power > 0.05 * power.mean())
        return float(rows[0] * STEP_S), float(rows[-1] * STEP_S)

    def level(self, register: int) -> Curve:
        bands = np.split(self.spectrum, _REGISTER_SPLITS, axis=1)[register]
        return smoothed(np.expm1(bands).mean(axis=1), 0.08)


def listen(stereo: Samples) -> Features:
    """The sound must not be silent."""
    whole = stereo[: len(stereo) // _THINNING * _THINNING].reshape(-1, _THINNING, 2)
    left, right = (sum(whole[:, n, side] for n in range(_THINNING)) for side in (0, 1))
    # A channel that was wired the wrong way round would cancel the other.
    mono = np.asarray(left + right if np.vdot(left, right) >= 0 else left - right, np.float32)
    mono -= mono.mean()
    mono /= max(float(mono.std()), 1e-9)

    spectrum = _spectrogram(mono, STEP_S, 512, _band_levels)
    registers = np.split(growth(spectrum), _REGISTER_SPLITS, axis=1)
    rises = np.stack([register.mean(axis=1) for register in registers], axis=1)
    notes = _spectrogram(mono, HARMONY_STEP_S, 4096, _note_strengths)
    return Features(len(stereo) / RATE, spectrum, rises, notes)


def growth(spectrum: Samples) -> Samples:
    """How much louder each band is than 10 ms before."""
    before = np.pad(spectrum, ((2, 0), (0, 0)), mode="edge")[:-2]
    return np.asarray(np.maximum(spectrum - before, 0), np.float32)


def likeness(rows: Samples | Curve) -> Curve:
    """How well rows match the rows each number of steps later, from -1 to 1, over their whole overlap."""
    columns = (rows - rows.mean(axis=0)).reshape(len(rows), -1).T
    size = 2 << (len(rows) - 1).bit_length()
    power = sum(np.abs(np.fft.rfft(column, size)) ** 2 for column in columns)
    sums = np.fft.irfft(power, size)[: len(rows)]
    return np.asarray(sums / max(sums[0], 1e-12) * len(rows) / np.arange(len(rows), 0, -1), np.float64)


def smoothed(curve: Samples | Curve, seconds: float) -> Curve:
    bump = np.hanning(2 * round(seconds / STEP_S / 2) + 3)
    return np.asarray(np.convolve(curve, bump / bump.sum(), "same"), np.float64)


def read_at(curve: Curve, seconds: ArrayLike, step_s: float = STEP_S) -> Curve:
    return np.asarray(np.interp(np.divide(seconds, step_s), np.arange(len(curve)), curve, right=0))


def unit_rows(rows: Samples | Curve) -> Curve:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float64)


def peaks(curve: Curve) -> NDArray[np.intp]:
    """The places of the local peaks, highest first."""
    places = np.flatnonzero((curve > np.roll(curve, 1)) & (curve >= np.roll(curve, -1)))
    return places[np.argsort(-curve[places])]


def _spectrogram(mono: Samples, step_s: float, size: int, reduce: Callable[[Samples], Samples]) -> Samples:
    """Made and reduced a part at a time, to spare memory."""
    windows = sliding_window_view(np.pad(mono, size // 2), size)[:: round(step_s * _LISTENING_RATE)]
    taper = np.hanning(size).astype(np.float32)
    parts = (windows[row : row + _ROWS_AT_ONCE] for row in range(0, len(windows), _ROWS_AT_ONCE))
    return np.vstack([reduce(np.abs(np.fft.rfft(part * taper)).astype(np.float32)) for part in parts])


def _pooled(strengths: Samples, edges_hz: Curve) -> Samples:
    """The mean between each edge and the next."""
    edges = np.rint(edges_hz / (_LISTENING_RATE / 2) * (strengths.shape[1] - 1)).astype(int)
    sums = np.add.reduceat(strengths, edges, axis=1)[:, :-1]
    return np.asarray(sums / np.maximum(np.diff(edges), 1), np.float32)


def _band_levels(strengths: Samples) -> Samples:
    return np.log1p(_pooled(strengths, _BAND_EDGES_HZ))


def _note_strengths(strengths: Samples) -> Samples:
    """Only what stands above its neighbours in pitch counts, which leaves out the drums."""
    roots = np.sqrt(strengths[:, : strengths.shape[1] // 3])
    around = sum(np.roll(roots, shift, axis=1) for shift in (-5, -4, -3, 3, 4, 5)) / 6
    return _pooled(np.maximum(roots - 1.1 * around, 0), _NOTE_EDGES_HZ)
