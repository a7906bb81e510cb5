"""Keeps the network through a power cut.

On Raspberry Pi OS Trixie the Imager's networks are netplan files. NetworkManager writes them anew at every
boot, and a power cut then can leave them empty. It does not do that to files of its own format.
"""

from pathlib import Path

from tools.host import packages
from tools.host.machine import Machine, say

_GENERATED = "/run/NetworkManager/system-connections/netplan-"
_KEYFILES = "/etc/NetworkManager/system-connections"


def move_to_keyfiles(machine: Machine) -> None:
    """Nothing is reloaded, so the connection that the installer is run over stays up."""
    if not packages.is_pi_os(machine):
        return
    listing = machine.ask("nmcli", "--terse", "--escape=no", "--fields=UUID,FILENAME", "connection", "show")
    for line in (listing or "").splitlines():
        uuid, _, generated = line.partition(":")
        if generated.startswith(_GENERATED):
            _move(machine, uuid, machine.path(generated))


def _move(machine: Machine, uuid: str, generated: Path) -> None:
    yaml = machine.path(f"/etc/netplan/90-NM-{uuid}.yaml")
    keyfile = machine.path(f"{_KEYFILES}/{uuid}.nmconnection")
    if machine.dry_run:
        # Only root may read these files, and a dry run need not be root's.
        say(f"  would move the network {generated.stem} to {keyfile}")
        return
    text = machine.read(generated)
    if "[connection]\n" not in text:
        return
    if "\nuuid=" not in text:
        text = text.replace("[connection]\n", f"[connection]\nuuid={uuid}\n", 1)
    machine.write(keyfile, text, private=True)
    if yaml.exists():
        machine.write(yaml.with_suffix(".before-facecade"), machine.read(yaml), private=True)
        machine.run("sync")
        machine.remove(yaml)
