"""However the settings are damaged, no privacy switch comes on unasked, and a mistake costs only its part."""

import io
import json
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home, find_home
from cabinet.settings import editing
from cabinet.settings.boot import take_boot_settings
from cabinet.settings.effective import effective
from cabinet.settings.live import in_force
from cabinet.settings.values import values_of
from tests.operating import cabinet

FIVE = {
    "privacy.camera_background",
    "privacy.gifs",
    "privacy.gif_links",
    "privacy.portraits",
    "phones.enabled",
}
ALL_OFF = {**dict.fromkeys(sorted(FIVE), False), "camera.source": "none"}


def off(home):
    values = values_of(in_force(home))
    return {name for name, value in ALL_OFF.items() if values[name] == value}


def rewrite(home, old, new):
    text = home.settings_file.read_text()
    assert old in text
    home.settings_file.write_text(text.replace(old, new, 1))


@pytest.fixture
def home():
    return find_home()


@pytest.fixture
def private(home):
    editing.change(home, {**ALL_OFF, "sound.volume": 35})
    return home


@pytest.fixture
def config(capsys):
    return lambda *arguments: cabinet(capsys, "config", *arguments)


@pytest.mark.parametrize(
    "left",
    [
        b"",
        b" \r\n",
        b"\0" * 4096,
        b"\xff\xfe[\0",
        b"# Facecade\nversion = 1\n",
        b"[play]\npace = 1.0\n",
        None,
    ],
    ids=["empty", "blank", "zeros", "utf-16", "header", "cut at a line", "deleted"],
)
def test_an_emptied_file_brings_the_last_good_settings_and_never_replaces_them(private, config, left):
    good = private.last_good_settings.read_bytes()
    private.settings_file.unlink()
    if left is not None:
        private.settings_file.write_bytes(left)

    found = effective(private)
    editing.keep(private, found.reading)
    assert (off(private), found.settings.sound.volume) == (ALL_OFF.keys(), 35)
    assert "last good" in found.fault
    assert config("check").code == 1
    assert private.last_good_settings.read_bytes() == good

    took_effect = config("set", "play.bots", "easy").code == 0
    assert (in_force(private).play.bots == "easy") == took_effect
    private.settings_file.write_text("")
    assert (off(private), in_force(private).sound.volume) == (ALL_OFF.keys(), 35)


def test_a_file_cut_short_is_noticed_also_with_no_switch_off(home):
    editing.change(home, {"buttons.panel1_lamp": 10})
    good = home.settings_file.read_text()
    home.settings_file.write_text(good[: good.index("[buttons]")])
    found = effective(home)
    editing.keep(home, found.reading)
    assert (found.settings.buttons.panel1_lamp, home.last_good_settings.read_text()) == (10, good)
    assert "buttons.panel1_lamp = 10" in found.fault


def test_a_change_or_an_edit_brings_an_emptied_file_back(private, config, monkeypatch):
    good = private.settings_file.read_text()
    private.settings_file.write_text("")
    monkeypatch.setenv("VISUAL", "true")
    assert (config("edit").code, private.settings_file.read_text()) == (0, good)

    private.settings_file.unlink()
    assert config("set", "sound.volume", "36").code == 0
    assert private.settings_file.read_text() == good.replace("volume = 35", "volume = 36")


@pytest.mark.parametrize("data", [b"", b"\xe4", b"[oops\n", b"[sound]\n%&/(\n"])
def test_with_nothing_to_go_on_the_switches_are_off_until_it_is_mended(home, data):
    home.settings_file.write_bytes(data)
    found = effective(home)
    editing.keep(home, found.reading)
    assert off(home) == FIVE
    assert "privacy.gifs = false" in found.fault
    assert "last good settings are in force" not in found.fault

    home.settings_file.write_text("[sound]\nvolume = 5\n")
    assert (off(home), effective(home).fault) == (set(), None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[privacy]\ngifs = flase", {"privacy.gifs"}),
        ("[privacy]\ngifs =", {"privacy.gifs"}),
        ("[privacy]\ngifs: false", {"privacy.gifs"}),
        ("[privacy]\ngifs = true\ngifs = false", {"privacy.gifs"}),
        ("[privacy]\ngifs = false\n[privacy]\nGifs = true", {"privacy.gifs"}),
        ("[privacy]\ngifs = true\n[maze]\nprivacy.gifs = false", {"privacy.gifs"}),
        ("[look]\ngifs = false", {"privacy.gifs"}),
        ("[privcy]\ngifs = false", FIVE - {"phones.enabled"}),
        ("[privacy]\nphotos = false\ngifs = true", FIVE - {"phones.enabled", "privacy.gifs"}),
        ("[phone]\nenabled = false", {"phones.enabled"}),
        ("phones = false", {"phones.enabled"}),
        ("[gamepads]\nenabled = true\nenabled = false", {"phones.enabled"}),
        ("[privacy\ngifs = true", FIVE),
        ('[camera]\nsource = "none', {"camera.source"}),
        ('[camera]\nsorce = "none"', {"camera.source"}),
        ("[sound]\nvolume = 300\nvolme = 3\nmuted true\n[coins]\nenabled = false", set()),
    ],
)
def test_a_mistake_turns_off_the_switches_that_it_may_be_about(home, text, expected):
    home.settings_file.write_text(f"play.pace = 0.7\n{text}\n")
    assert (off(home), in_force(home).play.pace) == (expected, 0.7)
    assert "settings.toml, line" in effective(home).fault


