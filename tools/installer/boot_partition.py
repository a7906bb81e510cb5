"""The files that a Pi's firmware reads, and the settings file beside them."""

from pathlib import Path

from tools.host.machine import Machine
from tools.installer import edits, layout

_KERNEL_WORDS = (
    *("consoleblank=0", "quiet", "logo.nologo", "vt.global_cursor_default=0"),
    # The Pi turns this controller off, and the unit's MemorySwapMax= needs it.
    "cgroup_enable=memory",
)
# This ends whichever filter, such as [cm5], came last.
_EVERY_BOARD = ("[all]",)
# A read-only root is made by the initramfs.
_FIRMWARE_LINES = ("disable_splash=1", "dtparam=watchdog=on", "auto_initramfs=1")
_ADDED_WORDS = f"{layout.PREFIX}/added-to-cmdline"
CMDLINE = f"{layout.BOOT}/cmdline.txt"
_CONFIG = f"{layout.BOOT}/config.txt"
_SETTINGS = f"{layout.BOOT}/facecade.toml"


def set_up(machine: Machine, source: Path) -> None:
    def add_words(cmdline: str) -> str:
        edited, added = edits.with_words(cmdline, _KERNEL_WORDS)
        remembered = dict.fromkeys([*_added_words(machine), *added])
        machine.write(machine.path(_ADDED_WORDS), " ".join(remembered))
        return edited

    edits.edit(machine, CMDLINE, add_words)
    edits.edit(machine, _CONFIG, lambda config: edits.with_block(config, _FIRMWARE_LINES, _EVERY_BOARD))
    settings = machine.path(_SETTINGS)
    if settings.parent.is_dir() and not settings.exists():
        machine.write(settings, _template(machine, source))


def restore(machine: Machine, source: Path) -> None:
    edits.edit(machine, CMDLINE, lambda cmdline: edits.without_words(cmdline, _added_words(machine)))
    edits.edit(machine, _CONFIG, lambda config: edits.with_block(config, (), _EVERY_BOARD))
    if machine.read(machine.path(_SETTINGS)) == _template(machine, source):
        machine.remove(machine.path(_SETTINGS))


def _added_words(machine: Machine) -> list[str]:
    return machine.read(machine.path(_ADDED_WORDS)).split()


def _template(machine: Machine, source: Path) -> str:
    return machine.read(source / "systemd/facecade.toml")
