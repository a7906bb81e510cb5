"""Changes a read-only root, by working under the overlay while the cabinet plays on."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tools.host.chroot import Chroot
from tools.host.errors import ToolError
from tools.host.machine import Machine, say
from tools.installer import layout, releases, service

# Where overlayroot keeps the card's own root.
CARD = "/media/root-ro"
# Holds the release to return to, until the first boot after a change has gone well.
_PROBATION = f"{layout.PREFIX}/on-probation"
_LOGIN_NOTICE = "/etc/motd.d/facecade"
_SOURCE = "/run/facecade-source"
# A package may ask for a new initramfs, and a power cut while that is copied to the boot partition leaves a
# card that does not boot. The setting is mounted, not written, so that no cut can leave it behind.
_KEEP_INITRAMFS = {
    "/etc/initramfs-tools/update-initramfs.conf": Path(__file__).with_name("update-initramfs.conf")
}
# An earlier power cut may have interrupted apt. A rollback must go on even if that cannot be mended.
_MEND_PACKAGES = "dpkg --configure --pending || apt-get install --fix-broken --no-remove -y"


@contextmanager
def unlocked(machine: Machine) -> Iterator[Machine]:
    """Gives the files of the card's own root, writable."""
    card = machine.path(CARD)
    machine.run("mount", "-o", "remount,rw", card, quiet=True)
    try:
        yield Machine(card, dry_run=machine.dry_run)
    finally:
        machine.run("sync")
        # It is busy if a file that the overlay has seen was deleted.
        if not machine.attempt("mount", "-o", "remount,ro", card):
            _reboot(machine)


def run_installer(machine: Machine, source: Path, arguments: Sequence[str], package: str | None) -> None:
    """Carries a command of the installer's out on the card, and reboots into the result.

    `package` is one of the arguments, and may name a file or folder that the card's own root lacks.
    """
    shared = {_SOURCE: source}
    if package and (path := Path(package).resolve()).exists():
        inside = f"/run/facecade-package/{path.name}"
        shared[inside] = path
        arguments = [inside if word == package else word for word in arguments]
    say("Unlocking the read-only root")
    with unlocked(machine) as card:
        if current := releases.linked(card, layout.CURRENT):
            card.write(card.path(_PROBATION), current.name)
        card.remove(card.path(_LOGIN_NOTICE))
        _run_on_card(machine, shared, arguments)
    _reboot(machine)


def end_probation(machine: Machine, source: Path) -> None:
    """At the boot after a change: takes back a release that does not stay up."""
    files = Machine(machine.path(CARD))
    before = files.read(files.path(_PROBATION))
    current = releases.linked(files, layout.CURRENT)
    if not (before and current):
        return
    failed = current.name != before and not service.stays_up(machine)
    with unlocked(machine) as card:
        if current.name != before:
            # The power may have failed between the switch and this link.
            card.link(card.path(layout.PREVIOUS), f"releases/{before}")
        if failed:
            # The journal does not outlast the reboot.
            log = machine.ask("journalctl", "--boot", "--lines=20", "--output=cat", "--unit", layout.SERVICE)
            notice = f"{releases.describe(current)} did not stay up, so it was taken back. It said:\n{log}\n"
            card.write(card.path(_LOGIN_NOTICE), notice)
            _run_on_card(machine, {_SOURCE: source}, ["rollback"])
        card.remove(card.path(_PROBATION))
    if failed:
        _reboot(machine)


def _run_on_card(machine: Machine, shared: dict[str, Path], arguments: Sequence[str]) -> None:
    mounts = ("/dev", layout.BOOT, layout.DATA)
    shared = shared | {name: machine.path(name) for name in mounts if machine.path(name).exists()}
    card = Chroot(machine.path(CARD), shared | _KEEP_INITRAMFS)
    script = f'{_MEND_PACKAGES}; exec sh {_SOURCE}/tools/install "$@"'
    variables = (f"SUDO_USER={os.environ.get('SUDO_USER', '')}", "DEBIAN_FRONTEND=noninteractive")
    try:
        machine.run(*card.command(*variables, "sh", "-c", script, "sh", *arguments))
    except ToolError:
        raise ToolError("the change was not made, for the reason above") from None


def _reboot(machine: Machine) -> None:
    say("Rebooting, which locks the root again")
    machine.attempt("systemctl", "reboot", "--check-inhibitors=no")
