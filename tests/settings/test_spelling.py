"""Values as people type them, on the command line and in the file."""

import pytest

from cabinet.core.paths import find_home
from cabinet.settings import editing
from cabinet.settings.effective import effective
from cabinet.settings.values import values_of
from tests.operating import cabinet


@pytest.fixture
def file():
    find_home().settings_file.write_text("# Ours\n")
    return find_home().settings_file


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("sound.volume", "50%", 50),
        ("sound.volume", "50 %", 50),
        ("play.pace", "0,7", 0.7),
        ("play.pace", ".7", 0.7),
        ("play.pace", "0,750", 0.75),
        ("play.pace", "70%", 0.7),
        ("faces.zone_left", "12,5%", 0.125),
        ("sound.music_db", "−6,5 dB", -6.5),
        ("play.lobby_s", "10s", 10),
        ("hours.wake_minutes", "10 min", 10),
        ("display.rotation", "90°", 90),
        ("camera.mains_flicker", "50Hz", 50),
        ("hours.closed_days", "monday", ["mon"]),
        ("hours.closed_days", "Tues, Thursdays and SUN", ["tue", "thu", "sun"]),
        ("hours.closed_days", "[saturday, sunday]", ["sat", "sun"]),
        ("hours.closes", "5 p.m.", "17:00"),
        ("hours.closes", "17:30", "17:30"),
        ("hours.closes", "17h", "17:00"),
        ("hours.closes", "05:00", "05:00"),
        ("hours.closes", "5am", "05:00"),
        ("privacy.gifs", "Off", False),
        ("camera.source", "none", "none"),
    ],
)
def test_it_means_the_same_in_the_file_and_in_a_command(file, key, typed, meant):
    for text in f"{key} = {typed}  # why\n", f'{key} = "{typed}"\n':
        file.write_text(text)
        found = effective(find_home())
        assert (values_of(found.settings)[key], found.fault) == (meant, None)

    assert editing.change(find_home(), {key: typed}) == {key: meant}


@pytest.mark.parametrize(
    ("key", "typed", "told"),
    [
        ("hours.closes", "5:00", "05:00 or 17:00?"),
        ("hours.closes", "9", "09:00 or 21:00?"),
        ("hours.opens", "1:30", "01:30 or 13:30?"),
        ("camera.width", "1,280", "1280 or 1.28?"),
        ("play.lobby_s", "10 min", "must be 3 to 15"),
        ("play.lobby_s", "500%", "must be 3 to 15"),
        ("hours.closed_days", "month", "must be a list"),
    ],
)
def test_what_is_unclear_is_asked_and_not_guessed(file, capsys, key, typed, told):
    ran = cabinet(capsys, "config", "set", key, typed)
    assert (ran.code, file.read_text()) == (1, "# Ours\n")
    assert told in ran.err


def test_a_bar_may_close_at_two(file, capsys):
    ran = cabinet(capsys, "config", "set", "hours.opens", "8pm", "hours.closes", "2:00")
    assert ran.out == 'hours.opens = "20:00"\nhours.closes = "02:00"\n'


def test_ten_is_asked_about_when_it_would_keep_the_cabinet_open_all_night(file, capsys):
    ran = cabinet(capsys, "config", "set", "hours.opens", "11:00", "hours.closes", "10:00")
    assert (ran.code, "10:00 or 22:00?" in ran.err) == (1, True)

    ran = cabinet(capsys, "config", "set", "hours.opens", "11:00", "hours.closes", "10:00 am")
    found = effective(find_home())
    assert (ran.code, found.settings.hours.closes, found.fault) == (0, "10:00", None)


@pytest.mark.parametrize("typed", ["off", '"Off"', "false", '"no"'])
def test_the_camera_is_off_however_that_is_put(file, typed):
    file.write_text(f"[camera]\nsource = {typed}\n")
    assert effective(find_home()).settings.camera.source == "none"


def test_a_file_with_an_unclear_time_keeps_its_meaning_and_is_asked_about(file):
    file.write_text('[hours]\nenabled = true\ncloses = "5:00"\n')
    found = effective(find_home())
    assert (found.settings.hours.enabled, found.settings.hours.closes) == (True, "05:00")
    assert "line 3: hours.closes: does 5:00 mean 05:00 or 17:00?" in found.fault
