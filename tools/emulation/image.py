"""The disks of a PC on which the real installer has run."""

from pathlib import Path

from tools.emulation.debian import SOURCE, Debian
from tools.emulation.guest import Boot
from tools.host.machine import Machine, say
from tools.installer import layout, read_only

# What Raspberry Pi OS Lite has already, and what the options would fetch, since the guest has no network.
_BASE = (
    *("linux-image-amd64", "systemd-sysv", "udev", "dbus", "kmod", "login", "e2fsprogs", "ca-certificates"),
    *("python3", "procps", "iproute2", "network-manager", "wpasupplicant", "iw", "dnsmasq-base", "nftables"),
    *("overlayroot", "busybox", "qemu-guest-agent", "socat"),
)
_CMDLINE = f"{layout.BOOT}/cmdline.txt"
_FILES = {
    # The guest boots with this line as the installer leaves it.
    _CMDLINE: "console=ttyS0 root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait\n",
    f"{layout.BOOT}/config.txt": "dtoverlay=vc4-kms-v3d\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n",
    "/etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n/swap none swap sw 0 0\n",
    "/etc/hostname": "cabinet\n",
    # Unpacking every driver would take most of a boot.
    "/etc/initramfs-tools/conf.d/small": "MODULES=list\n",
    "/etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\n",
}
MOST_LINES = 480
# As Notepad saves it. Short waits and a small picture spare the emulator.
BOOT_SETTINGS = (
    f"\ufeff[display]\r\nmax_lines = {MOST_LINES}\r\n"
    '[camera]\r\nsource = "none"\r\nwidth = 320\r\nheight = 240\r\n'
    '[play]\r\ngames = ["chomp"]\r\nlobby_s = 3\r\ntutorial = "off"\r\n[chomp]\r\nround_seconds = 5\r\n'
)


class Image:
    def __init__(self, host: Machine, folder: Path) -> None:
        self._host = host
        self._system = Debian(host, folder / "root")
        self._files = self._system.files
        self.root = self._system.root
        self.disk = folder / "root.img"
        self.data_disk = folder / "data.img"

    @property
    def boot(self) -> Boot:
        command_line = self._files.read(self._files.path(_CMDLINE)).strip()
        drives = (("-drive", f"file={disk},format=raw,if=virtio") for disk in (self.disk, self.data_disk))
        return Boot("amd64", self.root / "vmlinuz", self.root / "initrd.img", command_line, sum(drives, ()))

    def install(self, suite: str) -> None:
        """On the system of an earlier run, this is an upgrade."""
        self._system.bootstrap(suite, _BASE, "--variant=apt", "--dpkgopt=force-unsafe-io")
        for name, text in _FILES.items():
            self._host.write(self._files.path(name), text)
        self._host.run(*self._system.inside("update-initramfs", "-u"), quiet=True)
        say("== Installing from the checkout")
        self._system.take_checkout()
        self._host.run(*self._system.inside(f"{SOURCE}/tools/install"))
        self._host.write(self._files.path(f"{layout.BOOT}/facecade.toml"), BOOT_SETTINGS)

    def upgrade_offline(self) -> None:
        say("== Upgrading from a stick, with no network")
        stick = self._files.path("/media/facecade")
        self._host.remove(stick)
        self._host.run(*self._system.inside("cabinet-install", "pack", "/media"))
        self._host.write(stick / "docs/from-the-stick.md", "This page makes it another version.\n")
        self._host.run(*self._system.inside("sh", "/media/facecade/tools/install", online=False))
        self._host.remove(stick)

    def make_disks(self) -> None:
        say("== Making the disks")
        swap = self._files.path("/swap")
        swap.write_bytes(b"\xff" * (4 << 20))  # mkfs would turn zeros into holes, which swapon refuses.
        self._host.run("mkswap", swap, quiet=True)
        for disk, options, size in (
            (self.disk, ("-d", self.root), "8G"),
            (self.data_disk, ("-L", read_only.LABEL), "64M"),
        ):
            self._host.remove(disk)
            self._host.run("mkfs.ext4", "-q", *options, disk, size, quiet=True)
