import json
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from cabinet.music.composer.build import build_theme
from cabinet.music.composer.song import compose
from cabinet.music.composer.styles import styles
from cabinet.sound.client import check_themes, theme_files
from cabinet.sound.decode import read_theme
from cabinet.sound.settings import SoundSettings
from cabinet.sound.themes import Themes
from tests.sound.ears import RATE, level_db, loudness_lufs, true_peak_db
from tests.sound.music import babble, write

FILES = theme_files()


def samples(name):
    return json.loads(FILES[name].with_name("provenance.json").read_text())[f"{name}.m4a"]["samples"]


@pytest.fixture
def themes():
    with closing(Themes(FILES)) as themes:
        yield themes


@pytest.mark.parametrize("name", styles())
def test_each_built_in_theme_is_sixteen_steady_bars_at_the_right_loudness(name):
    theme = read_theme(FILES[name])
    assert len(theme) == samples(name)
    assert len(theme) / RATE == pytest.approx(16 * styles()[name].bar_s, abs=0.001)
    assert np.ptp([level_db(bar) for bar in np.array_split(theme, 16)]) < 4
    # A length with large prime factors would make the transforms slow.
    padded = np.resize(theme, (1 << 21, 2))
    assert loudness_lufs(padded) == pytest.approx(-16, abs=0.5)
    assert true_peak_db(padded) <= -1
    steps = np.abs(np.diff(theme.take(range(-200, 200), axis=0, mode="wrap"), axis=0))
    assert steps[199].max() < steps.max()


def test_a_rebuilt_theme_is_the_one_that_ships(tmp_path):
    build_theme("maze", tmp_path)
    shipped, rebuilt = (read_theme(folder / "maze.m4a") for folder in (FILES["maze"].parent, tmp_path))
    assert len(rebuilt) == pytest.approx(len(shipped), abs=10)
    # Another FFmpeg codes it differently, and may wrap a few samples later.
    outlines = [[level_db(part) for part in np.array_split(theme, 128)] for theme in (shipped, rebuilt)]
    assert outlines[1] == pytest.approx(outlines[0], abs=1)


def test_the_seed_decides_the_tune():
    style = styles()["chomp"]
    assert compose(style) == compose(style) != compose(replace(style, seed=style.seed + 1))


def test_an_operators_theme_comes_first_and_a_new_one_is_noticed(themes, tmp_path):
    for length in 30_001, 20_002:
        write(tmp_path / "Chomp.WAV", babble(1)[:length])
        assert len(themes.fetch("chomp", tmp_path).result()) == length
    assert themes.fault is None


def test_a_broken_theme_gives_way_to_the_built_in_one_until_it_is_removed(themes, tmp_path):
    whole = FILES["chomp"].read_bytes()
    (tmp_path / "maze.m4a").write_bytes(whole[: len(whole) // 2])
    assert len(themes.fetch("maze", tmp_path).result()) == samples("maze")
    assert "the maze theme is broken" in themes.fault
    (tmp_path / "maze.m4a").unlink()
    themes.fetch("maze", tmp_path).result()
    assert themes.fault is None


def test_a_theme_may_have_any_suffix_and_each_file_that_is_passed_over_is_named(themes, tmp_path):
    write(tmp_path / "chomp.opus", babble(2)[:RATE], codec="libopus")
    passed_over = ["chomp.m4a", "chomp.xyz", "attract.mp3.mp3", "pacman.wav"]
    for name in [*passed_over, "provenance.json", "._chomp.opus"]:
        (tmp_path / name).write_text("not sound")
    assert len(themes.fetch("chomp", tmp_path).result()) == RATE
    assert {path.name for path in tmp_path.iterdir() if str(path) in themes.fault} == set(passed_over)


def test_the_check_names_a_missing_folder_unless_it_is_the_usual_one(tmp_path, monkeypatch):
    monkeypatch.setattr("cabinet.sound.themes.decode_theme", lambda _: np.zeros((1, 2)))
    assert check_themes(tmp_path, SoundSettings()) is None
    named = SoundSettings(theme_folder="tunes")
    assert f"{tmp_path / 'tunes'} cannot be read: No such file" in check_themes(tmp_path, named)
    (tmp_path / "tunes").mkdir()
    assert check_themes(tmp_path, named) is None
    (tmp_path / "themes").touch()
    assert "themes cannot be read: Not a directory" in check_themes(tmp_path, SoundSettings())


def test_a_game_with_no_theme_is_silent_with_no_fault_until_the_operator_gives_it_one(tmp_path):
    with closing(Themes({"quiet": tmp_path / "nowhere/quiet.m4a"})) as themes:
        assert themes.fetch("quiet", tmp_path).result() is None
        assert themes.fault is None
        write(tmp_path / "quiet.wav", babble(2)[:RATE])
        assert len(themes.fetch("quiet", tmp_path).result()) == RATE
