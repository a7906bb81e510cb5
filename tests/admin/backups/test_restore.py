import errno
import itertools
import json
import os
import shutil
import stat
import unicodedata
import zipfile
from pathlib import Path

import pytest

from cabinet.admin.backups import archive, journal
from cabinet.admin.backups.making import back_up
from cabinet.admin.backups.restoring import restore
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.settings import editing
from cabinet.settings.effective import effective
from cabinet.storage import database, queries
from cabinet.storage.scores import Board, Name, Score
from tests.admin.backups.homes import PASSWORD, files, members, pack, picture, stored, values, write
from tests.operating import cabinet

MOVED = {"look.logo": "files/look.logo/Logö.png", "sound.theme_folder": "files/sound.theme_folder"}
OWN = {
    "cabinet.name": "Café",
    "camera.rotation": 180,
    "faces.zone_left": 0.2,
    "phones.wifi_password": "own-password",
    "heartbeat.url": "https://example.org/own",
    "privacy.portraits": False,
    "look.title": "Before",
}


@pytest.fixture
def used(home):
    editing.change(home, OWN)
    write(home.languages / "de.toml", '[sign]\npaused = "Halt"\n')
    picture(home.settings_dir / "boss.png", "blue")
    with database.opened(home.database) as db, database.transaction(db):
        queries.add_scores(db, [Score(Board("chomp", True, "own"), 7, Name(0, 0), "2026-01-01")])
    return home


def test_backup_wipe_restore_gives_the_same_cabinet(original, tmp_path, capsys):
    copy, home = back_up(original, tmp_path / "all.zip", passwords=True).path, find_home()
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    ran = cabinet(capsys, "restore", copy)
    assert (ran.code, ran.out.partition(",")[0]) == (0, "Restored the backup of Foyer")
    assert values(home) == values(original) | MOVED
    assert stored(home) == stored(original)
    assert all(stored(home))
    assert not effective(home).mistakes
    assert "Ask Ada" in home.settings_file.read_text()
    for key, name in ("look.logo", ""), ("sound.theme_folder", "attract.m4a"):
        assert (
            Path(home.data_dir, MOVED[key], name).read_bytes()
            == Path(values(original)[key], name).read_bytes()
        )
    assert cabinet(capsys, "backup", tmp_path / "again.zip").code == 0
    assert members(tmp_path / "again.zip").keys() == members(copy).keys()
    assert "already exists" in cabinet(capsys, "backup", copy).err


def test_it_holds_no_password_and_nothing_that_the_cabinet_does_not_use(backup):
    held = members(backup)
    theme = f"{MOVED['sound.theme_folder']}/attract.m4a"
    operators = {"languages/xx.toml", "boss.png", MOVED["look.logo"], theme}
    assert held.keys() == {archive.MANIFEST, "settings.toml", "scores.db", *operators}
    assert not any(secret.encode() in data for secret in (PASSWORD, "last-years") for data in held.values())


def test_a_password_in_a_preset_or_a_misspelt_key_is_left_out(home, tmp_path):
    write(home.settings_file, f'[phones]\nwifi_pasword = "{PASSWORD}"\n[sound]\nvolume = 12\n')
    write(home.presets / "party.toml", f'sound.volume = 99\nphones.wifi_password = "{PASSWORD}"\n')
    usual = {"sound.volume": 5, "phones.wifi_password": PASSWORD}
    write(home.applied_preset, json.dumps({"name": "party", "usual": usual}))
    write(home.time_zone, "Europe/Kyiv")
    made = back_up(home, tmp_path / "b.zip")
    assert "mistake" in made.warnings[0]
    assert not any(PASSWORD.encode() in data for data in members(made.path).values())
    restore(new := find_home(), made.path)
    assert (values(new)["sound.volume"], new.time_zone.read_text()) == (12, "Europe/Kyiv")
    assert (new.presets / "party.toml").read_text() == "sound.volume = 99\n"
    assert json.loads(new.applied_preset.read_text()) == {"name": "party", "usual": {"sound.volume": 5}}


