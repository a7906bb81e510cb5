import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.core.errors import CabinetError
from cabinet.core.toml_lines import scan
from cabinet.settings import reading
from cabinet.settings.keys import keys, spelt
from cabinet.settings.model import Settings
from cabinet.settings.template import template

SAMPLE = Path(__file__).with_name("settings-v1.toml")


@pytest.fixture
def load(tmp_path):
    def load(data):
        path = tmp_path / "settings.toml"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return reading.load(path, tmp_path / "languages")

    return load


def test_the_first_file_holds_every_default(load):
    assert load(template()) == Settings()
    assert {entry.name for entry in scan(template(), SAMPLE).entries} == {"version", *keys()} - {"play.games"}


def test_the_first_releases_file_opens(load):
    settings = load(SAMPLE.read_bytes())
    assert (settings.sound.volume, settings.look.title, settings.play.pace) == (35, "Großes Maul", 0.7)
    assert (settings.hours.closes, settings.hours.closed_days) == ("17:30", ("mon",))
    assert settings.game("chomp") == Settings().game("chomp")


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.upper().replace("GROSSES MAUL", "Großes Maul"),
        lambda text: text.replace("\n", " \t\n  ").replace('= "', '=" ').replace("[look]", "[ look ]"),
        lambda text: text.replace("second_language", "second-language").replace("35", '"35"'),
        lambda text: text.replace("version = 1", 'version = "1"'),
        lambda text: (
            text.replace('["mon"]', '"Mon"').replace('"17:30"', '"5.30 pm"').replace("version = 1", "")
        ),
    ],
)
def test_a_file_as_people_save_it_means_the_same(load, retype):
    text = SAMPLE.read_text(encoding="utf-8")
    assert load(retype(text)) == load(text)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[sound]\nvolume = 300", 2, "sound.volume must be 0 to 100, not 300"),
        ("[sound]\nvolume = true", 2, "must be 0 to 100, not true"),
        ("[sound]\nvolume = 0.5", 2, "a whole number"),
        ("[sound]\nmusic_db = nan", 2, "must be -60 to 0"),
        ("[sound]\n\nvolme = 3", 3, "Did you mean sound.volume?"),
        ("[suond]\nvolume = 3", 2, "Did you mean sound.volume?"),
        ("[look]\nvolume = 3", 2, "Did you mean sound.volume?"),
        ("\nvolume = 3", 2, "Did you mean sound.volume?"),
        ("sound = 3", 1, "a table of settings"),
        ("[sound]\nvolume = 3\nVolume = 4", 3, "set twice"),
        ("[sound]\nvolume = 3\nvolume = 4\n", 3, "already set"),
        ("[sound]\n[look]\n[sound]\n", 3, "already further up"),
        ("[look]\ntitle = “Hi”", 2, "curly quotes"),
        ("[sound]\nvolume =\u00a03", 2, "a special space"),
        ("[look]\ntitle = Hi\n", 2, 'name = "text"'),
        ('[look]\ntitle = "Hi', 2, "Unterminated"),
        ("[play]\ngames = [\n'chomp',\n]\npace = 9", 5, "play.pace must be"),
        ('[play]\nbots = "brutal"', 2, '"easy", "normal" or "hard"'),
        ('[look]\nlanguage = "xx"', 2, "there is no language 'xx'"),
        ('[hours]\nopens = "25:00"', 2, "a time of day"),
        ("\n[faces]\nzone_left = 0.9\nzone_right = 0.1", 3, "zone_left must be less"),
        ("version = 3", 1, "reads version 2"),
        ("a" + ".a" * 5000 + " = 1", 1, "longer than"),
    ],
)
def test_a_mistake_is_told_with_file_line_and_cause(load, text, line, cause):
    with pytest.raises(CabinetError, match=rf"settings\.toml, line {line}: .*{re.escape(cause)}"):
        load(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("[sound]".encode("utf-16"), "not UTF-8"),
        (b"#\n" * 200_000, "larger than"),
        (b"a = " + b"[" * 1900, "nested too deeply"),
        (b"a = 1\n" * 5000, "more than 2000 keys"),
        (b"[look]\ntitle" + b".a" * 990 + b" = 1", "nested too deeply"),
        (b"[look]\ntitle = " + b"[" * 300 + b"]" * 300, "nested too deeply"),
    ],
    ids=["utf-16", "huge", "deep list", "many keys", "deep table", "deep value"],
)
def test_what_is_no_settings_file_is_refused(load, data, cause):
    with pytest.raises(CabinetError, match=cause):
        load(data)


def test_a_wrong_password_is_not_repeated(load):
    for password in '"hunter2"', '["hunter2"]':
        with pytest.raises(CabinetError) as error:
            load(f"[phones]\nwifi_password = {password}")
        assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("value", ["-1", "1e300", '"²"', '""', "[[1], {a = 1}]", "{}", "2026-01-01", "true"])
def test_any_key_takes_any_value_or_says_why_not(tmp_path, value):
    for name in keys():
        read = reading.interpret(scan(f"{name} = {value}", SAMPLE), tmp_path, {}, {})
        assert name in read.obeyed or read.problems
        assert all(name.partition(".")[0] in problem.cause for problem in read.problems)


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]), min_size=8, max_size=30))
def test_a_password_is_read_exactly(password):
    text = f"[phones]\nwifi_password = {spelt(password)}"
    assert (
        reading.interpret(scan(text, SAMPLE), SAMPLE.parent, {}, {}).settings.phones.wifi_password == password
    )
