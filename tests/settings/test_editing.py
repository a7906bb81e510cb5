from concurrent.futures import ThreadPoolExecutor

import pytest

from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.settings import editing, reading
from cabinet.settings.effective import effective


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path)


def load(home):
    return reading.load(home.settings_file, home.languages)


def test_a_change_touches_only_its_value(home):
    text = "# Ours\n[Sound]\n# Mind the library\n  Volume = 35  # was 80\n\n[look] # words\ntitle = 'Hi'\n"
    home.settings_file.write_text(text)
    editing.change(home, {"sound.volume": 20})
    assert home.settings_file.read_text() == text.replace("35", "20")


@pytest.mark.parametrize(
    "text",
    [
        "sound.volume = 35",
        "sound = {volume = 35}",
        '"sound.volume" = 35',
        "[sound]\nmuted = true",
        "sound.muted = true\nlook.title = 'Hi'\nsound.volume = 35\n[play]\npace = 0.8",
        "[look]\ntitle = 'Hi'",
        "[sound]\nmuted = true\n[SOUND]\nvolume = 35",
    ],
)
def test_any_layout_of_the_file_can_be_changed(home, text):
    home.settings_file.write_text(text)
    before = load(home)
    editing.change(home, {"sound.volume": 20, "sound.music_db": -3, "hours.closed_days": ["sun"]})
    after = load(home)
    assert (after.sound.volume, after.sound.music_db, after.hours.closed_days) == (20, -3, ("sun",))
    assert (after.sound.muted, after.look, after.play) == (before.sound.muted, before.look, before.play)


def test_a_refused_change_writes_nothing(home):
    home.settings_file.write_text("# Ours\n")
    with pytest.raises(CabinetError, match="GPIO 27 is both"):
        editing.change(home, {"sound.volume": 20, "buttons.panel1_up": 27})
    assert home.settings_file.read_text() == "# Ours\n"


def test_a_file_that_cannot_be_read_is_left_for_the_editor(home):
    home.settings_file.write_bytes(b"# Caf\xe9\n")
    with pytest.raises(CabinetError, match=r"save it as UTF-8\n.*cabinet config edit"):
        editing.change(home, {"sound.volume": 20})
    assert home.settings_file.read_bytes() == b"# Caf\xe9\n"


def test_mistakes_can_be_mended_one_by_one(home):
    home.settings_file.write_text("[sound]\nvolume = 300\n[play]\npace = 9\n")
    editing.change(home, {"sound.volume": 30})
    assert not home.last_good_settings.exists()
    editing.change(home, {"play.pace": 1})
    assert load(home).sound.volume == 30
    assert home.last_good_settings.read_text() == home.settings_file.read_text()


def test_writers_at_once_lose_no_change(home):
    home.settings_file.write_text("# Ours\n")
    changes = {"sound.volume": 1, "sound.attract_volume": 2, "camera.rate": 13, "hours.wake_minutes": 4}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: editing.change(home, {name: changes[name]}), changes))
    assert effective(home).reading.obeyed == changes


def test_a_linked_file_stays_linked(home, tmp_path):
    real = tmp_path / "venue.toml"
    real.write_text("[sound]\nvolume = 1\n")
    home.settings_file.symlink_to(real)
    editing.change(home, {"sound.volume": 2})
    assert real.read_text() == "[sound]\nvolume = 2\n"
