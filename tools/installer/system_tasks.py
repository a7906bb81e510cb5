"""What the installer's units do as root, through `tools/system-task`."""

import argparse
from collections.abc import Sequence

from tools.host.machine import CHECKOUT, Machine
from tools.installer import first_boot, hotspot, layout, unlocking


def main(arguments: Sequence[str]) -> None:
    machine = Machine()
    tasks = {
        "hotspot": lambda: _follow_settings(machine),
        "keep-setup": lambda: first_boot.keep_setup(machine),
        "probation": lambda: unlocking.end_probation(machine, CHECKOUT),
    }
    parser = argparse.ArgumentParser(prog="tools/system-task", description=__doc__)
    parser.add_argument("task", choices=tasks)
    tasks[parser.parse_args(arguments).task]()


def _follow_settings(machine: Machine) -> None:
    """systemd does not start a unit again for a change that comes while it runs."""
    followed = None
    while (text := machine.read(machine.path(f"{layout.DATA}/settings.toml"))) != followed:
        hotspot.follow_settings(machine, CHECKOUT)
        followed = text
