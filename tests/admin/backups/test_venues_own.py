"""What the staff page and the branding settings make, through a backup."""

import shutil

import font_fredoka_one
import pytest

from cabinet.admin import presets
from cabinet.admin.backups.making import back_up
from cabinet.admin.backups.restoring import restore
from cabinet.admin.operator_files import unusable_files
from cabinet.admin.staff.uploads import slots
from cabinet.core.paths import Home
from cabinet.play.words import Words
from cabinet.settings import editing
from cabinet.settings.live import in_force
from cabinet.storage import events
from tests.admin.backups.homes import members, picture, values


@pytest.mark.parametrize("clone", [False, True])
def test_uploads_the_font_and_presets_travel_and_the_heartbeats_address_does_not(home, tmp_path, clone):
    venue = Home(*(tmp_path / "venue" / name for name in ("settings", "data", "run")))
    venue.data_dir.mkdir(parents=True)
    pictures = {"look.logo": "red", "look.background": "green", "maze.portrait": "blue"}
    for key, colour in pictures.items():
        slots()[key].take(venue, "IMG 1.PNG", picture(tmp_path / f"{colour}.png", colour).read_bytes())
    slots()["language"].take(venue, "pl.toml", b'round.go = "Jazda!"')
    font = str(shutil.copy(font_fredoka_one.FredokaOne, tmp_path / "House.ttf"))
    editing.change(venue, {"look.font": font, "look.language": "pl", "heartbeat.url": "http://127.0.0.1/k3y"})
    presets.save(venue, "Late night", ["sound.volume", "heartbeat.url"])
    presets.apply(venue, "Late night")
    events.start(venue.database, "Gala")
    editing.change(home, {"heartbeat.url": "http://127.0.0.1/own"})

    made = back_up(venue, tmp_path / "venue.zip").path
    assert not any(b"/k3y" in data for data in members(made).values())
    shutil.rmtree(tmp_path / "venue")
    (tmp_path / "House.ttf").unlink()
    restore(home, made, clone=clone)

    now = values(home)
    for key, colour in pictures.items():
        assert (home.settings_dir / now[key]).read_bytes() == (tmp_path / f"{colour}.png").read_bytes()
    assert now["look.font"].endswith("House.ttf")
    assert not unusable_files(home, in_force(home), ["look.font"])
    assert Words(now["look.language"], home.languages)("round.go") == "Jazda!"
    assert now["heartbeat.url"] == "http://127.0.0.1/own"
    assert "Late night" in presets.names(home)
    assert (presets.current(home), bool(events.running(home.database))) == (
        ("usual", False) if clone else ("Late night", True)
    )
