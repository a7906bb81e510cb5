"""What makes the stock system a cabinet's card, beyond what the installer does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.host import packages
from tools.host.errors import ToolError
from tools.host.machine import Machine
from tools.installer import boot_partition, edits, first_boot, hotspot, layout, read_only, service, unlocking

SOURCE = "/run/facecade-source"
BACKUP = "/run/facecade-backup.zip"
_CANCEL_RENAME = "/usr/bin/cancel-rename"
_FILES = {
    # The stock system asks for a user on the screen until it has one. It also asks if it refuses the
    # file, and whoever answers becomes an administrator, so it gets no console.
    "/etc/systemd/system/userconfig.service.d/facecade.conf": (
        f"[Unit]\nConditionPathExists=|{layout.BOOT}/userconf\n"
        f"ConditionPathExists=|{layout.BOOT}/userconf.txt\n"
        "[Service]\nStandardInput=null\nRestart=no\nTimeoutStartSec=60\n"
    ),
    # After a power cut the boot partition is checked first. The Imager's settings would be missed for good.
    "/etc/systemd/system/cloud-init-local.service.d/facecade.conf": (
        f"[Unit]\nRequiresMountsFor={layout.BOOT}\n"
    ),
    # An overlay cannot be remounted, and the failure would stand in every `systemctl status`.
    "/etc/systemd/system/systemd-remount-fs.service.d/facecade.conf": (
        f"[Unit]\nConditionPathIsMountPoint=!{unlocking.CARD}\n"
    ),
    # A first boot enables every unit that no preset names, which would include SSH.
    "/etc/systemd/system-preset/00-facecade.preset": "ignore *\n",
    # It is the data partition that grows.
    "/etc/cloud/cloud.cfg.d/99-facecade.cfg": 'growpart: {mode: "off"}\nresize_rootfs: false\n',
    first_boot.PENDING: "facecade-keep-setup.service removes this at the end of the first boot.\n",
}
_MASKED = (
    # These would grow the root, or ask questions on the screen.
    *("rpi-resize.service", "systemd-firstboot.service"),
    # What these write would only fill the memory.
    *("apt-daily.timer", "apt-daily-upgrade.timer", "man-db.timer"),
)
_LEFT_BY_THE_BUILD = (
    *("etc/ssh/ssh_host_*", "var/lib/dbus/machine-id", "var/lib/systemd/random-seed", "root/.cache"),
    *("var/lib/apt/lists/*_*", "var/cache/apt/*.bin", "var/cache/apt/archives/*.deb"),
)


def install(system: Machine) -> None:
    # With the stock settings it looks at the card that the system runs from, for its drivers and its fsck.
    with _setting(system, "/etc/initramfs-tools/initramfs.conf", "MODULES=most\nFSTYPE=ext4"):
        # Once is enough, as it is slow.
        with _setting(system, "/etc/initramfs-tools/update-initramfs.conf", "update_initramfs=no"):
            system.run("sh", f"{SOURCE}/tools/install")
            read_only.install_overlay(system)
            # A card may never see the internet, so it gets all that its options need.
            packages.install(system, [*hotspot.PACKAGES, "cloud-guest-utils"])
        # The Pi 4 and the Pi 5 each have a kernel.
        system.run("update-initramfs", "-c", "-k", "all")
    _check_initramfs(system)


def prepare_first_boot(system: Machine, data_partition: str) -> None:
    read_only.mount_at_boot(system, data_partition)
    read_only.set_switch(system)
    # With this word the initramfs would grow the root over the data partition.
    edits.edit(system, boot_partition.CMDLINE, lambda cmdline: edits.without_words(cmdline, ["resize"]))
    for name, text in _FILES.items():
        system.write(system.path(name), text)
    for unit in _MASKED:
        system.link(system.path(f"/etc/systemd/system/{unit}"), "/dev/null")
    system.run("systemctl", "enable", *service.CARD_UNITS, quiet=True)
    for unit in ("ssh.service", "ssh.socket"):
        system.attempt("systemctl", "disable", unit)
    # It ends the making of a user by starting a login prompt on the first console, which stops the game.
    system.run("dpkg-divert", "--local", "--rename", "--add", _CANCEL_RENAME, quiet=True)
    without_prompt = "#!/bin/sh\nrm -f /etc/ssh/sshd_config.d/rename_user.conf\n"
    system.write(system.path(_CANCEL_RENAME), without_prompt, executable=True)


def fill_home(system: Machine, *, from_backup: bool) -> None:
    home = Path(layout.DATA)
    service.make_home(system, home)
    if from_backup:
        system.run(*service.as_service_user(home, layout.COMMAND, "restore", "--clone", BACKUP))
    system.run(*service.as_service_user(home, "touch", "first-start"))


def forget_the_builder(system: Machine) -> None:
    system.write(system.path("/etc/machine-id"), "uninitialized\n")
    for pattern in _LEFT_BY_THE_BUILD:
        for path in system.root.glob(pattern):
            system.remove(path)
    system.run("find", "/var/log", "-type", "f", "-exec", "truncate", "--size=0", "{}", "+")


def _check_initramfs(system: Machine) -> None:
    """A card whose overlay fails still plays, so nobody would learn that its root is writable."""
    for file in sorted(system.path(layout.BOOT).glob("initramfs*")):
        listing = system.ask("lsinitramfs", f"{layout.BOOT}/{file.name}") or ""
        for part in ("scripts/init-bottom/overlayroot", "overlay.ko"):
            if part not in listing:
                raise ToolError(f"{file.name} was made without {part}, so the root would not be read-only")


@contextmanager
def _setting(system: Machine, name: str, lines: str) -> Iterator[None]:
    file = system.path(name)
    stock = system.read(file)
    system.write(file, f"{stock}\n{lines}\n")
    yield
    system.write(file, stock)
