import errno
import os
from contextlib import ExitStack, closing

import pytest

from cabinet.core.errors import CabinetError
from cabinet.core.files import locked, signature
from cabinet.core.paths import Home
from cabinet.settings import editing, live, reading
from cabinet.settings.live import LiveSettings
from cabinet.settings.model import Settings
from cabinet.settings.values import build
from tests.operating import eventually


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "home"
    folder.mkdir()
    return Home(folder, folder, folder, tmp_path / "facecade.toml")


@pytest.fixture
def start(home, monkeypatch):
    monkeypatch.setattr(live, "LOOK_EVERY_S", 0.02)
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(LiveSettings(home)))


def test_a_first_run_writes_the_commented_file(home, start):
    assert start().current == Settings()
    eventually(home.settings_file.exists)
    assert "# How loud the cabinet is." in home.settings_file.read_text()


def test_a_change_reaches_the_running_cabinet_or_asks_for_a_restart(home, start):
    settings = start()
    editing.change(home, {"sound.volume": 5, "display.max_lines": 720})
    eventually(lambda: settings.current.sound.volume == 5, settings.poll)
    assert settings.status()["restart_needed"] == ["display.max_lines"]


def test_a_broken_file_keeps_the_last_good_settings_even_after_a_restart(home, start):
    home.settings_file.write_text("[sound]\nvolume = 5\n")
    settings = start()
    eventually(home.last_good_settings.exists)

    home.settings_file.write_text("[sound]\nvolume = loud\n")
    eventually(lambda: settings.fault, settings.poll)
    for cabinet in settings, start():
        assert f"{home.settings_file}, line 2: sound.volume must be" in cabinet.fault
        assert cabinet.current.sound.volume == 5

    home.settings_file.write_text("[sound]\nvolume = 6\n")
    eventually(lambda: settings.current.sound.volume == 6, settings.poll)
    assert settings.fault is None


def test_a_running_cabinet_keeps_its_settings_when_every_file_is_emptied_or_lost(home, start):
    editing.change(home, {"privacy.gifs": False, "camera.source": "none", "sound.volume": 5})
    settings = start()
    before = settings.current
    with locked(home.settings_dir):
        for path in home.data_dir.iterdir():
            path.unlink()
        home.settings_file.write_text("")

    assert "last good settings" in eventually(lambda: settings.fault)
    settings.poll(0)
    assert settings.current == before

    settings.change("sound.muted", True)
    eventually(lambda: not settings.fault)
    assert start().current.privacy == before.privacy


def test_a_start_does_not_put_the_defaults_in_place_of_a_deleted_file(home, start):
    editing.change(home, {"privacy.gifs": False})
    home.settings_file.unlink()
    start().close()
    settings = start()
    assert not settings.current.privacy.gifs
    assert "missing" in settings.fault


def test_a_broken_language_file_is_dropped_until_it_is_mended(home, start):
    home.languages.mkdir()
    own = home.languages / "sv.toml"
    own.write_text('round.go = "Kör!"')
    editing.change(home, {"look.language": "sv", "sound.volume": 5})
    own.write_text("[round")

    settings = start()
    assert (settings.current.look.language, settings.current.sound.volume) == ("en", 5)
    assert "sv.toml" in settings.fault

    own.write_text('round.go = "Kör!"')
    eventually(lambda: settings.current.look.language == "sv", settings.poll)

    before = settings.current
    own.write_text('[phone]\nup = "Omhoog"\n')
    eventually(lambda: settings.current is not before, settings.poll)


def test_a_change_on_the_cabinet_does_not_wait_for_the_disk(home, start):
    settings = start()
    with locked(home.settings_dir):
        settings.change_all({"buttons.panel1_up": 27, "buttons.panel1_down": 17})
        for volume in range(10):
            settings.change("sound.volume", volume)
            settings.poll(0)
            assert settings.current.sound.volume == volume
        with pytest.raises(CabinetError):
            settings.change("sound.volume", 101)
    eventually(lambda: reading.load(home.settings_file, home.languages) == settings.current, settings.poll)
    assert (settings.current.sound.volume, settings.current.buttons.panel1_up) == (9, 27)


def test_a_read_only_disk_still_lets_staff_mute(start, monkeypatch):
    def refuse(_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(os, "fsync", refuse)
    settings = start()
    settings.change("sound.muted", True)
    assert "Read-only" in eventually(lambda: settings.fault, settings.poll)
    assert settings.current.sound.muted


def test_a_restart_writes_nothing(home, start):
    home.boot_file.write_text("sound.volume = 5")
    start().close()
    before = {path: signature(path) for path in home.data_dir.iterdir()}
    start().close()
    assert {path: signature(path) for path in home.data_dir.iterdir()} == before


def test_each_line_of_the_boot_file_is_taken_once(home, start):
    home.boot_file.write_bytes(b'\xef\xbb\xbf[Sound]\r\nvolume = 5\r\n[look]\r\nlanguage = "DE"\r\n')
    with closing(start()) as settings:
        assert (settings.current.sound.volume, settings.current.look.language) == (5, "de")

    editing.change(home, {"sound.volume": 50})
    home.boot_file.write_text('[sound]\nvolume = 5\n[look]\nlanguage = "fr"\n')
    settings = start()
    assert (settings.current.sound.volume, settings.current.look.language) == (50, "fr")


@pytest.mark.parametrize("mistake", ["volume = 500", "volum = 5", "volume 5"])
def test_a_broken_boot_file_costs_only_its_line(home, start, mistake):
    home.boot_file.write_text(f"[sound]\nmuted = true\n{mistake}\n")
    settings = start()
    assert settings.current == build({"sound.muted": True})
    assert f"{home.boot_file}, line 3" in settings.fault
