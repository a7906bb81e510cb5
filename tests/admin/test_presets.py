import pytest

from cabinet.core.paths import find_home
from cabinet.settings import editing
from cabinet.settings.live import in_force
from tests.operating import cabinet


def test_one_preset_replaces_another_and_usual_brings_back_the_venues_own_values(capsys):
    home = find_home()
    editing.change(home, {"sound.volume": 40, "play.pace": 0.9})
    usual = in_force(home)

    cabinet(capsys, "preset", "Quiet hour")
    assert (in_force(home).sound.volume, in_force(home).look.reduced_motion) == (25, True)
    cabinet(capsys, "preset", "school_class")
    cabinet(capsys, "preset", "toddlers")
    assert (in_force(home).sound.volume, in_force(home).play.pace) == (40, 0.6)
    assert "* toddlers" in cabinet(capsys, "preset").out
    cabinet(capsys, "preset", "usual")
    assert in_force(home) == usual


def test_the_present_settings_are_saved_as_a_preset_but_never_over_one(capsys):
    home = find_home()
    editing.change(home, {"look.title": 'Say "hi"'})
    assert cabinet(capsys, "preset", "Late night", "--save").code == 0
    editing.change(home, {"look.title": "Other"})

    assert "already a preset" in cabinet(capsys, "preset", "late-night", "--save").err
    assert "no /" in cabinet(capsys, "preset", "../settings", "--save").err
    cabinet(capsys, "preset", "Late night")
    assert in_force(home).look.title == 'Say "hi"'


@pytest.mark.parametrize(
    ("line", "cause"),
    [("sound.volum = 3", "line 2: there is no setting"), ("play.pace = 9", "0.5 to 1"), ('x = "', "line 2")],
)
def test_a_preset_with_a_mistake_changes_nothing(capsys, line, cause):
    home = find_home()
    home.presets.mkdir()
    (home.presets / "Party.TOML").write_text(f"\ufeffSound.Muted = true\r\n{line}")

    assert cause in cabinet(capsys, "preset", "party").err
    assert not in_force(home).sound.muted
