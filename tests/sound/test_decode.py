import wave

import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.sound.decode import read_source, read_theme
from cabinet.sound.synth import RATE
from tests.sound.ears import level_db
from tests.sound.music import write

NOTE = np.outer(np.sin(np.arange(3 * RATE) / 9), (0.3, 0.3))
CODECS = {
    "opus": "libopus",
    "webm": "libopus",
    "aac": "aac",
    "wma": "wmav2",
    "ac3": "ac3",
    "mka": "alac",
    "wv": "wavpack",
    "au": None,
    "mp3": None,
    "flac": None,
    "wav": None,
}


def is_the_note(sound, at_least_s):
    return at_least_s * RATE < len(sound) < 3.2 * RATE and abs(level_db(sound) - level_db(NOTE)) < 1


@pytest.mark.parametrize("suffix", CODECS)
def test_any_format_is_read_under_any_name_and_with_bytes_added(tmp_path, suffix):
    whole = write(tmp_path / f"note.{suffix}", NOTE, codec=CODECS[suffix]).read_bytes()
    for name, extra in (f"A.{suffix.upper()}", b"\n"), ("b.m4a", b""), ("c", bytes(range(256))):
        (tmp_path / name).write_bytes(whole + extra)
        assert is_the_note(read_theme(tmp_path / name), 2.9), name


@pytest.mark.parametrize("suffix", CODECS)
def test_a_file_that_breaks_off_loses_only_its_end(tmp_path, suffix):
    path = write(tmp_path / f"note.{suffix}", NOTE, codec=CODECS[suffix])
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10 + 1])
    assert is_the_note(read_theme(path), 1.9)


def test_files_of_two_rates_that_were_joined_are_both_heard(tmp_path):
    first, second = (write(tmp_path / f"{rate}.mp3", NOTE, rate).read_bytes() for rate in (44100, 48000))
    (tmp_path / "joined.mp3").write_bytes(first + second)
    assert len(read_source(tmp_path / "joined.mp3")) == pytest.approx(6 * RATE, rel=0.03)


@pytest.mark.parametrize("name", ["bear-id3.mp3", "vlc_empty_last_packet.ogg"])
def test_outside_files_with_odd_ends_are_read(shared, name):
    sound = read_theme(shared / "faults" / name)
    assert len(sound) > RATE
    assert level_db(sound) > -60


@pytest.mark.parametrize("channels", [3, 6, 8])
def test_a_surround_mix_does_not_clip(tmp_path, channels):
    with wave.open(str(tmp_path / "surround.wav"), "wb") as file:
        file.setparams((channels, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.repeat(NOTE[:, 0] * 3.3 * 32767, channels).astype("<i2").tobytes())
    sound = read_theme(tmp_path / "surround.wav")
    assert 0.8 < np.abs(sound).max() < 1
    assert np.allclose(sound / sound.max(), NOTE / NOTE.max(), atol=1e-3)


def test_channels_that_ffmpeg_cannot_mix_are_named(tmp_path):
    with wave.open(str(tmp_path / "nine.wav"), "wb") as file:
        file.setparams((9, 2, RATE, 0, "NONE", ""))
        file.writeframes(bytes(18 * RATE))
    with pytest.raises(CabinetError, match=r"nine\.wav .* save it as stereo"):
        read_theme(tmp_path / "nine.wav")


def test_a_hot_file_is_turned_down_and_a_sample_that_is_no_number_is_silent(tmp_path):
    hot = NOTE * 10
    hot[-2:] = [[np.nan, np.inf]] * 2
    sound = read_theme(write(tmp_path / "hot.wav", hot, codec="pcm_f32le"))
    assert np.allclose(sound[:-2], NOTE[:-2] / 0.3 * 10 ** (-1 / 20), atol=1e-3)
    assert not sound[-2:].any()


PLAYLISTS = {
    "list.ffconcat": "ffconcat version 1.0\nfile note.mp3\n",
    "list.m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\n{folder}/note.mp3\n#EXT-X-ENDLIST\n",
    "list.m3u": "{folder}/note.mp3\n",
}


@pytest.mark.parametrize("name", PLAYLISTS)
def test_a_playlist_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "note.mp3", NOTE)
    (tmp_path / name).write_text(PLAYLISTS[name].format(folder=tmp_path))
    with pytest.raises(CabinetError, match=f"{name} is not sound, or is a playlist"):
        read_source(tmp_path / name)
