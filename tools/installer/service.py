"""The service, its user, and the system settings around it."""

import os
from pathlib import Path

from tools.host import chroot
from tools.host.errors import ToolError
from tools.host.machine import Machine, Word, say
from tools.installer import layout

# A card image enables these. Elsewhere they lie unused.
CARD_UNITS = ("facecade-grow-data.service", "facecade-keep-setup.service")
_UNITS = (
    *(layout.SERVICE, "facecade-hotspot.path", "facecade-hotspot.service", "facecade-probation.service"),
    *("facecade-clock.service", *CARD_UNITS),
)
_DESTINATIONS = {
    **{unit: f"/etc/systemd/system/{unit}" for unit in _UNITS},
    "dphys-swapfile.conf": "/etc/systemd/system/dphys-swapfile.service.d/facecade.conf",
    "journald.conf": "/etc/systemd/journald.conf.d/facecade.conf",
    "logind.conf": "/etc/systemd/logind.conf.d/facecade.conf",
    "rpi-swap.conf": "/etc/rpi/swap.conf.d/90-facecade.conf",
    "shutdown.rules": "/etc/polkit-1/rules.d/60-facecade.rules",
    "sticks.rules": "/etc/udev/rules.d/90-facecade-sticks.rules",
    "sysctl.conf": "/etc/sysctl.d/99-facecade.conf",
    "system.conf": "/etc/systemd/system.conf.d/facecade.conf",
    "tmpfiles.conf": "/etc/tmpfiles.d/facecade.conf",
}
_LINKS = {
    layout.COMMAND: f"{layout.CURRENT}/venv/bin/cabinet",
    "/etc/systemd/system/ctrl-alt-del.target": "/dev/null",
}
_INSTALLER_SCRIPT = f'#!/bin/sh\nexec sh {layout.CURRENT}/tools/install "$@"\n'
_PROBATION_S = 15


def add_user(machine: Machine, source: Path) -> None:
    machine.run("systemd-sysusers", source / "systemd/sysusers.conf", quiet=True)
    make_home(machine, machine.path(layout.DATA))
    if operator := os.environ.get("SUDO_USER"):
        machine.run("usermod", "--append", "--groups", layout.USER, operator)


def make_home(machine: Machine, home: Path) -> None:
    make_folder(machine, home)
    # The service could not write to ones that an operator made. Not as root, which would follow its links.
    machine.attempt(
        *as_service_user(home, "mkdir", "--parents", "--mode=2770", "languages", "presets", "themes")
    )


def make_folder(machine: Machine, folder: Path) -> None:
    """One that the service and its operators share."""
    machine.run("install", "--directory", "--mode=2770", "-o", layout.USER, "-g", layout.USER, folder)


def as_service_user(folder: Path, *command: Word) -> tuple[Word, ...]:
    variables = ("PATH=/usr/bin", *([chroot.AS_PI_4] if chroot.is_emulated() else []))
    return ("runuser", "-u", layout.USER, "--", "env", "-i", "-C", folder, *variables, *command)


def config_command(machine: Machine, *arguments: str) -> tuple[Word, ...]:
    return as_service_user(machine.path(layout.DATA), layout.COMMAND, "config", *arguments)


def change_settings(machine: Machine, values: dict[str, str]) -> None:
    pairs = (word for pair in values.items() for word in pair)
    machine.run(*config_command(machine, "set", "--", *pairs), quiet=True)


def set_up(machine: Machine, release: Path) -> None:
    for name, destination in _DESTINATIONS.items():
        # A release that is rolled back to may be older than the file.
        if text := machine.read(release / "systemd" / name):
            machine.write(machine.path(destination), text)
    for link, target in _LINKS.items():
        machine.link(machine.path(link), target)
    machine.write(machine.path(layout.INSTALLER), _INSTALLER_SCRIPT, executable=True)
    machine.run("systemctl", "enable", layout.SERVICE, quiet=True)


def remove(machine: Machine) -> None:
    machine.attempt("systemctl", "stop", *_UNITS)
    machine.attempt("systemctl", "disable", layout.SERVICE, *CARD_UNITS)
    for name in (*_DESTINATIONS.values(), *_LINKS, layout.INSTALLER):
        machine.remove(machine.path(name))
    machine.attempt("systemctl", "daemon-reload")


def is_wanted(machine: Machine) -> bool:
    """It runs, or is trying to."""
    return _property(machine, "ActiveState") in ("active", "activating")


def restart(machine: Machine) -> None:
    """Fails unless the cabinet reports that it is ready, and then stays up."""
    say(f"Restarting the cabinet, and watching it for {_PROBATION_S} seconds")
    machine.run("systemctl", "daemon-reload")
    if not (machine.attempt("systemctl", "restart", layout.SERVICE) and stays_up(machine)):
        raise ToolError("the cabinet did not stay up. `journalctl -u facecade` says why")


def stays_up(machine: Machine) -> bool:
    run = _property(machine, "InvocationID")
    machine.run("sleep", str(_PROBATION_S))
    return _property(machine, "InvocationID") == run and _property(machine, "ActiveState") == "active"


def _property(machine: Machine, name: str) -> str | None:
    return machine.ask("systemctl", "show", "--value", f"--property={name}", layout.SERVICE)
