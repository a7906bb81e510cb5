import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet.core.paths import find_home
from tests.operating import cabinet


@pytest.fixture
def config(capsys):
    find_home().settings_file.write_text("# Ours\n")
    return lambda *arguments: cabinet(capsys, "config", *arguments)


@pytest.mark.parametrize(
    ("key", "typed", "stored"),
    [
        ("sound.volume", "35", "35"),
        (" Sound.Music-dB ", "-12", "-12.0"),
        ("sound.muted", "Yes", "true"),
        ("play.bots", "HARD", "hard"),
        ("display.rotation", "90", "90"),
        ("camera.source", "0", "0"),
        ("look.title", "true", "true"),
        ("look.title", 'Say "Ah" \\ # = [x]', 'Say "Ah" \\ # = [x]'),
        ("look.title", '"Ah" # 1', '"Ah" # 1'),
        ("look.title", '"Quoted"', "Quoted"),
        ("look.second_language", "", ""),
        ("phones.wifi_password", '"0123 4567" ', '"0123 4567" '),
        ("hours.opens", "9:30", "09:30"),
        ("hours.closed_days", "Mon, tue", '["mon", "tue"]'),
        ("hours.closed_days", "[mon]", '["mon"]'),
        ("hours.closed_days", "", "[]"),
    ],
)
def test_what_is_set_can_be_got(config, key, typed, stored):
    assert config("set", key, typed).code == 0
    assert config("get", key).out == f"{stored}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sound.volum", "3"], "Did you mean sound.volume?"),
        (["sound", "3"], "a table of settings"),
        (["sound.volume"], "give sound.volume a value: 0 to 100"),
        (["sound.volume", "-5"], "must be 0 to 100, not -5"),
        (["sound.volume", "5\nmuted = true"], "must be 0 to 100"),
        (["look.title", "\udcff"], "must be text"),
        (["look.language", "klingon"], "there is no language"),
        (["metrics.enabled", "on", "metrics.port", "8420"], "must differ"),
    ],
)
def test_a_bad_change_is_refused(config, arguments, cause):
    ran = config("set", *arguments)
    assert (ran.code, ran.out) == (1, "")
    assert cause in ran.err
    assert find_home().settings_file.read_text() == "# Ours\n"


def test_pairs_are_set_together_and_a_late_effect_is_told(config):
    ran = config("set", "buttons.panel1_up=27", "buttons.panel1_down", "17", "display.max_lines", "=", "720")
    assert "display.max_lines = 720  # applies after a restart" in ran.out
    assert json.loads(config("show", "--changed", "--json").out) == {
        "buttons.panel1_up": 27,
        "buttons.panel1_down": 17,
        "display.max_lines": 720,
    }


def test_show_explains_a_key_and_hides_passwords(config):
    assert "secret" not in config("set", "phones.wifi_password", "our secret").out
    assert "secret" not in config("show").out
    assert "0 to 100; %; default 80" in config("show", "sound.volume").out


def test_reset_takes_a_key_a_table_or_a_broken_file(config):
    config("set", "sound.volume", "1", "sound.muted", "true", "play.pace", "0.5")
    config("reset", "sound.volume")
    assert json.loads(config("show", "--changed", "--json").out) == {"sound.muted": True, "play.pace": 0.5}
    config("reset", "sound")
    assert json.loads(config("show", "--changed", "--json").out) == {"play.pace": 0.5}

    find_home().settings_file.write_bytes(b"\xff broken")
    kept = Path(config("reset", "--yes").out.split()[-1])
    assert config("check").code == 0
    config("reset", "--yes")
    assert kept.read_bytes() == b"\xff broken"


def test_check_lists_every_mistake(config, tmp_path):
    file = tmp_path / "card.toml"
    file.write_text("[sound]\nvolume = 300\nmutd = true\n")
    ran = config("check", file)
    assert (ran.code, sorted(re.findall(r"line (\d)", ran.err))) == (1, ["2", "3"])
    assert config("check", tmp_path / "absent.toml").code == 1


def test_edit_saves_only_a_file_without_mistakes(config, monkeypatch):
    monkeypatch.setenv("VISUAL", "echo sound.volume = 300 >>")
    ran = config("edit")
    draft = Path(ran.err.split()[-1])
    assert (ran.code, draft.read_text()) == (1, "# Ours\nsound.volume = 300\n")
    shutil.rmtree(draft.parent)

    monkeypatch.setenv("VISUAL", "echo sound.volume = 30 >>")
    assert config("edit").code == 0
    assert find_home().settings_file.read_text() == "# Ours\nsound.volume = 30\n"


def test_edit_does_not_overwrite_a_change_made_meanwhile(config, monkeypatch):
    file = find_home().settings_file
    monkeypatch.setenv("VISUAL", f"echo '# Theirs' > {file}; echo '# Mine' >>")
    ran = config("edit")
    shutil.rmtree(Path(ran.err.split()[-1]).parent)
    assert "somebody else" in ran.err
    assert file.read_text() == "# Theirs\n"


def test_letters_that_the_font_lacks_are_named(config):
    assert not config("set", "look.title", "Café Ñu 博ő").err
    assert config("set", "look.title", "Muzej \ue000").err.strip().endswith("drawn as ?: \ue000")
    assert "\ue000" in config("check").err


def test_a_terminal_without_accents_shows_them_escaped(config, monkeypatch):
    config("set", "look.title", "Café")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")

    shown = subprocess.check_output([sys.executable, "-m", "cabinet", "config", "get", "look.title"])

    assert shown == b"Caf\\xe9\n"
