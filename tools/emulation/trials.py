"""What must hold on the booted image. A trial may count on those before it."""

import json

from tools.emulation.exhibit import Exhibit, expect
from tools.emulation.image import MOST_LINES
from tools.emulation.waiting import wait_for
from tools.host.machine import CHECKOUT
from tools.installer import layout
from tools.installer.hotspot import ADDRESS

_CONNECTOR = "/sys/class/drm/card*-Virtual-1/status"
_WATCHDOG_S = 30


def reaches_attract_on_kms(exhibit: Exhibit) -> None:
    exhibit.wait_for_picture("attract")
    state = json.loads(exhibit.guest.run("cabinet status --json"))
    expect(state["scene"] == "attract", f"the scene is {state['scene']}")
    expect(state["camera"] == "off", "the settings on the boot partition were ignored")
    expect(exhibit.unit("ActiveState") == "active", "it has not reported that it is ready")
    expect(exhibit.unit("NRestarts") == "0", "it had to be restarted")
    holders = exhibit.guest.run("cat /sys/kernel/debug/dri/0/clients")
    expect(exhibit.unit("MainPID") in holders.split(), f"it does not hold the display: {holders}")


def is_confined(exhibit: Exhibit) -> None:
    exhibit.wait_until("the game", bool)
    pid = exhibit.unit("MainPID")
    expected = {
        f"stat --format=%U /proc/{pid}": layout.USER,
        f"awk '/core file/ {{ print $6 }}' /proc/{pid}/limits": "0",
        f"cat /sys/fs/cgroup/system.slice/{layout.SERVICE}/memory.swap.max": "0",
        "journalctl --boot --quiet --output=cat --grep='^Adding .* swap' | wc -l": "1",
        "swapon --show": "",
        "cat /sys/class/watchdog/watchdog0/state": "active",
        "cat /sys/module/kernel/parameters/consoleblank": "0",
    }
    exhibit.answers(expected)
    exhibit.refuses("runuser -u nobody -- cabinet status", "group")
    exhibit.refuses("cabinet doctor --acceptance", "systemctl stop facecade")


def ignores_a_visitors_keys(exhibit: Exhibit) -> None:
    exhibit.wait_for_picture("before-keys")
    run = exhibit.unit("InvocationID")
    for chord in ("esc", "ctrl c", "ctrl z", "ctrl backslash", "alt f4", "ctrl alt f3", "ctrl alt delete"):
        exhibit.guest.press(*chord.split())
    frames = exhibit.status()["frames"]
    exhibit.wait_until("more frames", lambda state: state["frames"] > frames + 5)
    expect(exhibit.unit("InvocationID") == run, "a key ended the game")
    expect(exhibit.guest.run("cat /sys/class/tty/tty0/active") == "tty1", "a key switched the console")


def a_key_starts_a_round(exhibit: Exhibit) -> None:
    exhibit.wait_for_picture("before-round")

    def playing() -> bool:
        exhibit.guest.press("ret")
        exhibit.guest.press("spc")
        state = exhibit.status()
        return state["scene"] == "round" and any(it["input"] == "keyboard" for it in state["players"])

    wait_for("a round", playing)
    exhibit.wait_for_picture("round")

    def played_out() -> object:
        for key in ("right", "spc", "down", "spc"):
            exhibit.guest.press(key)
        return exhibit.status()["scene"] != "round"

    wait_for("the round's end", played_out)
    wait_for("a score", exhibit.scores)
    exhibit.guest.screen("results")


def scores_survive_a_power_cut(exhibit: Exhibit) -> None:
    before = exhibit.scores()
    expect(before, "there is no score: a_key_starts_a_round makes one")
    exhibit.guest.cut_power()
    exhibit.guest.power_on()
    exhibit.wait_for_picture("after-power-cut")
    after = exhibit.scores()
    expect(all(score in after for score in before), "a score was lost")


def a_setting_takes_effect(exhibit: Exhibit) -> None:
    exhibit.wait_until("the game", bool)
    run = exhibit.unit("InvocationID")
    # With no network there is no join code, unless the cabinet is told which address to give.
    exhibit.set("phones.host", "127.0.0.1")
    exhibit.wait_until("the new address", lambda state: "127.0.0.1" in str(state["phone_url"]))
    exhibit.set("display.rotation", "90")
    frames = exhibit.status()["frames"]
    exhibit.wait_until("more frames", lambda state: state["frames"] > frames + 5)
    exhibit.wait_for_picture("rotated")
    exhibit.guest.run("cabinet config set phones.host '' display.rotation 0")
    expect(exhibit.unit("InvocationID") == run, "it took a restart")


def finds_a_camera_and_a_sound_card(exhibit: Exhibit) -> None:
    """They are the kernel's simulated ones, and come after the start."""
    exhibit.guest.run("modprobe snd-dummy")
    wait_for("sound", lambda: "owner_pid" in exhibit.guest.run("cat /proc/asound/card0/pcm0p/sub*/status"))
    exhibit.guest.run("modprobe vivid node_types=0x1 num_inputs=1 input_types=0")
    exhibit.set("camera.source", "0")
    faults = exhibit.wait_until("the camera", lambda state: state["camera"] == "ok")["faults"]
    expect("sound" not in faults, f"the faults are {faults}")
    exhibit.guest.screen("camera")
    exhibit.set("camera.source", "none")


def the_watchdog_restarts_a_frozen_game(exhibit: Exhibit) -> None:
    exhibit.wait_for_picture("before-freeze")
    frozen = exhibit.unit("MainPID")
    exhibit.guest.run(f"kill -STOP {frozen}")
    wait_for("a new process", lambda: exhibit.unit("MainPID") not in (frozen, "0"))
    exhibit.guest.run(f"journalctl --boot --unit={layout.SERVICE} --since=-2min --grep='Watchdog timeout'")
    exhibit.wait_for_picture("after-freeze")


