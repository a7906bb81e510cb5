import json
import shutil

import pytest

from cabinet.admin.backups import archive
from cabinet.admin.backups.boot_files import take_boot_files
from cabinet.admin.backups.making import back_up
from cabinet.admin.start_report import StartReport
from cabinet.settings import editing
from cabinet.sound.themes import BUILT_IN
from tests.admin.backups.homes import members, pack, picture, stored, values, write
from tests.pictures import render


def said(home, ok=True):
    outcomes = take_boot_files(home)
    assert all(it.ok == ok for it in outcomes), outcomes
    return "\n".join(it.message for it in outcomes)


def test_the_latest_backup_is_restored_once_and_the_settings_file_wins(home, original, backup):
    boot, held = home.boot_file.parent, members(backup)
    shutil.copy(backup, boot / "Facecade-Backup.ZIP")
    older = json.dumps(json.loads(held[archive.MANIFEST]) | {"made": "2020-01-01T00:00:00+00:00"})
    pack(boot / "older.zip", held | {archive.MANIFEST: older, "settings.toml": 'look.title = "Old"'})
    write(home.boot_file, "[camera]\nrotation = 270\n")
    for stock in (
        "config.txt",
        "user-data",
        "custom.toml",
        "rpi-preseed.toml",
        "overlays/README",
        "._logo.png",
    ):
        write(boot / stock, "x")
    first = said(home)
    assert "Restored the backup of Foyer" in first
    assert "older.zip is passed over" in first
    assert (values(home)["look.title"], values(home)["camera.rotation"]) == ("Museum", 270)
    assert stored(home) == stored(original)
    editing.change(home, {"look.title": "Later"})
    assert not said(home)
    assert values(home)["look.title"] == "Later"


def test_a_backup_that_was_saved_there_is_not_restored(home):
    back_up(home, home.boot_file.parent)
    assert not said(home)


def test_a_clone_is_asked_for_by_name(home, backup):
    shutil.copy(backup, home.boot_file.with_name("facecade-clone.zip"))
    assert "look and rules" in said(home)
    assert not home.database.exists()
    assert not said(home)


def test_a_cloned_backup_is_restored_whole_once_it_is_renamed_even_with_no_ending(home, original, backup):
    shutil.copy(backup, clone := home.boot_file.with_name("facecade-clone.zip"))
    said(home)
    clone.rename(clone.with_name("foyer"))
    assert "Restored the backup" in said(home)
    assert stored(home) == stored(original)


def test_logos_themes_and_languages_are_taken_once(home):
    boot = home.boot_file.parent
    picture(boot / "Logo.PNG.png")
    picture(boot / "BOSS.png")
    shutil.copy(min(BUILT_IN.glob("*.m4a"), key=lambda it: it.stat().st_size), boot / "Attract.m4a")
    write(home.data_dir / "themes/attract.wav", "the old one")
    write(boot / "Pirate.toml", '[sign]\npaused = "Avast"\n')
    write(home.boot_file, '[look]\nlanguage = "pirate"\n')
    assert "BOSS.png is not used" in [it.message for it in take_boot_files(home) if not it.ok].pop()
    assert (values(home)["look.logo"], values(home)["look.language"]) == ("logo.png", "pirate")
    assert [it.name for it in (home.data_dir / "themes").iterdir()] == ["attract.m4a"]
    assert (home.data_dir / "backups/attract.replaced-1.wav").read_text() == "the old one"
    editing.change(home, {"look.logo": ""})
    write(home.boot_file, '[maze]\nportrait = "boss.png"\n')
    assert said(home) == "Took BOSS.png\nfacecade.toml has set maze.portrait"
    assert not said(home)
    assert not values(home)["look.logo"]


def test_mistakes_are_shown_on_the_screen_and_stay_as_faults(home, stage):
    write(home.boot_file.with_name("backup.zip"), "cut short")
    write(home.boot_file.with_name("nl.toml.txt"), "")
    write(home.boot_file, "[sound]\nvolume = 500\n")
    report = StartReport(home)
    write(home.hotspot_outcome, json.dumps({"ok": False, "message": "No Wi-Fi adapter"}))
    report.poll()
    render(stage, lambda: report.draw(stage, 39), (320, 180))
    written = " ".join(text for text, _ in stage.canvas.written)
    for words in "backup.zip is damaged", "rename it nl.toml", "facecade.toml, line 2", "No Wi-Fi adapter":
        assert words in written
    render(stage, lambda: report.draw(stage, 2), (320, 180))
    assert not report.shown
    assert "backup.zip" in report.faults()["boot"]
    assert report.faults()["hotspot"] == "No Wi-Fi adapter"
    home.hotspot_outcome.unlink()
    report.poll()
    assert not report.faults()["hotspot"]


def test_files_that_were_there_for_other_ends_are_mentioned_once_and_change_nothing(home):
    boot = home.boot_file.parent
    pack(boot / "drivers.zip", {"setup.exe": "x"})
    picture(boot / "old-logo.png")
    write(boot / "chime.wav", "x")
    tune = write(boot / "Attract.wav", "played where it is")
    own = {"maze.portrait": str(picture(boot / "boss.png")), "sound.theme_folder": str(boot)}
    editing.change(home, own | {"look.logo": str(picture(home.settings_dir / "ours.png"))})
    before = values(home)
    report = StartReport(home)
    assert sorted(it.message.split()[0] for it in report.shown) == [
        "chime.wav",
        "drivers.zip",
        "old-logo.png",
    ]
    assert not report.faults()["boot"]
    assert not said(home)
    assert (values(home), tune.read_text()) == (before, "played where it is")


@pytest.mark.parametrize(
    ("names", "logo"),
    [
        (["Museum Logo.png"], "Museum Logo.png"),
        (["logo.png", "old-logo.png"], "logo.png"),
        (["a-logo.png", "b-logo.png"], None),
        (["catalogo.png"], None),
    ],
)
def test_a_logo_is_taken_only_if_it_is_clear_which(home, names, logo):
    for name in names:
        picture(home.boot_file.with_name(name))
    taken = [it.message for it in take_boot_files(home) if it.ok]
    assert taken == ([f"{logo} is the logo"] if logo else [])
    assert not said(home)