def test_a_card_that_is_not_mounted_gives_no_empty_backup(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("CABINET_HOME", str(tmp_path / "CABINET"))
    assert "nothing to back up" in cabinet(capsys, "backup", tmp_path / "b.zip").err
    assert not (tmp_path / "b.zip").exists()


def test_damaged_scores_do_not_cost_the_rest(tmp_path, capsys):
    write(find_home().database, "rubbish" * 100)
    ran = cabinet(capsys, "backup", tmp_path / "b.zip")
    assert ran.code == 1
    assert "scores and counts are left out" in ran.err
    assert "settings.toml" in members(tmp_path / "b.zip")


def test_a_network_is_never_left_open(home, backup):
    assert "a new one" in restore(home, backup).notes[0]
    assert len(values(home)["phones.wifi_password"]) == 12


def test_it_says_what_it_switches_on_keeps_the_own_password_and_can_be_undone(used, backup):
    before = values(used), stored(used), (used.settings_dir / "boss.png").read_bytes()
    restored = restore(used, backup)
    assert "Switched on, as the backup says: privacy.portraits" in restored.notes
    assert values(used)["phones.wifi_password"] == "own-password"
    assert not effective(used).mistakes
    assert [it.name for it in used.languages.iterdir()] == ["xx.toml"]
    assert members(restored.kept)["replaced/boss.png"] == before[2]
    restore(used, restored.kept)
    assert (values(used), stored(used)) == before[:2]
    assert [it.name for it in used.languages.iterdir()] == ["de.toml"]


def test_a_switch_that_the_backup_lacks_stays_off(used, backup, tmp_path):
    restore(used, pack(tmp_path / "b.zip", members(backup) | {"settings.toml": "sound.volume = 3"}))
    assert (values(used)["sound.volume"], values(used)["privacy.portraits"]) == (3, False)
    assert not effective(used).mistakes


def test_a_clone_takes_the_look_and_leaves_what_is_the_cabinets_own(used, backup):
    scores = stored(used)
    restore(used, backup, clone=True)
    taken = {"look.title": "Museum", "privacy.portraits": True, "privacy.gifs": False, "phones.wifi_name": ""}
    assert (OWN | taken | MOVED).items() <= values(used).items()
    assert stored(used) == scores


def test_a_clone_makes_nothing_up_and_turns_no_camera_on(home, backup, tmp_path):
    off = members(backup) | {"settings.toml": 'camera.source = "none"\nphones.enabled = false'}
    assert restore(home, pack(tmp_path / "b.zip", off), clone=True).kept is None
    wanted = {"camera.source": "none", "phones.enabled": False, "phones.wifi_password": ""}
    assert wanted.items() <= values(home).items()
    assert not home.database.exists()


@pytest.mark.parametrize("laptop", ["Windows", "macOS"])
def test_a_zip_that_a_laptop_has_packed_again(home, original, backup, tmp_path, laptop):
    held = {f"My backup/{name}": data for name, data in members(backup).items()}
    if laptop == "Windows":
        held = {name.replace("/", "\\"): data for name, data in held.items()}
        held |= {"My backup\\languages\\": "", "My backup\\languages\\Thumbs.db": "x"}
        held["My backup\\settings.toml"] = b"\xef\xbb\xbf" + held["My backup\\settings.toml"].replace(
            b"\n", b"\r\n"
        )
        accent = "ö".encode("cp437")
    else:
        held |= {f"__MACOSX/My backup/._{archive.MANIFEST}": "x", "My backup/languages/.DS_Store": "x"}
        accent = unicodedata.normalize("NFD", "ö").encode()
    # zipfile would mark a name as UTF-8, which neither does.
    path = pack(tmp_path / "b.zip", {name.replace("ö", "@" * len(accent)): it for name, it in held.items()})
    path.write_bytes(path.read_bytes().replace(b"Log" + b"@" * len(accent), b"Log" + accent))
    restore(home, path)
    assert stored(home) == stored(original)
    assert (home.settings_dir / MOVED["look.logo"]).is_file()
    assert [it.name for it in home.languages.iterdir()] == ["xx.toml"]


def test_a_bad_zip_is_refused_with_its_cause_and_changes_nothing(used, backup, tmp_path):
    good, path, before = members(backup), tmp_path / "bad.zip", files(used)
    link = zipfile.ZipInfo("languages/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    newer = bytearray(good["scores.db"])
    newer[63] = 99

    def refused(cause):
        with pytest.raises(CabinetError, match=cause):
            restore(used, path)
        assert files(used) == before

    for cause, changes in [
        *(("outside the home", {name: "x"}) for name in ("../up", "/root", "C:\\x", "a\\..\\..\\b", link)),
        ("outside", {"settings.toml": 'look.logo = "../logo.png"'}),
        ("outside", {"settings.toml": 'maze.portrait = "settings.last-good.toml"'}),
        ("not a Facecade backup", {archive.MANIFEST: None}),
        ("several backups", {f"old/{archive.MANIFEST}": "{}"}),
        ("newer Facecade", {archive.MANIFEST: '{"format": 2}'}),
        ("newer Facecade", {"scores.db": bytes(newer)}),
        ("cannot be read", {archive.MANIFEST: "[" * 5000}),
        ("lacks 'scores.db'", {"scores.db": None}),
        ("scores.db in .*bad.zip is damaged", {"scores.db": good["scores.db"][:5000]}),
        ("settings.toml in .*bad.zip, line 1", {"settings.toml": "sound.volume = 500"}),
        ("is empty", {"settings.toml": ""}),
        ("both a file and a folder", {"languages/xx.toml/y": "x"}),
        ("too long", {"languages/" + "a/" * 1500 + "b": "x"}),
        ("too large", {f"fonts/{number}": "" for number in range(archive.MOST_FILES)}),
    ]:
        pack(path, {name: data for name, data in (good | changes).items() if data is not None})
        refused(cause)
    whole = pack(path, good).read_bytes()
    size_at = whole.rindex(b"PK\1\2") + 24
    for cause, data in [
        ("damaged", whole[:-30]),
        ("checksum", whole.replace(b"a tune", b"a tuna")),
        ("too large", whole[:size_at] + b"\0\0\0\x7f" + whole[size_at + 4 :]),
        ("only scores", good["scores.db"]),
    ]:
        path.write_bytes(data)
        refused(cause)


def test_a_full_disk_changes_nothing(used, backup, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = files(used)
    for module, name in (os, "fsync"), (journal.score_backup, "restore"):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, full)
            with pytest.raises(OSError, match="No space"):
                restore(used, backup)
        assert files(used) == before


@pytest.mark.filterwarnings("ignore:.*fork")
def test_killed_at_any_step_it_is_all_or_nothing(used, backup, tmp_path):
    """Each try dies just before another of the renames, which are what changes the home."""

    def state():
        shown = used.languages, used.data_dir / "files", used.settings_dir / "files"
        names = {it.name for folder in shown for it in folder.rglob("[!.]*") if it.is_file()}
        return values(used), stored(used), names, (used.settings_dir / "boss.png").read_bytes()

    old, seen, folders = state(), [], (used.settings_dir, used.data_dir)
    for folder in folders:
        shutil.copytree(folder, tmp_path / "pristine" / folder.name)
    for step in itertools.count():
        if not (child := os.fork()):
            try:
                count, replace = itertools.count(), os.replace
                os.replace = lambda *paths: os._exit(1) if next(count) == step else replace(*paths)  # noqa: B023
                restore(used, backup)
            finally:
                os._exit(0)
        killed = os.waitpid(child, 0)[1]
        journal.finish(used)
        seen.append(state())
        if not killed:
            break
        for folder in folders:
            shutil.rmtree(folder)
            shutil.copytree(tmp_path / "pristine" / folder.name, folder)
    assert len(seen) > 6
    assert seen[0] == old != seen[-1]
    assert all(it in (old, seen[-1]) for it in seen)
