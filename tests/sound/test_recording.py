from pathlib import Path

import numpy as np

from cabinet.sound import recording
from cabinet.sound.recording import Recording
from tests.sound.ears import RATE, read_wav

BLIP = np.full((10, 2), 1000, np.int16).tobytes()


def test_a_second_process_carries_on_after_silence_for_the_time_missed(tmp_path):
    with (tmp_path / "mix.wav").open("wb") as file:
        Recording(file.fileno()).write(BLIP)
        Recording(file.fileno(), at_s=1).write(BLIP)
    sounding = np.flatnonzero(read_wav(tmp_path / "mix.wav")[:, 0])
    assert list(sounding) == [*range(1, 11), *range(RATE + 1, RATE + 11)]


def test_a_full_disk_stops_only_the_recording():
    with Path("/dev/full").open("wb") as file:
        assert "No space left" in Recording(file.fileno()).fault


def test_a_recording_stops_before_it_outgrows_the_format(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BYTES", 100)
    with (tmp_path / "mix.wav").open("wb") as file:
        tape = Recording(file.fileno())
        for _ in range(5):
            tape.write(BLIP)
    assert "6 hours" in tape.fault
    assert len(read_wav(tmp_path / "mix.wav")) == 21
