"""Keeps an HDMI port on when a switch or a long cable hides the screen.

`video=` alone gives a picture but no sound: without the screen's EDID the kernel takes it for DVI.
"""

import re

from tools.host.errors import ToolError
from tools.host.machine import Machine, say
from tools.installer import boot_partition, edits

_EDID = "facecade-edid.bin"
_SAVED = f"/lib/firmware/{_EDID}"
_EDID_HEADER = bytes.fromhex("00ffffffffffff00")


def turn_on(machine: Machine) -> None:
    if _forced_ports(machine):
        raise ToolError("a port is forced on already. For another screen, turn this off and reboot first.")
    if not machine.path(boot_partition.CMDLINE).exists():
        raise ToolError(f"this is for a Raspberry Pi, and there is no {boot_partition.CMDLINE}")
    files = sorted(machine.path("/sys/class/drm").glob("card*-HDMI-A-*/edid"))
    edid = next((file for file in files if file.read_bytes().startswith(_EDID_HEADER)), None)
    if edid is None:
        raise ToolError(
            "no screen has described itself to the Pi. Switch it on, plug it straight into the port that it "
            "will use, with a short cable, and try again."
        )
    port = edid.parent.name.partition("-")[2]
    machine.copy(edid, machine.path(_SAVED))
    machine.run("sync")
    edits.edit(machine, boot_partition.CMDLINE, lambda cmdline: edits.with_words(cmdline, _words(port))[0])
    say(f"From the next boot {port} is always on, for this screen: sudo reboot")


def turn_off(machine: Machine) -> None:
    if words := [word for port in _forced_ports(machine) for word in _words(port)]:
        edits.edit(machine, boot_partition.CMDLINE, lambda cmdline: edits.without_words(cmdline, words))
        say("From the next boot the Pi looks for its screen again: sudo reboot")
    machine.remove(machine.path(_SAVED))


def _words(port: str) -> tuple[str, str]:
    return f"video={port}:D", f"drm.edid_firmware={port}:{_EDID}"


def _forced_ports(machine: Machine) -> list[str]:
    return re.findall(rf"(HDMI-A-\d+):{re.escape(_EDID)}", machine.read(machine.path(boot_partition.CMDLINE)))
