import hashlib
import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cabinet.sound.decode import read_theme
from tests.operating import cabinet
from tests.sound.ears import RATE, read_wav
from tests.sound.music import PIECES, babble, downbeat_error_s, piece, write

BAR_S = PIECES["punk"].bar_s


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def song():
    return write(Path("song.wav"), piece("punk", 8))


def cut(capsys, source, *options, output="out/theme.m4a"):
    return cabinet(capsys, "loop", source, "-o", output, "--bars", 4, *options)


def record():
    return json.loads(Path("out/provenance.json").read_text())


def test_it_writes_the_theme_its_record_a_picture_and_a_preview(capsys, song):
    making = {"model": "ACE-Step", "preset": "turbo", "seed": 0, "steps": 8, "prompt": 'café "swing"\n'}
    options = [part for key, value in making.items() for part in (f"--{key}", value)]
    ran = cut(capsys, song, "--picture", "how.png", "--preview", "seam.wav", *options)
    assert (ran.code, ran.err) == (0, "")
    assert "4 bars of 4 beats at 171." in ran.out
    entry, theme = record()["theme.m4a"], read_theme(Path("out/theme.m4a"))
    assert making.items() <= entry.items()
    assert (entry["source"], entry["source_sha256"]) == (
        song.name,
        hashlib.sha256(song.read_bytes()).hexdigest(),
    )
    assert len(theme) == entry["samples"] == round(entry["loop_length"] * RATE)
    assert np.allclose(
        read_wav("seam.wav")[4 * RATE - 99 :][:200], np.roll(theme, 99, axis=0)[:200], atol=1e-3
    )
    assert Image.open("how.png").format == "PNG"


@pytest.mark.parametrize(
    ("name", "rate", "layout", "codec"),
    [
        ("a.wav", 8000, "mono", None),
        ("a.flac", 96_000, "stereo", None),
        ("a.mp3", 44_100, "stereo", None),
        ("a.WEBM", 48_000, "stereo", "libopus"),
        ("a.ogg", 48_000, "mono", "libopus"),
        ("a b:ü.m4a", 22_050, "stereo", "aac"),
    ],
)
def test_every_format_gives_the_same_bars(capsys, tmp_path, name, rate, layout, codec):
    write(tmp_path / name, piece("punk", 8), rate, layout, codec)
    assert cut(capsys, name).code == 0
    entry = record()["theme.m4a"]
    assert entry["loop_length"] == pytest.approx(4 * BAR_S, abs=0.003)
    assert downbeat_error_s("punk", entry["loop_start"]) < 0.02


def test_it_says_when_the_peak_holds_the_gain_back(capsys):
    spiky = piece("punk", 8) * 0.05
    spiky[:: RATE // 2] = 0.9
    assert "stops short of -16 LUFS" in cut(capsys, write(Path("spiky.wav"), spiky)).out
    assert record()["theme.m4a"]["peak_limited"]


@pytest.mark.parametrize(
    ("options", "cause"), [(["--bars", 2], "differs at the two ends"), ([], "too short")]
)
def test_a_refusal_writes_nothing_and_advises_a_command_that_works(capsys, song, options, cause):
    source, prompt = song.rename("-it's $HOME; a song.wav"), '--"swing" `x`'
    ran = cabinet(
        capsys, "loop", f"./{source}", "-o", "out/my theme.m4a", "--prompt", prompt, "--seed", 0, *options
    )
    assert ran.code == 1
    assert cause in ran.err
    assert not Path("out").exists()
    program, *words = shlex.split(ran.err.splitlines()[-1])
    assert (program, cabinet(capsys, *words).code) == ("cabinet", 0)
    entry = record()["my theme.m4a"]
    assert (entry["source"], entry["prompt"], entry["seed"], entry["bars"]) == (source.name, prompt, 0, 4)
    assert entry["seam_match"] >= 0.3


def test_it_overwrites_only_when_asked_and_keeps_other_entries(capsys, song):
    Path("out").mkdir()
    Path("out/theme.m4a").write_text("mine")
    Path("out/provenance.json").write_bytes(b'\xef\xbb\xbf{"old.m4a": {"bpm": 1}}\r\n')
    assert "add --force" in cut(capsys, song).err
    assert Path("out/theme.m4a").read_text() == "mine"
    assert cut(capsys, song, "--force").code == 0
    assert list(record()) == ["old.m4a", "theme.m4a"]


def test_a_damaged_record_is_left_as_it_is(capsys, song):
    Path("out").mkdir()
    Path("out/provenance.json").write_text("{oops")
    assert "not valid JSON" in cut(capsys, song, "--force").err
    assert [path.read_text() for path in Path("out").iterdir()] == ["{oops"]


def test_the_source_is_never_replaced(capsys, song):
    assert "is the source" in cut(capsys, song, "--force", "--preview", song).err


def test_one_file_that_cannot_be_written_leaves_none(capsys, song):
    assert "cannot write song.wav/how.png" in cut(capsys, song, "--picture", "song.wav/how.png").err
    assert [path for path in Path().rglob("*") if path.is_file()] == [song]


def sound(make):
    return lambda path: write(path, make())


def eleven_minutes(path):
    write(path, np.zeros((RATE, 2)), 8000, "mono")
    header = path.read_bytes().partition(b"data")[0]
    size = 11 * 60 * 8000 * 2
    path.write_bytes(header + b"data" + size.to_bytes(4, "little") + bytes(size))


BAD_SOURCES = {
    "silence": (sound(lambda: np.zeros((20 * RATE, 2))), "is silent"),
    "noise": (sound(lambda: np.random.default_rng(0).normal(0, 0.1, (20 * RATE, 2))), "no steady beat"),
    "speech": (sound(lambda: babble(20)), "no steady beat"),
    "a held note": (sound(lambda: np.outer(np.sin(np.arange(20 * RATE) / 9), (0.3, 0.3))), "no steady beat"),
    "a moment": (sound(lambda: piece("punk", 8)[:RATE]), "too short to find a tempo"),
    "too few bars": (sound(lambda: piece("punk", 8)), "only 7 fit"),
    "too long": (eleven_minutes, "limit of 10 minutes"),
    "text": (lambda path: path.write_text("la la la\n" * 99), "is not sound"),
    "empty": (Path.touch, "is empty"),
    "folder": (Path.mkdir, "is not a file"),
    "missing": (lambda path: None, "No such file"),
}


@pytest.mark.parametrize("kind", BAD_SOURCES)
def test_a_bad_source_gets_its_cause_and_leaves_nothing(capsys, kind):
    make, cause = BAD_SOURCES[kind]
    make(Path("bad.wav"))
    ran = cabinet(capsys, "loop", "bad.wav", "-o", "out/theme.m4a")
    assert ran.code == 1
    assert cause in ran.err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--bpm-hint", "nan"], "--bpm-hint"), (["--bars", 0], "--bars"), (["-o", "x.mp3"], "must end in .m4a")],
)
def test_a_bad_option_is_named(capsys, song, options, cause):
    ran = cut(capsys, song, *options)
    assert ran.code
    assert cause in ran.err