def test_a_bad_value_has_its_last_good_one_and_the_message_says_so(private, config):
    rewrite(private, "volume = 35", "volume = 350")
    rewrite(private, "pace = 1.0", "pace = 0.6")
    rewrite(private, "panel1_up = 17", "panel1_up = 27")
    rewrite(private, "debounce_ms = 5", "debounce_ms = 9")

    ran = config("get", "sound.volume")
    assert ran.out == "35\n"
    assert re.search("In force until it is mended: sound.volume = 35, buttons.panel1_up = 17", ran.err)
    assert (in_force(private).play.pace, in_force(private).buttons.debounce_ms) == (0.6, 9)


def test_a_deleted_line_has_its_default_but_a_switch_must_be_asked_on(private, config):
    rewrite(private, "volume = 35\n", "")
    assert (in_force(private).sound.volume, effective(private).fault) == (80, None)

    rewrite(private, "gifs = false\n", "")
    assert "privacy.gifs" in off(private)
    assert "cabinet config reset privacy.gifs" in effective(private).fault

    assert config("reset", "privacy.gifs").code == 0
    assert (off(private), effective(private).fault) == (ALL_OFF.keys() - {"privacy.gifs"}, None)


def test_a_missing_language_costs_only_the_language(private, config):
    rewrite(private, 'language = "en"', 'language = "sv"')
    new_card = Home.at(private.data_dir / "new")
    new_card.data_dir.mkdir()
    new_card.settings_file.write_bytes(private.settings_file.read_bytes())

    found = effective(new_card)
    assert (found.settings.look.language, found.settings.sound.volume) == ("en", 35)
    assert off(new_card) == ALL_OFF.keys()
    assert "sv.toml" in found.fault
    assert "last good" not in found.fault

    assert config("set", "sound.volume", "5").code == 0
    assert 'language = "sv"' in private.settings_file.read_text()


def test_after_a_rollback_known_keys_are_obeyed_and_others_kept_named_and_removable(
    home, config, monkeypatch
):
    editing.change(home, {"sound.volume": 35})
    rewrite(home, "version = 2", "version = 3")
    rewrite(home, "[privacy]\n", "[privacy]\nvoices = false\n")
    home.settings_file.write_text(
        home.settings_file.read_text() + "[coins]\nprice = 2\n[[coins.slots]]\nn = 1\n"
    )
    assert (off(home), in_force(home).sound.volume) == (set(), 35)

    ran = config("set", "privacy.gif_links", "false")
    assert (ran.code, off(home)) == (0, {"privacy.gif_links"})
    assert all(name in ran.err for name in ("privacy.voices", "coins.price", "version 2"))
    assert "voices = false" in home.last_good_settings.read_text()
    monkeypatch.setenv("VISUAL", "echo '# Mine' >>")
    assert config("edit").code == 0

    assert [config("reset", name).code for name in ("privacy.voices", "coins", "version", "coins")] == [
        0,
        0,
        0,
        1,
    ]
    assert (effective(home).fault, off(home)) == (None, {"privacy.gif_links"})


def test_a_switch_can_be_turned_off_beside_a_broken_line_and_is_remembered(home, config):
    home.settings_file.write_text('[look]\ntitle = "Hi\n[camera]\nsource = "auto"\nsource = "pi"\n')
    assert config("set", "camera.source", "none").code == 0
    assert 'title = "Hi\n' in home.settings_file.read_text()

    home.settings_file.write_text("[look]\n# Cut\nlogo = ''\n")
    assert off(home) == {"camera.source"}


def test_a_change_that_cannot_take_effect_fails(home, config):
    text = "[privacy]\ngifs = true\n[maze]\nprivacy.gifs = false\n"
    home.settings_file.write_text(text)
    ran = config("set", "privacy.gifs", "true")
    assert (ran.code, ran.out, home.settings_file.read_text()) == (1, "", text)
    assert "line 4" in ran.err


@pytest.mark.parametrize(("answer", "code"), [("", 1), ("\n", 1), ("n\n", 1), ("y\n", 0)])
def test_resetting_everything_says_what_would_change_and_asks(private, config, monkeypatch, answer, code):
    config("set", "phones.wifi_password", "our secret")
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    ran = config("reset")
    assert "privacy.gifs = false goes back to true" in ran.out
    assert "secret" not in ran.out
    assert (ran.code, off(private)) == (code, ALL_OFF.keys() if code else set())


