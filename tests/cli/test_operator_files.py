"""What cannot be used is named while the cabinet is stopped, and a screenshot is its owner's alone."""

import json
import stat

import pytest

from cabinet.admin.doctor import checks
from cabinet.admin.doctor.finding import ok
from cabinet.core.paths import find_home
from tests.operating import cabinet, running


@pytest.mark.parametrize("command", ["config check", "doctor --json", "gallery"])
def test_every_file_that_cannot_be_used_is_named(capsys, monkeypatch, tmp_path, command):
    home = find_home()
    home.settings_file.write_text(
        '[look]\nlogo = "logo.png"\nlanguage = "sv"\nsecond_language = "de"\n'
        '[maze]\nportrait = "boss.jpg"\n[sound]\ntheme_folder = "tunes"\n[camera]\nsource = "~bob/a.mp4"\n'
    )
    (home.settings_dir / "boss.jpg").write_text("a shortcut")
    home.languages.mkdir()
    (home.languages / "de.toml").write_text('[sign]\ncamera = ""\n')
    monkeypatch.setattr(checks, "probe", lambda topic: ok("fine"))
    monkeypatch.setattr("cabinet.cli.gallery.tour", lambda play: [])

    ran = cabinet(capsys, *command.split(), *[tmp_path, "--size", "160x120"] * (command == "gallery"))

    told = ran.err or str([it for it in json.loads(ran.out)["checks"] if it["verdict"] == "fault"])
    assert [
        it
        for it in ("logo.png", "boss.jpg", "tunes", "a.mp4", "sv.toml", "de.toml, line 2")
        if it not in told
    ] == []
    assert ran.code == (command != "gallery")


def test_a_language_file_can_be_checked_before_it_is_chosen(capsys):
    folder = find_home().languages
    folder.mkdir()
    (folder / "sv.toml").write_text('[lobby]\npick = "Kies"\npik = "x"\n')
    assert "sv.toml, line 3: there is no phrase" in cabinet(capsys, "config", "check", folder / "sv.toml").err


def test_a_screenshot_is_its_owners_alone_also_in_place_of_another_file(capsys, tmp_path):
    (tmp_path / "old.png").write_text("old")
    (tmp_path / "old.png").chmod(0o666)
    with running(find_home()), (tmp_path / "old.png").open() as reader:
        for name in "old.png", "new.png":
            assert cabinet(capsys, "screenshot", tmp_path / name).code == 0
        assert reader.read() == "old"
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    assert modes == {"old.png": 0o600, "new.png": 0o600}
