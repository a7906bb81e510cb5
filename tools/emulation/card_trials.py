"""What must hold on a flashed card. A trial may count on those before it."""

import json
import time
from typing import Any

from tools.emulation import trials
from tools.emulation.exhibit import expect
from tools.emulation.flashed import CARD_GB, STICK_SERIAL, FlashedExhibit
from tools.emulation.image import BOOT_SETTINGS
from tools.emulation.waiting import wait_for
from tools.host.machine import say
from tools.installer import first_boot, layout
from tools.installer.hotspot import ADDRESS
from tools.installer.unlocking import CARD

_BACKUP = "facecade-backup.zip"
_STICK = f"/run/facecade-sticks/{STICK_SERIAL}"
_START_REPORT_S = 20
_LOCKED = {"findmnt -no FSTYPE /": "overlay", f"findmnt -no FS-OPTIONS {CARD} | cut -d, -f1": "ro"}
# As the Imager writes it. On the stock system, making the user also runs cancel-rename.
_USER_DATA = b"""#cloud-config
hostname: foyer
manage_etc_hosts: true
timezone: Europe/Berlin
users:
- name: ada
  groups: users,video,sudo
  shell: /bin/bash
  lock_passwd: false
  passwd: $5$trial$VbS9yZ1mHh0cS0n3Yd0dQm1xw8m3Q6lq0y7o1k2n4p5
runcmd:
- [cancel-rename, ada]
- [systemctl, enable, --now, ssh]
"""
_AS_THE_IMAGER_WAS_TOLD = {
    "hostname": "foyer",
    "getent shadow ada | cut -d$ -f3": "trial",
    f"id -Gn ada | grep -ow {layout.USER}; stat -c %U /home/ada": f"{layout.USER}\nada",
    "readlink /etc/localtime | grep -o Berlin": "Berlin",
    "systemctl is-active ssh": "active",
}


def plays_at_first_boot(exhibit: FlashedExhibit) -> None:
    exhibit.flash({})
    exhibit.guest.power_on()
    exhibit.wait_until("the set-up guide", lambda state: state["scene"] == "service")
    exhibit.wait_for_picture("guide")
    _is_a_working_card(exhibit, "first-boot")
    exhibit.answers(
        {
            "cat /sys/class/tty/tty0/active": "tty1",
            "ls /sys/class/net": "lo",
            "systemctl is-enabled ssh || true": "disabled",
            "cut -d: -f2 /etc/shadow | grep -v '^[!*]' || true": "",
            f"cmp /etc/machine-id {CARD}/etc/machine-id && wc -c </etc/machine-id": "33",
            f"systemctl show --value -p NRestarts {layout.SERVICE}": "0",
        }
    )


def a_round_is_scored(exhibit: FlashedExhibit) -> None:
    trials.a_key_starts_a_round(exhibit)


def the_service_can_write_to_a_stick(exhibit: FlashedExhibit) -> None:
    guest = exhibit.guest
    exhibit.plug_in_a_stick()
    wait_for("the stick", lambda: guest.run(f"findmnt {_STICK}"))
    in_sandbox = f"nsenter --mount --target {exhibit.unit('MainPID')} runuser -u {layout.USER} --"
    guest.run(f"{in_sandbox} cabinet backup {_STICK}/{_BACKUP}")
    wait_for("it to be let go", lambda: "vfat" not in guest.run(f"grep {_STICK} /proc/mounts"))
    exhibit.pull_the_stick()
    exhibit.host.run("fsck.vfat", "-n", exhibit.stick, quiet=True)
    exhibit.host.run("mcopy", "-n", "-i", exhibit.stick, f"::{_BACKUP}", exhibit.folder, quiet=True)
    (exhibit.folder / "scores.json").write_text(json.dumps(exhibit.scores()), "utf-8")


def a_new_card_takes_the_backup_whenever_the_power_is_cut(exhibit: FlashedExhibit) -> None:
    scores = json.loads((exhibit.folder / "scores.json").read_text("utf-8"))
    exhibit.flash({_BACKUP: (exhibit.folder / _BACKUP).read_bytes(), "user-data": _USER_DATA})
    with exhibit.recording(most_gap_s=4) as moments:
        exhibit.guest.power_on()
        _is_a_working_card(exhibit, "restored", scores)
    exhibit.answers(_AS_THE_IMAGER_WAS_TOLD)
    identity = "cat /etc/machine-id /etc/ssh/*.pub"
    before = exhibit.guest.run(identity)
    for moment in exhibit.after_cuts(moments, 4):
        _is_a_working_card(exhibit, f"cut-in-first-boot-{moment}", scores)
        exhibit.answers(_AS_THE_IMAGER_WAS_TOLD)
    _power_cycle(exhibit, "second-boot", scores)
    exhibit.answers({identity: before, **_AS_THE_IMAGER_WAS_TOLD})


def upgrades_whenever_the_power_is_cut(exhibit: FlashedExhibit) -> None:
    exhibit.guest.run(
        f"mkdir /home/new; cd {layout.CURRENT}; cp -r $(ls | grep -vxE 'venv|wheels|models') /home/new; "
        "echo This page makes it another version. >/home/new/docs/new.md"
    )
    # As a package may ask. A cut while it was written would leave a card that does not boot.
    exhibit.guest.run("overlayroot-chroot dpkg-trigger --no-await update-initramfs")
    initramfs = f"stat --format=%s,%y {layout.BOOT}/initramfs8"
    untouched = exhibit.guest.run(initramfs)
    _change_release(exhibit, "upgrade", "sh /home/new/tools/install", most_gap_s=20, cuts=4)
    exhibit.answers({initramfs: untouched})


