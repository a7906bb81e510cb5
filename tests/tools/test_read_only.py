import pytest

from tests.tools.computer import FSTAB
from tools.host.errors import ToolError

SWITCH = "/etc/overlayroot.local.conf"


@pytest.fixture
def with_volume(exhibit):
    exhibit.answers |= {"LABEL=CABINET": "/dev/sda1", "--match-tag=TYPE": "ext4"}
    return exhibit


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({}, "there is none"),
        ({"LABEL=CABINET": "/dev/sda1", "--match-tag=TYPE": "vfat"}, "is vfat"),
        ({"LABEL=CABINET": "/dev/sda1\n/dev/sdb1"}, "all but one"),
    ],
)
def test_it_is_refused_without_one_ext4_volume(exhibit, source, answers, cause):
    before = exhibit.files()
    exhibit.answers |= answers

    with pytest.raises(ToolError, match=cause):
        exhibit.installer(source, "read-only", "on")

    assert exhibit.files() == before


def test_the_data_moves_to_a_volume_that_the_overlay_leaves_alone(with_volume, source):
    for _ in range(2):
        with_volume.installer(source, "read-only", "on")

    assert with_volume.ran("cp --archive", "var/lib/facecade")
    assert "recurse=0" in with_volume.text(SWITCH)
    assert with_volume.text("/etc/fstab").startswith(FSTAB)
    assert with_volume.text("/etc/fstab").count("LABEL=CABINET /var/lib/facecade ext4") == 1
    assert with_volume.running


@pytest.mark.parametrize("name", ["settings.toml", "scores.db"])
def test_a_volume_from_another_card_keeps_its_data(with_volume, source, name):
    with_volume.put(f"/run/facecade-volume/{name}", "older")

    with_volume.installer(source, "read-only", "on")

    assert not with_volume.ran("cp --archive")


def test_a_failed_copy_leaves_the_root_writable_and_the_game_running(with_volume, source):
    before = with_volume.files()
    with_volume.failing = ["cp --archive"]

    with pytest.raises(ToolError):
        with_volume.installer(source, "read-only", "on")

    assert with_volume.files() == before
    assert with_volume.ran("umount")
    assert with_volume.running


@pytest.mark.parametrize("arguments", ["", "rollback", "uninstall", "hotspot on --country GB"])
def test_no_change_vanishes_into_the_overlay(exhibit, source, arguments):
    exhibit.answers["--output=FSTYPE /"] = "overlay"

    with pytest.raises(ToolError, match="read-only off"):
        exhibit.installer(source, *arguments.split())


def test_turning_it_off_reaches_under_the_overlay(with_volume, source):
    with_volume.installer(source, "read-only", "on")
    with_volume.answers["--output=FSTYPE /"] = "overlay"

    with_volume.installer(source, "read-only", "off")

    assert with_volume.ran(f"overlayroot-chroot rm -f {SWITCH}")


def test_an_overlay_that_is_not_ours_is_named(exhibit, source):
    exhibit.answers["--output=FSTYPE /"] = "overlay"

    with pytest.raises(ToolError, match="raspi-config"):
        exhibit.installer(source, "read-only", "off")
