"""Install, upgrade, roll back and uninstall. None of them touches settings or scores."""

from pathlib import Path

from tools.host import packages
from tools.host.errors import ToolError
from tools.host.machine import Machine, say
from tools.installer import (
    boot_partition,
    forced_hdmi,
    games,
    hotspot,
    layout,
    netplan,
    read_only,
    releases,
    service,
    suitability,
)

_SERVICE_PACKAGES = ("dbus", "polkitd", "python3-numpy")
_DEBS = "debs"


def install(machine: Machine, source: Path) -> None:
    # A build that a power cut ended may be taking the room that the next one needs.
    releases.prune(machine)
    if objections := suitability.objections(machine):
        raise ToolError("\n- ".join(["this computer cannot be a cabinet. Nothing was changed.", *objections]))
    releases.refuse_if_incomplete(source)
    old = releases.linked(machine, layout.CURRENT)
    try:
        packages.install_carried(machine, source / _DEBS)
        packages.install(machine, dict.fromkeys([*packages.needed_to_play(machine), *_SERVICE_PACKAGES]))
        service.add_user(machine, source)
        boot_partition.set_up(machine, source)
        netplan.move_to_keyfiles(machine)
        if old and _needs_no_rebuild(machine, old, source):
            service.set_up(machine, old)
            games.mend(machine, old)
        else:
            new = releases.new_folder(machine)
            releases.build(machine, source, new)
            releases.try_out(machine, new)
            _switch(machine, new, old)
    except ToolError as error:
        if old is None:
            raise
        raise ToolError(
            f"{error}\nThe upgrade failed, and {releases.describe(old)} is still in place."
        ) from error
    finally:
        releases.prune(machine)
    games.add_packed(machine, source)
    if not machine.dry_run:
        next_step = "" if service.is_wanted(machine) else " Start it with: sudo reboot"
        say(f"{releases.describe(source)} is installed.{next_step}")


def roll_back(machine: Machine) -> None:
    """Doing it twice returns to the newer version."""
    previous = releases.linked(machine, layout.PREVIOUS)
    if previous is None:
        raise ToolError("there is no earlier version to go back to")
    say(f"Going back to {releases.describe(previous)}")
    _switch(machine, previous, releases.linked(machine, layout.CURRENT))


def pack(machine: Machine, release: Path, folder: Path) -> None:
    target = releases.pack(machine, release, folder)
    games.pack(machine, target)
    packages.download_carried(machine, target / _DEBS)
    machine.run("sync")
    say(f"On the other cabinet, run: sudo sh {target}/tools/install")


def uninstall(machine: Machine, source: Path) -> None:
    say(f"Removing Facecade. Settings and scores stay in {layout.DATA}.")
    hotspot.turn_off(machine)
    read_only.turn_off(machine)
    forced_hdmi.turn_off(machine)
    service.remove(machine)
    boot_partition.restore(machine, source)
    machine.remove(machine.path(layout.PREFIX))


def _needs_no_rebuild(machine: Machine, installed: Path, source: Path) -> bool:
    if releases.fingerprint(installed) != releases.fingerprint(source):
        return False
    try:
        releases.try_out(machine, installed)
    except ToolError:
        say("The installed copy does not work, so it is built again")
        return False
    return True


def _switch(machine: Machine, new: Path, old: Path | None) -> None:
    # A first start would take the console from under whoever is installing, so that waits for a reboot.
    running = service.is_wanted(machine)
    try:
        _activate(machine, new, restart=running)
    except BaseException:
        if old:
            say(f"Returning to {releases.describe(old)}")
            _activate(machine, old, restart=running)
        raise
    if old:
        machine.link(machine.path(layout.PREVIOUS), f"releases/{old.name}")
    machine.run("sync")


def _activate(machine: Machine, release: Path, *, restart: bool) -> None:
    games.unpack(machine, release)
    # After a power cut the link must not lead to files that never reached the card.
    machine.run("sync")
    machine.link(machine.path(layout.CURRENT), f"releases/{release.name}")
    service.set_up(machine, release)
    if restart:
        service.restart(machine)
