"""What a stock Raspberry Pi OS card, a hidden TV and a clone from Windows do to an installation."""

import configparser
import os
import shutil
import stat
import subprocess

import pytest

from tests.tools.computer import CMDLINE
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT
from tools.installer import layout

UUID = "1cdb3920-82f6-3a30-a05d-51bf770adb39"
YAML = f"/etc/netplan/90-NM-{UUID}.yaml"
GENERATED = "/run/NetworkManager/system-connections/netplan-wlan0-Hall:A.nmconnection"
KEYFILE = f"/etc/NetworkManager/system-connections/{UUID}.nmconnection"
EDID = bytes.fromhex("00ffffffffffff00") + bytes(range(248))


def ini(text):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(text)
    return parser


@pytest.fixture
def trixie(pi):
    pi.put(YAML, "network:\n  wifis: {}\n")
    pi.put(GENERATED, "[connection]\nid=netplan-wlan0\ntype=wifi\n\n[wifi-security]\npsk=open sesame\n")
    pi.answers["UUID,FILENAME"] = f"{UUID}:{GENERATED}\n77:/run/NetworkManager/system-connections/lo"
    return pi


@pytest.mark.parametrize("own_uuid", ["", f"uuid={UUID}\n"])
def test_the_imagers_network_moves_out_of_netplan_and_stays_up_and_secret(trixie, source, own_uuid):
    trixie.put(GENERATED, trixie.text(GENERATED).replace("type=", f"{own_uuid}type="))
    for _ in range(2):
        trixie.installer(source)
        assert trixie.ran("nmcli") == trixie.ran("nmcli", "connection show")
    trixie.installer(source, "uninstall")

    keyfile = ini(trixie.text(KEYFILE))
    assert (keyfile["connection"]["uuid"], keyfile["wifi-security"]["psk"]) == (UUID, "open sesame")
    (kept,) = trixie.path(YAML).parent.iterdir()
    assert (kept.suffix, kept.read_text()) == (".before-facecade", "network:\n  wifis: {}\n")
    assert [stat.S_IMODE(it.stat().st_mode) for it in (kept, trixie.path(KEYFILE))] == [0o600, 0o600]


@pytest.mark.parametrize("case", ["dry run", "not Pi OS", "no NetworkManager", "nothing to copy"])
def test_otherwise_netplan_is_left_alone(trixie, source, case):
    if case == "not Pi OS":
        trixie.path("/etc/rpi-issue").unlink()
    elif case == "no NetworkManager":
        trixie.failing = ["nmcli"]
    elif case == "nothing to copy":
        trixie.put(GENERATED, "")

    trixie.installer(source, *["--dry-run"] * (case == "dry run"))

    assert (trixie.path(YAML).exists(), trixie.path(KEYFILE).exists()) == (True, False)


def test_neither_releases_swap_file_is_made(exhibit):
    assert ini(exhibit.text("/etc/rpi/swap.conf.d/90-facecade.conf"))["Main"]["Mechanism"] == "none"
    drop_in = ini(exhibit.text("/etc/systemd/system/dphys-swapfile.service.d/facecade.conf"))
    assert drop_in["Unit"]["ConditionPathExists"] == f"!{layout.CURRENT}"


@pytest.mark.parametrize("undo", [("force-hdmi", "off"), ("uninstall",)])
def test_a_forced_port_gets_its_screens_edid(exhibit, source, undo):
    cmdline, saved = f"{layout.BOOT}/cmdline.txt", exhibit.path("/lib/firmware/facecade-edid.bin")
    before = exhibit.text(cmdline)
    for port in 1, 2:
        exhibit.put(f"/sys/class/drm/card1-HDMI-A-{port}/edid", "")
    with pytest.raises(ToolError, match="plug it straight"):
        exhibit.installer(source, "force-hdmi", "on")
    assert exhibit.text(cmdline) == before

    exhibit.path("/sys/class/drm/card1-HDMI-A-2/edid").write_bytes(EDID)
    exhibit.installer(source, "force-hdmi", "on")

    words = "video=HDMI-A-2:D drm.edid_firmware=HDMI-A-2:facecade-edid.bin"
    assert (exhibit.text(cmdline), saved.read_bytes()) == (f"{before.strip()} {words}\n", EDID)
    with pytest.raises(ToolError, match="already"):
        exhibit.installer(source, "force-hdmi", "on")

    exhibit.installer(source, *undo)
    assert exhibit.text(cmdline) == (CMDLINE if "uninstall" in undo else before)
    assert not saved.exists()


def test_the_guide_lists_what_a_pi_5_needs_and_installs_git_before_it_uses_it():
    guide = (CHECKOUT / "docs/installers/installing.md").read_text()
    parts = guide.partition("## Flash the card")[0]
    assert ("22-pin" in parts, "RTC battery" in parts) == (True, True)
    by_hand = (CHECKOUT / "docs/installers/existing-system.md").read_text()
    assert by_hand.index("apt install -y git") < by_hand.index("git clone")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git, which tools/test installs")
def test_a_clone_made_by_git_for_windows_is_the_same_and_runs(tmp_path):
    def run(*command):
        apart = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        apart |= {"GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.run(command, cwd=tmp_path, env=apart, check=True, capture_output=True).stdout

    origin, clone = tmp_path / "origin", tmp_path / "clone"
    for name in "tools", "systemd", ".ci", "tests/storage":
        shutil.copytree(CHECKOUT / name, origin / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(CHECKOUT / ".gitattributes", origin)
    files = [file.relative_to(origin) for file in origin.rglob("*") if file.is_file()]
    run("git", "init", origin)
    run("git", "-C", origin, "add", ".")
    run("git", "-C", origin, "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "All")

    run("git", "clone", "--config", "core.autocrlf=true", origin, clone)

    assert [it for it in files if (clone / it).read_bytes() != (origin / it).read_bytes()] == []
    assert b"rollback" in run(clone / "tools/install", "--help")
