import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.core.paths import Home
from cabinet.settings import reading
from tests.tools.computer import CMDLINE, CONFIG
from tools.host.errors import ToolError
from tools.installer import edits

CMDLINE_TXT = "/boot/firmware/cmdline.txt"
CONFIG_TXT = "/boot/firmware/config.txt"
SETTINGS = "/boot/firmware/facecade.toml"

CMDLINES = {
    "stock": CMDLINE,
    "no newline": CMDLINE.strip(),
    "notepad": "\ufeff" + CMDLINE.replace("\n", "  \r\n\r\n"),
    "cloud-init": CMDLINE.strip() + " ds=nocloud;i=rpi-imager-1761 quiet splash\n",
    "owner's blanking": "video=HDMI-A-1:1920x1080@60D consoleblank=600 " + CMDLINE,
    "words for init": CMDLINE.strip() + " -- single\n",
}
CONFIGS = {
    "ends in a filter": CONFIG,
    "ends in all": CONFIG + "\n[all]\n",
    "no newline": CONFIG.strip(),
    "notepad": "\ufeff" + CONFIG.replace("\n", "\r\n"),
    "empty": "",
}


def in_force(cmdline):
    words = cmdline.partition(" -- ")[0].split()
    return dict(word.partition("=")[::2] for word in words)


def for_every_board(config):
    applies, lines = True, []
    for line in config.splitlines():
        if line.startswith("["):
            applies = line == "[all]"
        elif applies:
            lines.append(line)
    return lines


@pytest.mark.parametrize("before", CMDLINES.values(), ids=CMDLINES)
def test_cmdline_is_edited_once_however_often_the_installer_runs(pi, source, before):
    pi.put(CMDLINE_TXT, before)
    owners = before.lstrip("\ufeff").split()

    pi.installer(source)
    once = pi.text(CMDLINE_TXT)
    pi.installer(source)

    assert pi.text(CMDLINE_TXT) == once
    assert re.fullmatch(r"[ -~]+\n", once)
    assert in_force(once).items() >= {"consoleblank": "0", "quiet": "", "cgroup_enable": "memory"}.items()
    assert [word for word in once.split() if word in owners] == owners

    pi.installer(source, "uninstall")
    assert pi.text(CMDLINE_TXT).split() == owners


@pytest.mark.parametrize("before", CONFIGS.values(), ids=CONFIGS)
def test_config_is_edited_once_however_often_the_installer_runs(pi, source, before):
    pi.put(CONFIG_TXT, before)
    owners = before.lstrip("\ufeff")

    pi.installer(source)
    once = pi.text(CONFIG_TXT)
    pi.installer(source)

    assert pi.text(CONFIG_TXT) == once
    assert once.startswith(owners)
    assert "dtparam=watchdog=on" in for_every_board(once)
    assert once.count("\r\n") in (0, once.count("\n"))

    pi.installer(source, "uninstall")
    assert pi.text(CONFIG_TXT).splitlines() == owners.splitlines()


def test_what_the_owner_adds_later_is_kept(exhibit, source):
    exhibit.put(CONFIG_TXT, exhibit.text(CONFIG_TXT) + "dtoverlay=i2c-rtc,ds3231\n")
    exhibit.put(CMDLINE_TXT, exhibit.text(CMDLINE_TXT).strip() + " usbhid.jspoll=1\n")

    exhibit.installer(source)
    exhibit.installer(source, "uninstall")

    assert exhibit.text(CMDLINE_TXT) == CMDLINE.strip() + " usbhid.jspoll=1\n"
    assert exhibit.text(CONFIG_TXT).startswith(CONFIG)
    # It stood under our [all], and must not fall under the stock file's [cm5].
    assert "dtoverlay=i2c-rtc,ds3231" in for_every_board(exhibit.text(CONFIG_TXT))


@pytest.mark.parametrize("broken", ["", CMDLINE + "quiet\n"])
def test_a_cmdline_that_is_not_one_line_is_left_alone(pi, source, broken):
    pi.put(CMDLINE_TXT, broken)

    with pytest.raises(ToolError, match=r"cmdline\.txt: it must be a single line"):
        pi.installer(source)

    assert pi.text(CMDLINE_TXT) == broken


def test_a_block_that_lost_its_end_does_not_swallow_the_owners_lines(exhibit, source):
    damaged = exhibit.text(CONFIG_TXT).replace("# Facecade ends.\n", "gpu_mem=128\n")
    exhibit.put(CONFIG_TXT, damaged)

    with pytest.raises(ToolError, match=r"config\.txt: .* is missing"):
        exhibit.installer(source)

    assert exhibit.text(CONFIG_TXT) == damaged


words = st.lists(st.sampled_from(["quiet", "a=1", "a=2", "b=1", "b", "root=/dev/x"]), min_size=1)


@given(words)
def test_any_cmdline_gets_our_words_and_gives_them_back(owners):
    edited, added = edits.with_words(" ".join(owners), ["quiet", "a=1"])

    assert in_force(edited).items() >= {"quiet": "", "a": "1"}.items()
    assert edits.with_words(edited, ["quiet", "a=1"]) == (edited, [])
    assert edits.without_words(edited, added).split() == owners


def test_every_example_in_the_settings_file_is_valid(exhibit):
    assert not any(tomllib.loads(exhibit.text(SETTINGS)).values())
    exhibit.put(SETTINGS, re.sub(r"(?m)^# (\w+ = )", r"\1", exhibit.text(SETTINGS)))

    settings = reading.load(exhibit.path(SETTINGS), Home.at(exhibit.root).languages)

    assert (settings.display.rotation, settings.look.language) == (90, "de")


def test_an_edited_settings_file_outlives_upgrade_and_uninstall(exhibit, source):
    exhibit.put(SETTINGS, "[sound]\nvolume = 5\n")

    exhibit.installer(source)
    exhibit.installer(source, "uninstall")

    assert exhibit.text(SETTINGS) == "[sound]\nvolume = 5\n"


def test_a_pc_gets_no_boot_partition(pi, source):
    pi.remove(pi.path("/boot"))

    pi.installer(source)

    assert not pi.path("/boot").exists()
