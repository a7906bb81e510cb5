"""Keeps what a flashed card learns as it first boots: its ids and keys, and what the Imager was told.

The root is read-only from the start, so all that is set up in memory. A first boot that is cut short
therefore leaves no trace, and is done again.
"""

from tools.host.machine import Machine, say
from tools.installer import layout, unlocking

PENDING = "/etc/facecade-first-boot"
# /etc is last, as it says whether the first boot is done.
_KEPT = ("/home", "/root", "/var/lib/NetworkManager", "/var/lib/rpi-preseed", "/var/lib/systemd", "/etc")
_SPARE = "/var/backups/facecade-first-boot"


def keep_setup(machine: Machine) -> None:
    say("Keeping this card's set-up")
    administrators = (machine.ask("getent", "group", "sudo") or "").rpartition(":")[2]
    for user in filter(None, administrators.split(",")):
        machine.run("usermod", "--append", "--groups", f"{layout.USER},video", user)
    with unlocking.unlocked(machine) as card:
        folders = [name for name in _KEPT if machine.path(name).is_dir()]
        card.remove(card.path(_SPARE))
        for name in folders:
            for place in (card.path(name), card.path(_SPARE + name).parent):
                place.mkdir(parents=True, exist_ok=True)
            machine.run("cp", "--archive", machine.path(name), card.path(_SPARE + name))
        spare = Machine(card.path(_SPARE))
        # overlayroot has rewritten the one in memory.
        spare.write(spare.path("/etc/fstab"), card.read(card.path("/etc/fstab")))
        spare.write(spare.path("/etc/cloud/cloud-init.disabled"), "")
        spare.remove(spare.path(PENDING))
        machine.run("sync")
        # Whole folders change places, so that no power cut can part a user from their password. The old ones
        # stay, since the overlay is using them.
        for name in folders:
            machine.run("mv", "--exchange", "--no-target-directory", spare.path(name), card.path(name))
