"""Makes a card image that plays at its first boot, from the stock Raspberry Pi OS Lite image."""

import argparse
import ctypes
import os
import platform
import shutil
import signal
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tools.host import packages
from tools.host.chroot import Chroot, Inside
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT, Machine, say
from tools.image import base, card, disk, release_files
from tools.installer import layout, read_only, releases

# For the packages and two versions, and then the free space that an upgrade asks for.
_MORE_ROOT = 5632 * disk.MIB
_DATA_SIZE = "256M"
_WORK_SPACE_GB = 10
_CLONE_NEWNS = 0x20000


def main(arguments: Sequence[str]) -> None:
    options = parse(arguments)
    scratch = Path(os.environ.get("TMPDIR", "/var/tmp"))
    refuse_mistakes(options, scratch)
    if os.geteuid() != 0:
        raise ToolError("this needs root: put sudo in front")
    os.umask(0o022)
    host = Machine()
    packages.install(host, disk.PACKAGES)
    _hide_mounts(host)
    stop_as_for_ctrl_c()
    with tempfile.TemporaryDirectory(prefix="facecade-image-", dir=scratch) as work:
        written = _build(host, options, Path(work))
    say("\n  ".join(["Done. Open the manifest in Raspberry Pi Imager.", *map(str, written)]))


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).absolute()

    parser = argparse.ArgumentParser(prog="tools/build-image", description=__doc__)
    parser.add_argument(
        "base", type=path, metavar="BASE", help="Raspberry Pi OS Lite (64-bit): .img.xz or .img"
    )
    parser.add_argument(
        "-o", "--output", type=path, default="facecade.img.xz", help=".img.xz or .img (default: %(default)s)"
    )
    parser.add_argument(
        "--from", type=path, dest="backup", help="give every card the look and the rules of this backup"
    )
    parser.add_argument(
        "--url", default="", help="where the Imager will find the image, if not where it is now"
    )
    return parser.parse_args(arguments)


def refuse_mistakes(options: argparse.Namespace, scratch: Path) -> None:
    """Before the long work, not after it."""
    output: Path = options.output
    for file in filter(None, (options.base, options.backup)):
        if not file.is_file():
            raise ToolError(f"there is no file {file}")
    if options.backup and not zipfile.is_zipfile(options.backup):
        raise ToolError(f"{options.backup} is not a backup. `cabinet backup FILE` makes one.")
    if not output.name.endswith((".img", ".img.xz")) or output.is_dir():
        raise ToolError(f"the output must be a file whose name ends in .img.xz or .img, not {output}")
    if not output.parent.is_dir():
        raise ToolError(f"there is no folder {output.parent}")
    if output.exists() and output.samefile(options.base):
        raise ToolError("the output would overwrite the base image")
    if shutil.disk_usage(scratch).free < _WORK_SPACE_GB * 10**9:
        raise ToolError(
            f"{scratch} needs {_WORK_SPACE_GB} GB free. Make room, or name another folder in TMPDIR."
        )


def stop_as_for_ctrl_c() -> None:
    """So that `kill`, or a closed SSH session, does not leave gigabytes of work behind."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        # Under nohup the build goes on.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def _build(host: Machine, options: argparse.Namespace, work: Path) -> list[Path]:
    boot, root, data, image = (work / name for name in ("boot.fat", "root.ext4", "data.ext4", "card.img"))
    say(f"== 1 of 5: Unpacking {options.base.name}")
    disk_id = base.split(host, options.base, boot, root)
    os.truncate(root, root.stat().st_size + _MORE_ROOT)
    host.run("resize2fs", root, quiet=True)
    # Laid out as for a large volume, which it becomes.
    layout_options = ("-T", "default", "-b", "4096", "-J", "size=32")
    host.run("mkfs.ext4", "-L", read_only.LABEL, *layout_options, data, _DATA_SIZE, quiet=True)

    with _mounted(host, root, work / "root") as folder:
        stock = base.inspect(Machine(folder))
        disk.read_fat(host, boot, work / "boot")
        host.run("mount", "--bind", work / "boot", Machine(folder).path(layout.BOOT))
        shared = {card.SOURCE: CHECKOUT}
        if options.backup:
            # A copy, which the service's user may read.
            shared[card.BACKUP] = Path(shutil.copyfile(options.backup, work / "backup.zip"))
        if emulated := stock.processor != platform.machine():
            packages.install(host, ["qemu-user-static"])
        system = Inside(Chroot(folder, shared, emulated))
        say("== 2 of 5: Running the installer")
        card.install(system)
        say("== 3 of 5: Preparing the first boot")
        card.prepare_first_boot(system, f"PARTUUID={disk_id}-03")
        with _mounted(host, data, system.path(layout.DATA)):
            card.fill_home(system, from_backup=bool(options.backup))
        card.forget_the_builder(system)

    say("== 4 of 5: Putting the card together")
    disk.write_fat(host, boot, work / "boot")
    disk.assemble(host, image, disk_id, [(disk.FAT, boot), (disk.LINUX, root), (disk.LINUX, data)])
    host.remove(root)
    say(f"== 5 of 5: Writing {options.output.name}")
    name = releases.describe(CHECKOUT)
    return release_files.write(
        host, image, options.output, name=name, init_format=stock.init_format, url=options.url
    )


def _hide_mounts(host: Machine) -> None:
    """From here on only this process and its children see its mounts, which end with it."""
    if ctypes.CDLL(None).unshare(_CLONE_NEWNS):
        raise ToolError("this system allows no mount namespace. In a container, that takes --privileged.")
    host.run("mount", "--make-rprivate", "/", quiet=True)


@contextmanager
def _mounted(host: Machine, volume: Path, folder: Path) -> Iterator[Path]:
    host.run("mount", "--mkdir", "-o", "loop", volume, folder, quiet=True)
    try:
        yield folder
        # What was deleted becomes zeros, which are not handed out and take no room.
        host.run("sync", "--file-system", folder)
        host.attempt("fstrim", folder)
    finally:
        host.run("umount", "--recursive", folder, quiet=True)
