"""Whether this computer can be a cabinet."""

import re
import shutil

from tools.host.environment import SYSTEM_PYTHON
from tools.host.machine import Machine

_PYTHONS = ("3.11", "3.12", "3.13")
_FAST_PI = re.compile(r"Raspberry Pi (Compute Module )?([4-9]|[4-9]00)\b")
_LEAST_MEMORY_MB = 800
_LEAST_DISK_MB = 2500


def objections(machine: Machine) -> list[str]:
    """Every reason why not, each with its cure."""
    checks = (_system, _processor, _board, _python, _desktop, _memory, _disk)
    return [objection for check in checks if (objection := check(machine))]


def _system(machine: Machine) -> str | None:
    debian = re.search(r"^ID(_LIKE)?=.*debian", machine.read(machine.path("/etc/os-release")), re.MULTILINE)
    if debian and machine.ask("systemctl", "--version"):
        return None
    return "This is not Debian with systemd. Use Raspberry Pi OS Lite (64-bit) or Debian 12 or 13."


def _processor(machine: Machine) -> str | None:
    # A 32-bit Raspberry Pi OS runs a 64-bit kernel, so uname would not tell.
    architecture = machine.ask("dpkg", "--print-architecture")
    if architecture in ("arm64", "amd64", None):
        return None
    return f"This system is built for {architecture}. The face tracker needs the 64-bit image."


def _board(machine: Machine) -> str | None:
    model = machine.read(machine.path("/proc/device-tree/model")).rstrip("\0")
    if model.startswith("Raspberry Pi") and not _FAST_PI.match(model):
        return f"A {model} has no OpenGL ES 3.0. Use a Pi 4 or 5."
    return None


def _python(machine: Machine) -> str | None:
    version = machine.ask(SYSTEM_PYTHON, "-Ic", "import sys; print('%d.%d' % sys.version_info[:2])")
    if version in _PYTHONS:
        return None
    return f"The system's Python is {version or 'missing'}, not 3.11 to 3.13. Use Bookworm or Trixie."


def _desktop(machine: Machine) -> str | None:
    has_one = machine.path("/etc/systemd/system/display-manager.service").is_symlink()
    if has_one and machine.ask("systemctl", "get-default") == "graphical.target":
        return (
            "A desktop starts at boot and would keep the screen. Use the Lite image, or turn it off with "
            "`sudo systemctl set-default multi-user.target`."
        )
    return None


def _memory(machine: Machine) -> str | None:
    total = re.search(r"MemTotal:\s*(\d+) kB", machine.read(machine.path("/proc/meminfo")))
    if total and (megabytes := int(total[1]) // 1024) < _LEAST_MEMORY_MB:
        return f"This computer has {megabytes} MB of memory. The cabinet needs 1 GB."
    return None


def _disk(machine: Machine) -> str | None:
    free_mb = shutil.disk_usage(machine.root).free // 2**20
    if free_mb < _LEAST_DISK_MB:
        return f"Only {free_mb} MB is free. Installing needs {_LEAST_DISK_MB} MB."
    return None
