"""Measurements of sound, made without the code under test."""

import wave

import numpy as np

RATE = 48_000


def db(ratio):
    return 20 * np.log10(np.maximum(ratio, 1e-12))


def level_db(sound):
    return float(db(np.sqrt(np.mean(np.square(sound, dtype=np.float64)))))


def between(sound, start_s, end_s):
    return sound[round(start_s * RATE) : round(end_s * RATE)]


def share_above_db(mono, hz):
    """The part of the power that is above `hz`. Clicks and aliases put it there."""
    power = np.abs(np.fft.rfft(mono)) ** 2
    return float(10 * np.log10(power[np.fft.rfftfreq(len(mono), 1 / RATE) > hz].sum() / power.sum()))


def pitch_hz(mono):
    return np.abs(np.fft.rfft(mono, 1 << 20)).argmax() * RATE / (1 << 20)


def first_sound_s(stereo):
    return np.flatnonzero(np.abs(stereo).max(axis=1) > 1e-4)[0] / RATE


def read_wav(path):
    with wave.open(str(path)) as file:
        assert (file.getframerate(), file.getnchannels(), file.getsampwidth()) == (RATE, 2, 2)
        return np.frombuffer(file.readframes(file.getnframes()), np.int16).reshape(-1, 2) / 32768


def true_peak_db(loop):
    """By fourfold oversampling of the repeating loop."""
    return float(db(max(4 * np.abs(np.fft.irfft(np.fft.rfft(side), 4 * len(side))).max() for side in loop.T)))


def loudness_lufs(loop):
    """ITU-R BS.1770, with its two filters for 48 kHz applied in the frequency domain."""
    z = np.exp(2j * np.pi * np.fft.rfftfreq(len(loop)))
    shelf = np.polyval([1.53512486, -2.69169619, 1.19839281], z) / np.polyval([1, -1.69065929, 0.73248077], z)
    high_pass = np.polyval([1, -2, 1], z) / np.polyval([1, -1.99004745, 0.99007225], z)
    power = sum(np.fft.irfft(np.fft.rfft(side) * shelf * high_pass, len(side)) ** 2 for side in loop.T)
    tenths = power[: len(power) // 4800 * 4800].reshape(-1, 4800).mean(axis=1)
    blocks = np.convolve(tenths, np.ones(4) / 4, "valid")
    blocks = blocks[blocks > 10 ** ((-70 + 0.691) / 10)]
    return float(10 * np.log10(blocks[blocks > blocks.mean() / 10].mean()) - 0.691)