def rolls_back_whenever_the_power_is_cut(exhibit: FlashedExhibit) -> None:
    _change_release(exhibit, "rollback", f"{layout.INSTALLER} rollback", most_gap_s=2, cuts=2)


def a_version_that_does_not_start_is_taken_back(exhibit: FlashedExhibit) -> None:
    guest, before = exhibit.guest, exhibit.guest.run(f"readlink {layout.CURRENT}")
    guest.run(f"overlayroot-chroot chmod -x {layout.PREVIOUS}/venv/bin/cabinet")
    _run_until_reboot(exhibit, f"{layout.INSTALLER} rollback")
    guest.power_on()
    wait_for("a second reboot", lambda: not guest.is_on)
    _power_cycle(exhibit, "taken-back")
    exhibit.answers({f"readlink {layout.CURRENT}": before, "grep -c 'taken back' /etc/motd.d/facecade": "1"})


def a_laptop_switches_the_hotspot_on(exhibit: FlashedExhibit) -> None:
    guest = exhibit.guest
    exhibit.flash({"facecade.toml": f'{BOOT_SETTINGS}[phones]\r\nhotspot = "gb"\r\n'.encode()})

    def outcome() -> Any:
        return json.loads(guest.run("cat /run/facecade-hotspot.json"))

    guest.power_on()
    expect("no Wi-Fi adapter" in wait_for("the outcome", outcome)["message"], "it found a radio")
    guest.screen("no-radio")
    guest.run("modprobe mac80211_hwsim radios=1")
    wait_for("the radio", lambda: "wlan0:disconnected" in guest.run("nmcli --terse -f DEVICE,STATE device"))
    exhibit.set("phones.wifi_name", "Foyer")
    wait_for("the hotspot", lambda: outcome()["ok"])
    exhibit.wait_until("a join code", lambda state: ADDRESS in str(state["phone_url"]))
    exhibit.answers({"iw wlan0 info | grep -o 'ssid.*'": "ssid Foyer"})
    exhibit.set("phones.hotspot", "off")
    exhibit.wait_until("the code to go", lambda state: ADDRESS not in str(state["phone_url"]))


def _is_a_working_card(exhibit: FlashedExhibit, name: str, scores: Any = None) -> None:
    guest = exhibit.guest
    if exhibit.wait_until("frames", lambda state: state["frames"] > 1)["start_report"]:
        # It lies over attract mode, and the set-up guide may follow it.
        guest.run(f"sleep {_START_REPORT_S}")
    exhibit.wait_until("attract mode", lambda state: state["scene"] == "attract")
    unfinished = f"ls {CARD}{first_boot.PENDING} {CARD}{layout.PREFIX}/on-probation 2>/dev/null || true"
    wait_for("the system's own work", lambda: not guest.run(unfinished))
    guest.run("flock /run/facecade-install.lock true")
    exhibit.wait_for_picture(name)
    exhibit.answers(_LOCKED)
    megabytes = int(guest.run(f"df --block-size=MB --output=size {layout.DATA} | tail -n1 | tr -dc 0-9"))
    expect(megabytes > CARD_GB * 1000 // 3, f"the data partition has only {megabytes} MB")
    if scores is not None:
        expect(scores and exhibit.scores() == scores, "a score was lost")
    say(f"  {name}: attract mode, a read-only root and {megabytes} MB for data")


def _power_cycle(exhibit: FlashedExhibit, name: str, scores: Any = None) -> None:
    exhibit.guest.cut_power()
    exhibit.guest.power_on()
    _is_a_working_card(exhibit, name, scores)


def _run_until_reboot(exhibit: FlashedExhibit, command: str) -> None:
    guest = exhibit.guest
    # Ahead of the game, which would take every cycle.
    guest.run(
        f"systemd-run --property=CPUWeight=700 sh -c '{command} || echo It failed | tee /dev/tty[SA]*0'"
    )
    # The agent cannot be asked, as it would not answer during the reboot.
    while guest.is_on:
        expect(b"It failed" not in (guest.folder / "console.log").read_bytes(), f"`{command}` failed")
        time.sleep(2)


def _change_release(
    exhibit: FlashedExhibit, name: str, command: str, *, most_gap_s: float, cuts: int
) -> None:
    guest, scores = exhibit.guest, exhibit.scores()
    before = guest.run(f"readlink {layout.CURRENT}")
    with exhibit.recording(most_gap_s) as moments:
        _run_until_reboot(exhibit, command)
    for moment in exhibit.after_cuts(moments, cuts):
        _is_a_working_card(exhibit, f"cut-in-{name}-{moment}", scores)
    _power_cycle(exhibit, f"after-{name}", scores)
    exhibit.answers({f"readlink {layout.PREVIOUS}": before})
    expect(guest.run(f"readlink {layout.CURRENT}") != before, f"the {name} changed nothing")


TRIALS = (
    plays_at_first_boot,
    a_round_is_scored,
    the_service_can_write_to_a_stick,
    a_new_card_takes_the_backup_whenever_the_power_is_cut,
    upgrades_whenever_the_power_is_cut,
    rolls_back_whenever_the_power_is_cut,
    a_version_that_does_not_start_is_taken_back,
    a_laptop_switches_the_hotspot_on,
)