def waits_for_a_late_tv(exhibit: Exhibit) -> None:
    exhibit.guest.run(f"echo off | tee {_CONNECTOR}; systemctl restart --no-block {layout.SERVICE}")
    exhibit.wait_until("it to wait", lambda state: state["display"] == "waiting")
    run = exhibit.unit("InvocationID")
    exhibit.guest.run(f"sleep {_WATCHDOG_S + 10}; echo detect | tee {_CONNECTOR}")
    exhibit.wait_for_picture("late-tv")
    expect(exhibit.unit("InvocationID") == run, "it was restarted while it waited")


def the_hotspot_offers_only_the_pad(exhibit: Exhibit) -> None:
    guest = exhibit.guest
    guest.run((CHECKOUT / "tools/emulation/neighbours.sh").read_text("utf-8"))
    wait_for("the radio", lambda: "wlan0:disconnected" in guest.run("nmcli --terse -f DEVICE,STATE device"))
    guest.run("cabinet-install hotspot on --country GB --password open-sesame")
    url = exhibit.wait_until("a join code", lambda state: ADDRESS in str(state["phone_url"]))["phone_url"]
    wait_for(
        "an address",
        lambda: "lease" in guest.run("ip netns exec phone busybox udhcpc -nqi wlan1 -s /root/lease 2>&1"),
    )

    def reaches(address: str) -> bool:
        return (
            guest.run(f"ip netns exec phone timeout 20 busybox wget -qO/dev/null {address} || echo no") == ""
        )

    wait_for("the pad", lambda: reaches(url))
    others = (f"http://{ADDRESS}:22/", "http://192.0.2.1:22/", "http://192.0.2.2/")
    expect(not any(map(reaches, others)), "a phone got past the firewall")
    guest.run("nft delete table inet facecade")
    expect(all(map(reaches, others)), "those addresses do not answer even with no firewall")
    guest.run("cabinet-install hotspot off")
    exhibit.wait_until("the hotspot's code to go", lambda state: ADDRESS not in str(state["phone_url"]))


def rolls_back_unless_that_version_fails(exhibit: Exhibit) -> None:
    guest = exhibit.guest
    exhibit.wait_for_picture("before-rollback")
    newer, older = guest.run(f"readlink {layout.CURRENT} {layout.PREVIOUS}").split()
    guest.run("cabinet-install rollback")
    expect(guest.run(f"readlink {layout.CURRENT}") == older, "it did not go back")
    guest.run(f"chmod -x {layout.PREFIX}/{newer}/venv/bin/cabinet")
    exhibit.refuses("cabinet-install rollback", "did not stay up")
    expect(guest.run(f"readlink {layout.CURRENT}") == older, "it kept a version that does not start")
    exhibit.wait_for_picture("after-rollback")


def a_read_only_root_keeps_settings_and_scores(exhibit: Exhibit) -> None:
    guest = exhibit.guest
    scores = exhibit.scores()
    guest.run("cabinet-install read-only on")
    exhibit.reboot()
    exhibit.wait_for_picture("read-only")
    exhibit.refuses("cabinet-install uninstall", "would vanish")
    guest.run("touch /forgotten")
    exhibit.set("sound.volume", "33")
    guest.run("cabinet-install read-only off")
    exhibit.reboot()
    guest.run("test ! -e /forgotten; test $(findmnt --noheadings --output=FSTYPE /) = ext4")
    wait_for("the volume", lambda: guest.run(f"findmnt {layout.DATA}"))
    expect(guest.run("cabinet config get sound.volume") == "33", "a setting was lost")
    expect(exhibit.scores() == scores, "a score was lost")


def the_shutdown_key_turns_it_off(exhibit: Exhibit) -> None:
    guest = exhibit.guest
    exhibit.set("keyboard.shutdown", "f9")
    exhibit.wait_for_picture("before-shutdown")
    guest.hold("f9")
    wait_for("the power to go", lambda: not guest.is_on)


def drives_a_large_screen_at_fewer_lines(exhibit: Exhibit) -> None:
    exhibit.guest.cut_power()
    exhibit.guest.power_on(screen=(1920, 1080))
    lines = exhibit.wait_for_picture("large-screen").height
    expect(lines == MOST_LINES, f"it drives {lines} lines")


def uninstalls(exhibit: Exhibit) -> None:
    guest = exhibit.guest
    guest.run("cabinet-install uninstall")
    left = guest.run("find /etc /opt /usr/local/*bin -name '*facecade*' -o -name 'cabinet*'")
    expect(not left, f"it left {left}")
    expect(not guest.run(f"pgrep --uid {layout.USER} || true"), "the game is still running")
    guest.run(f"test -s {layout.DATA}/settings.toml; ! grep consoleblank {layout.BOOT}/cmdline.txt")


TRIALS = (
    reaches_attract_on_kms,
    is_confined,
    a_key_starts_a_round,
    a_setting_takes_effect,
    ignores_a_visitors_keys,
    the_watchdog_restarts_a_frozen_game,
    # The next boot is rid of these devices, which slow everything down.
    finds_a_camera_and_a_sound_card,
    scores_survive_a_power_cut,
    waits_for_a_late_tv,
    the_hotspot_offers_only_the_pad,
    rolls_back_unless_that_version_fails,
    a_read_only_root_keeps_settings_and_scores,
    the_shutdown_key_turns_it_off,
    drives_a_large_screen_at_fewer_lines,
    uninstalls,
)
