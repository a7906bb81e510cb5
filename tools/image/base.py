"""The stock image that a card image is made from, and whether it will do."""

import re
from dataclasses import dataclass
from pathlib import Path

from tools.host.errors import ToolError
from tools.host.machine import Machine
from tools.image import disk
from tools.installer import layout

_WANTED = "Download Raspberry Pi OS Lite (64-bit), Trixie, and give its .img.xz as it is."
_XZ = b"\xfd7zXZ\0"
# By the machine number in a program's ELF header. The trials have a stand-in for x86-64.
_PROCESSORS = {183: "aarch64", 62: "x86_64"}
# The Imager's name for each way of setting a card up, by the program that does it.
_SET_UP_BY = {"/usr/bin/rpi-preseed": "rpi-preseed", "/usr/bin/cloud-init": "cloudinit-rpi"}


@dataclass(frozen=True, slots=True)
class Stock:
    processor: str
    """As `uname -m` has it."""
    init_format: str


def split(host: Machine, base: Path, boot: Path, root: Path) -> str:
    """Writes its two partitions to those files, and returns its disk id."""
    image, unpacked = base, root.with_name("base.img")
    with base.open("rb") as file:
        if file.read(len(_XZ)) == _XZ:
            image = unpacked
            if not host.attempt("sh", "-c", 'xz --decompress --stdout <"$0" >"$1"', base, image):
                raise _refusal("it is damaged or incomplete")
    table = disk.read_table(host, image)
    if table is None:
        raise _refusal("it is not a card image")
    if [it.kind for it in table.partitions] != [disk.FAT, disk.LINUX]:
        raise _refusal("it does not have just a boot partition and a root partition")
    if any(it.start + it.size > image.stat().st_size for it in table.partitions):
        raise _refusal("it is incomplete")
    for partition, target in zip(table.partitions, (boot, root), strict=True):
        disk.extract(host, image, partition, target)
    host.remove(unpacked)
    _check_file_system(host, root)
    return table.disk_id


def inspect(files: Machine) -> Stock:
    """Refuses it, with every reason, unless the files of its root are a fresh stock system's."""
    if not files.path("/etc/rpi-issue").exists():
        raise _refusal("it is not Raspberry Pi OS")
    with files.path("/usr/bin/dpkg").open("rb") as program:
        processor = _PROCESSORS.get(int.from_bytes(program.read(20)[18:], "little"), "")
    init_format = next((name for program, name in _SET_UP_BY.items() if files.path(program).exists()), "")
    # Its users' lines are `name:hash:…`, where a locked one's hash begins with ! or *.
    has_password = re.search(r"^[^:]*:[^:!*]", files.read(files.path("/etc/shadow")), re.MULTILINE)
    has_booted = files.read(files.path("/etc/machine-id")).strip() not in ("", "uninitialized")
    faults = {
        "it is not 64-bit": not processor,
        "it is not Trixie": "CODENAME=trixie" not in files.read(files.path("/usr/lib/os-release")),
        "it has a desktop": files.path("/etc/systemd/system/display-manager.service").is_symlink(),
        "it has neither cloud-init nor rpi-preseed, for the Imager's settings": not init_format,
        "it has been booted or given a password, which every card would share": has_password or has_booted,
        "it has Facecade already": files.path(layout.PREFIX).exists(),
    }
    if reasons := [reason for reason, holds in faults.items() if holds]:
        raise _refusal("; ".join(reasons))
    return Stock(processor, init_format)


def _check_file_system(host: Machine, root: Path) -> None:
    try:
        # Its status is also 1 when it has mended something.
        if not host.attempt("e2fsck", "-fp", root):
            host.run("env", "LC_ALL=C", "e2fsck", "-fn", root, quiet=True)
    except ToolError as error:
        if "unsupported feature" in str(error):
            raise ToolError(
                "this computer's e2fsprogs is too old for the base image's file system. Trixie's needs 1.47, "
                "so build on Debian 12, Ubuntu 24.04 or later."
            ) from error
        raise _refusal("its root partition is damaged, or is not ext4") from error


def _refusal(reason: str) -> ToolError:
    return ToolError(f"the base image will not do: {reason}. {_WANTED}")