def test_a_script_can_reset_everything(private, config):
    assert config("reset", "--yes").code == 0
    assert (json.loads(config("show", "--changed", "--json").out), effective(private).fault) == ({}, None)


@pytest.fixture
def card(tmp_path):
    home = Home(*[tmp_path / "home"] * 3, tmp_path / "facecade.toml")
    editing.change(home, {"sound.volume": 35})
    return home


def boot(home):
    take_boot_settings(home, effective(home).reading.settings)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"[phones]\nenabled = false\n[sound]\nvolume = 500", {"phones.enabled"}),
        (b"[phones]\nenabled = nope", {"phones.enabled"}),
        (b"[phones]\nenabeld = false", {"phones.enabled"}),
        ("[phones]\nenabled = false".encode("utf-16"), FIVE),
    ],
)
def test_a_mistake_on_the_boot_partition_leaves_nothing_on(card, data, expected):
    card.boot_file.write_bytes(data)
    assert off(card) == expected
    boot(card)
    assert (off(card), in_force(card).sound.volume) == (expected, 35)
    assert str(card.boot_file) in effective(card).fault


def test_an_old_line_on_the_boot_partition_does_not_undo_a_later_change(card):
    card.boot_file.write_text("phones.enabled = true\n")
    boot(card)
    editing.change(card, {"phones.enabled": False})
    for damaged, data in (card.boot_file, b"\xff"), (card.data_dir / "settings.from-boot.toml", b""):
        damaged.write_bytes(data)
        boot(card)
        card.boot_file.write_text("phones.enabled = true\n")
        boot(card)
        assert off(card) == {"phones.enabled"}


SHORT_FILE = """\
# The first file's order, without most of its keys.
version = 2
[play]
games = ["chomp", "maze"]
[privacy]
# (true or false; default true)
camera_background = true
gifs = true
gif_links = true
portraits = true
[sound]
volume = 35
[camera]
source = "auto"
[gamepads]
enabled = true
[phones]
enabled = true
port = 8420
[hours]
enabled = true
"""
_PLACE = st.sampled_from([step / 400 for step in range(400)])
_DAMAGE = st.one_of(
    st.tuples(
        st.sampled_from(["cut", "cut at a line", "lose a line", "double a line", "lose the top"]), _PLACE
    ),
    st.tuples(
        st.just("garble"), _PLACE, st.binary(max_size=3) | st.sampled_from([*map(str.encode, '#"[\n=x')])
    ),
    st.tuples(st.sampled_from(["newer", "utf-16", "delete"])),
)


def damage(path, kind, share=0, noise=b""):
    data = path.read_bytes() if path.exists() else b""
    at = int(share * len(data))
    start = data.rfind(b"\n", 0, at) + 1
    end = data.find(b"\n", at) + 1 or len(data)
    path.write_bytes(
        {
            "cut": data[:at],
            "cut at a line": data[:start],
            "lose a line": data[:start] + data[end:],
            "double a line": data[:end] + data[start:],
            "lose the top": data[start:],
            "garble": data[:at] + noise + data[at + 1 :],
            "newer": data.replace(b"version = 2", b"version = 7") + b"\n[coins]\nenabled = true\n",
            "utf-16": data.decode(errors="replace").encode("utf-16"),
            "delete": b"",
        }[kind]
    )
    if kind == "delete":
        path.unlink()


def plainly_on(home, name):
    """Judged without the product's reader: the key's table has a line that gives it another value."""
    table, leaf = name.split(".")
    text = home.settings_file.read_text(errors="replace") if home.settings_file.exists() else ""
    section = re.search(rf"(?ms)^\[{table}\]$(.*?)(?=^\[|\Z)", text)
    other = r'(?!"?none"?\s*(#|$))\S' if leaf == "source" else r"true\s*(#|$)"
    return bool(section and re.search(rf"(?m)^{leaf} *= *{other}", section[1]))


@settings(max_examples=60)
@given(
    st.sets(st.sampled_from(sorted(ALL_OFF)), min_size=1),
    st.lists(st.tuples(_DAMAGE, st.none() | _DAMAGE, st.booleans()), min_size=1, max_size=3),
)
def test_no_damage_turns_a_switch_on_unless_the_file_plainly_says_so(chosen, crash_reports):
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(Path(folder))
        home.settings_file.write_text(SHORT_FILE)
        editing.change(home, {name: ALL_OFF[name] for name in chosen})
        for to_the_file, to_the_copy, then_change in crash_reports:
            damage(home.settings_file, *to_the_file)
            if to_the_copy:
                damage(home.last_good_settings, *to_the_copy)
            chosen = {name for name in chosen if not plainly_on(home, name)}
            editing.keep(home, effective(home).reading)
            assert off(home) >= chosen
            if then_change:
                try:
                    editing.change(home, {"sound.volume": 7})
                except CabinetError:
                    continue
                assert in_force(home).sound.volume == 7
                assert off(home) >= chosen
