"""Speakers that take only one kind of sound, through the real PortAudio and ALSA."""

import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from cabinet.sound.card import Card, list_cards
from cabinet.sound.mixer import BLOCK
from cabinet.sound.synth import RATE, to_track

LEFT_HZ, RIGHT_HZ = 440, 1000


@pytest.fixture
def configure(tmp_path, monkeypatch):
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "asound.conf"))
    return (tmp_path / "asound.conf").write_text


@pytest.fixture(scope="module")
def picky_plugin(tmp_path_factory):
    if not (shutil.which("cc") and Path("/usr/include/alsa/pcm_external.h").exists()):
        pytest.skip("needs a C compiler and libasound2-dev")
    plugin = tmp_path_factory.mktemp("alsa") / "picky.so"
    source = Path(__file__).with_name("picky_speaker.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-lasound", "-o", plugin], check=True)
    return plugin


def play_a_note_on_each_side(wanted):
    notes = 0.4 * np.sin(2 * np.pi * np.outer(np.arange(RATE) / RATE, (LEFT_HZ, RIGHT_HZ)))
    with closing(Card(wanted)) as card:
        for block in np.split(to_track(notes), RATE // BLOCK):
            card.write(block)


def pitches_hz(samples, rate):
    half_a_second = samples[rate // 4 :][: rate // 2].astype(float)
    strengths = np.abs(np.fft.rfft(half_a_second))
    return list(2 * np.flatnonzero(strengths > strengths.max() / 10))


def test_a_mono_speaker_plays_both_sides(configure, tmp_path):
    configure(f"""
        pcm.speaker {{
            type multi
            slaves.a {{ channels 1; pcm {{ type file; slave.pcm {{ type null }}; file "{tmp_path}/heard" }} }}
            bindings.0 {{ slave a; channel 0 }}
        }}""")
    play_a_note_on_each_side("speaker")
    assert pitches_hz(np.fromfile(tmp_path / "heard", np.int16), RATE) == [LEFT_HZ, RIGHT_HZ]
    assert list_cards() == ["speaker"]


@pytest.mark.parametrize(
    ("rate", "channels", "form", "dtype"),
    [
        (44_100, 2, "S16_LE", "<i2"),
        (48_000, 1, "S16_LE", "<i2"),
        (16_000, 1, "S16_LE", "<i2"),
        (96_000, 6, "S32_LE", "<i4"),
        (44_100, 2, "S16_BE", ">i2"),
    ],
)
def test_a_speaker_with_one_format_plays_in_tune(
    configure, picky_plugin, tmp_path, monkeypatch, rate, channels, form, dtype
):
    for name, value in {
        "RATE": rate,
        "CHANNELS": channels,
        "FORMAT": form,
        "FILE": tmp_path / "heard",
    }.items():
        monkeypatch.setenv(f"SPEAKER_{name}", str(value))
    configure(f'pcm_type.picky.lib "{picky_plugin}"\npcm.default.type picky')
    play_a_note_on_each_side("")
    heard = np.fromfile(tmp_path / "heard", dtype).reshape(-1, channels)
    assert len(heard) == pytest.approx(rate, rel=0.1)
    wanted = [[LEFT_HZ, RIGHT_HZ]] if channels == 1 else [[LEFT_HZ], [RIGHT_HZ]]
    assert [pitches_hz(side, rate) for side in heard.T[:2]] == wanted
