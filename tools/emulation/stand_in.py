"""Debian 13, made to look like the stock Raspberry Pi OS Lite image, for `tools/build-image` to work on."""

import shutil
from pathlib import Path

from tools.host import chroot
from tools.host.machine import Machine, say
from tools.image import disk

_DISK_ID = "5ca1ab1e"
_AS_IN_LITE = (
    *("systemd-sysv", "systemd-timesyncd", "udev", "dbus", "kmod", "login", "sudo", "procps", "iproute2"),
    *("initramfs-tools", "busybox", "zstd", "e2fsprogs", "dosfstools", "fdisk", "ca-certificates", "kbd"),
    *("python3", "cloud-init", "netplan.io", "network-manager", "wpasupplicant", "openssh-server", "tzdata"),
)
_FOR_THE_TRIALS = ("qemu-guest-agent", "socat")
# An emulator takes minutes over these, and the Pi's kernel has few of them.
_NEEDLESS_MODULES = (
    *(
        "sound",
        "net/netfilter/ipvs",
        "net/sched",
        "drivers/net/ethernet",
        "drivers/net/usb",
        "drivers/net/dsa",
    ),
    *(f"drivers/{name}" for name in ("media", "infiniband", "iio", "comedi", "staging", "hwmon", "ata")),
    *(f"drivers/gpu/drm/{name}" for name in ("amd", "i915", "msm", "nouveau", "radeon", "xe")),
    *(f"drivers/net/wireless/{name}" for name in ("ath", "broadcom", "intel", "mediatek", "realtek")),
    *(f"fs/{name}" for name in ("bcachefs", "btrfs", "ceph", "f2fs", "gfs2", "nfs", "ocfs2", "smb", "xfs")),
    "drivers/scsi/[!s]*",
)


def build(host: Machine, architecture: str, image: Path, *, emulated: bool) -> None:
    """What an earlier run finished is kept."""
    if image.exists():
        return
    say(f"== Building a stand-in for the stock image, for {architecture}")
    debian, root, boot = (image.with_name(name) for name in ("debian", "root", "boot"))
    if not debian.exists():
        _bootstrap(host, architecture, debian, emulated=emulated)
    for folder in (root, boot):
        host.remove(folder)
    host.run("cp", "--archive", debian, root)
    script = {"/run/stand_in.sh": Path(__file__).with_suffix(".sh")}
    host.run(*chroot.Chroot(root, script, emulated).command("sh", "/run/stand_in.sh", _DISK_ID))
    (root / "boot/firmware").rename(boot)
    (root / "boot/firmware").mkdir()

    fat, ext4, draft = (image.with_suffix(suffix) for suffix in (".fat", ".ext4", ".new"))
    for file in (fat, ext4):
        host.remove(file)
    host.run("mkfs.vfat", "-C", "-F", "32", "-s", "4", "-n", "bootfs", fat, str(512 << 10), quiet=True)
    disk.write_fat(host, fat, boot)
    host.run("mkfs.ext4", "-L", "rootfs", "-O", "^huge_file,^64bit", "-d", root, ext4, "1G", quiet=True)
    disk.assemble(host, draft, _DISK_ID, [(disk.FAT, fat), (disk.LINUX, ext4)])
    for path in (root, boot, fat, ext4):
        host.remove(path)
    shutil.move(draft, image)


def _bootstrap(host: Machine, architecture: str, folder: Path, *, emulated: bool) -> None:
    draft = folder.with_suffix(".new")
    host.remove(draft)
    draft.parent.mkdir(parents=True, exist_ok=True)
    needless = ["/usr/share/doc", "/usr/share/man", "/usr/share/locale"]
    needless += [f"/usr/lib/modules/*/kernel/{name}" for name in _NEEDLESS_MODULES]
    wanted = (f"linux-image-{architecture}", *_AS_IN_LITE, *_FOR_THE_TRIALS)
    host.run(
        *(*chroot.APART, *(chroot.with_emulator() if emulated else ()), *chroot.APART),
        # tools/build-image makes the initramfs anyway.
        *("env", "INITRD=No", chroot.AS_PI_4, "mmdebstrap", "--mode=root", "--skip=check/qemu"),
        *("--variant=apt", f"--architectures={architecture}", f"--include={','.join(wanted)}"),
        *("--dpkgopt=force-unsafe-io", *(f"--dpkgopt=path-exclude={name}/*" for name in needless)),
        *("trixie", draft),
    )
    draft.rename(folder)
