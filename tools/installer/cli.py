"""The command line of `tools/install`, which an installed cabinet has as `cabinet-install`."""

import argparse
import fcntl
import os
import signal
from collections.abc import Sequence
from pathlib import Path

from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT, Machine, say
from tools.installer import (
    forced_hdmi,
    games,
    hotspot,
    layout,
    lifecycle,
    read_only,
    releases,
    service,
    unlocking,
)

_LOCK = Path("/run/facecade-install.lock")
_UNLOCKING = (None, "rollback", "add-game", "remove-game", "force-hdmi")


def main(arguments: Sequence[str]) -> None:
    options = parse(arguments)
    if options.dry_run:
        say("Dry run: nothing will be changed.")
        carry_out(Machine(dry_run=True), CHECKOUT, options)
        return
    if os.geteuid() != 0:
        raise ToolError("this needs root: put sudo in front, or add --dry-run to see what it would do")
    os.umask(0o022)
    # Turning the hotspot on can cut the SSH connection that asked for it.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with _LOCK.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            # The units hold it too, for some seconds after a start or a change of settings.
            say("Waiting for another installer to finish")
            fcntl.flock(lock, fcntl.LOCK_EX)
        carry_out(Machine(), CHECKOUT, options)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    # Left out of the result unless given, so that it counts both before and after a command.
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--dry-run", action="store_true", help="say what would be done, and change nothing")
    parser = argparse.ArgumentParser(
        prog="cabinet-install",
        parents=[common],
        description="With no command, installs or upgrades Facecade, keeping settings and scores.",
    )
    parser.add_argument("--rotation", choices=["0", "90", "180", "270"], help="turn the picture clockwise")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, parents=[common], help=purpose, description=purpose)

    command("rollback", "go back to the version before the last upgrade")
    command("uninstall", "remove everything but settings and scores")
    pack = command("pack", "copy the installed version to a USB stick, for cabinets with no internet")
    pack.add_argument("folder", type=Path)
    add = command("add-game", "add an outside game, or replace it with another version")
    add.add_argument("package", help="its folder, its wheel, or its name for pip")
    command("remove-game", "remove an outside game, keeping its scores").add_argument("game", type=str.lower)
    protect = command("read-only", f"protect the card; needs an ext4 volume labelled {read_only.LABEL}")
    wifi = command("hotspot", "give phones a Wi-Fi network of the cabinet's own")
    hdmi = command("force-hdmi", "keep the port on, with sound, for the screen that is plugged in now")
    for switch in (protect, wifi, hdmi):
        switch.add_argument("state", choices=["on", "off"], type=str.lower)
    wifi.add_argument("--country", type=str.upper, default="", help="where the cabinet stands, such as GB")
    wifi.add_argument("--name", help="the network's name (default: Facecade)")
    wifi.add_argument("--password", help="default: a random one")
    wifi.add_argument("--interface", help="which Wi-Fi adapter, if there are several")
    wifi.add_argument("--yes", action="store_true", help="replace this computer's own Wi-Fi without asking")
    options = parser.parse_args(
        arguments, argparse.Namespace(dry_run=False, state=None, package=None, words=arguments)
    )
    if options.rotation and options.command:
        parser.error("--rotation goes with installing. Later, use: cabinet config set display.rotation 90")
    return options


def carry_out(machine: Machine, source: Path, options: argparse.Namespace) -> None:
    locked = read_only.is_in_force(machine)
    if locked and options.command in _UNLOCKING:
        unlocking.run_installer(machine, source, options.words, options.package)
        return
    # The hotspot is kept in the settings, which are on the data volume.
    lasts = locked and options.command == "hotspot"
    if not lasts and (options.command, options.state) not in (("read-only", "off"), ("pack", None)):
        read_only.refuse_under_overlay(machine)
    if options.command is None:
        lifecycle.install(machine, source)
        if options.rotation:
            service.change_settings(machine, {"display.rotation": options.rotation})
    elif options.command == "uninstall":
        lifecycle.uninstall(machine, source)
    elif not (installed := releases.linked(machine, layout.CURRENT)):
        raise ToolError("Facecade is not installed. Run `sudo tools/install` first.")
    elif options.command == "add-game":
        games.add(machine, installed, options.package)
    elif options.command == "remove-game":
        games.remove(machine, installed, options.game)
    else:
        _adjust(machine, installed, options)


def _adjust(machine: Machine, installed: Path, options: argparse.Namespace) -> None:
    match options.command, options.state:
        case ("rollback", _):
            lifecycle.roll_back(machine)
        case ("pack", _):
            lifecycle.pack(machine, installed, options.folder)
        case ("read-only", "on"):
            read_only.turn_on(machine)
        case ("read-only", "off"):
            read_only.turn_off(machine)
        case ("force-hdmi", "on"):
            forced_hdmi.turn_on(machine)
        case ("force-hdmi", "off"):
            forced_hdmi.turn_off(machine)
        case ("hotspot", "on"):
            given = {key: getattr(options, key) for key in ("country", "name", "password", "interface")}
            wanted = hotspot.Hotspot(**{key: value for key, value in given.items() if value is not None})
            hotspot.turn_on(machine, installed, wanted, confirmed=options.yes)
        case ("hotspot", "off"):
            hotspot.turn_off(machine)
