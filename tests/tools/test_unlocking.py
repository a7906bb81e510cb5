"""Changes to a cabinet whose root is read-only."""

import shutil

import pytest

from tools.host.errors import ToolError
from tools.installer import first_boot, layout, read_only, unlocking
from tools.installer.unlocking import CARD

PROBATION = f"{CARD}/opt/facecade/on-probation"


@pytest.fixture
def locked(exhibit):
    read_only.set_switch(exhibit)
    for name in ("etc", "opt"):
        shutil.copytree(exhibit.path(name), exhibit.path(f"{CARD}/{name}"), symlinks=True)
    exhibit.answers["--output=FSTYPE /"] = "overlay"
    return exhibit


@pytest.fixture
def upgraded(locked, source):
    """At the boot after an upgrade, whose power was cut just after the switch."""
    locked.installer(source)
    releases = locked.path(f"{CARD}{layout.RELEASES}")
    shutil.copytree(releases / "1", releases / "2", symlinks=True)
    locked.link(locked.path(f"{CARD}{layout.CURRENT}"), "releases/2")
    locked.commands.clear()
    return locked


def order(computer, *steps):
    return [computer.commands.index(computer.ran(step)[0]) for step in steps]


@pytest.mark.parametrize("arguments", ["", "--rotation 90", "rollback", "force-hdmi on"])
def test_one_command_unlocks_changes_the_card_locks_and_reboots(locked, source, arguments):
    locked.installer(source, *arguments.split())

    places = order(locked, "remount,rw", "tools/install", "remount,ro", "systemctl reboot")
    assert places == sorted(places)
    (change,) = locked.ran("tools/install")
    assert f"chroot {locked.path(CARD)} " in change
    assert "update-initramfs.conf /etc/initramfs-tools/update-initramfs.conf" in change
    assert change.endswith(f" sh {arguments}".rstrip())


@pytest.mark.parametrize(("failing", "reboots"), [([], False), (["remount,ro"], True)])
def test_after_a_failure_the_root_is_locked_again_if_need_be_by_a_reboot(locked, source, failing, reboots):
    locked.failing = ["tools/install", *failing]

    with pytest.raises(ToolError, match="not made"):
        locked.installer(source)

    assert locked.ran("remount,ro")
    assert bool(locked.ran("systemctl reboot")) == reboots


def test_a_game_in_the_operators_own_folder_is_shown_to_the_card(locked, source, tmp_path, monkeypatch):
    (tmp_path / "pong").mkdir()
    monkeypatch.chdir(tmp_path)

    locked.installer(source, "add-game", "pong")

    assert locked.ran(
        f"share {tmp_path}/pong /run/facecade-package/pong", "add-game /run/facecade-package/pong"
    )


def test_the_hotspot_needs_no_unlocking(locked, source):
    locked.installer(source, "hotspot", "on", "--country", "GB")

    assert locked.ran("config set", "phones.hotspot GB")
    assert not locked.ran("remount")


def test_a_dry_run_unlocks_nothing(locked, source):
    before = locked.files()

    locked.installer(source, "--dry-run")

    assert locked.files() == before
    assert not locked.ran("remount")


def test_a_version_that_stays_up_is_kept_and_can_be_rolled_back(upgraded, source):
    unlocking.end_probation(upgraded, source)

    assert not upgraded.ran("rollback") + upgraded.ran("reboot")
    assert upgraded.path(f"{CARD}{layout.PREVIOUS}").resolve().name == "1"
    assert not upgraded.path(PROBATION).exists()


def test_a_version_that_does_not_stay_up_is_taken_back_and_the_next_login_hears_why(upgraded, source):
    upgraded.running = None
    upgraded.answers["journalctl"] = "ImportError: no such thing"

    unlocking.end_probation(upgraded, source)

    assert upgraded.ran("tools/install", "rollback")
    assert upgraded.ran("systemctl reboot")
    assert "ImportError" in upgraded.text(f"{CARD}/etc/motd.d/facecade")
    assert not upgraded.path(PROBATION).exists()


def test_an_upgrade_that_never_switched_takes_nothing_back(locked, source):
    locked.installer(source)
    locked.running = None
    locked.commands.clear()

    unlocking.end_probation(locked, source)

    assert not locked.ran("rollback")
    assert not locked.path(PROBATION).exists()


def test_the_first_boots_set_up_reaches_the_card_whole_and_with_the_cards_own_fstab(locked):
    fstab = locked.text("/etc/fstab")
    locked.put("/etc/fstab", "as overlayroot writes it")
    locked.put("/home/ada/.profile", "")
    locked.answers["getent group sudo"] = "sudo:x:27:ada"
    locked.commands.clear()

    first_boot.keep_setup(locked)

    assert locked.ran("usermod", "facecade", "ada")
    places = order(locked, "usermod", "cp --archive", "sync", "mv --exchange", "remount,ro")
    assert places == sorted(places)
    exchanges = locked.ran("mv --exchange")
    assert [line.rpartition("/")[2] for line in exchanges] == ["home", "etc"]
    assert locked.text(f"{CARD}/var/backups/facecade-first-boot/etc/fstab") == fstab
