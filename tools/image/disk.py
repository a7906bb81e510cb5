"""Disk images as plain files: taken apart into a file for each partition, and put together again."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.host.machine import Machine

PACKAGES = ("e2fsprogs", "fdisk", "mtools", "xz-utils")
MIB = 1 << 20
FAT, LINUX = "c", "83"
_SECTOR = 512
# As the stock image has it: a card erases this much at once.
_ALIGNMENT = 8 * MIB


@dataclass(frozen=True, slots=True)
class Partition:
    kind: str
    start: int
    size: int


@dataclass(frozen=True, slots=True)
class Table:
    disk_id: str
    """Eight hex digits, with which each PARTUUID begins."""
    partitions: tuple[Partition, ...]


def read_table(host: Machine, image: Path) -> Table | None:
    """None unless it has an MBR."""
    table = json.loads(host.ask("sfdisk", "--json", image) or "{}").get("partitiontable", {})
    if table.get("label") != "dos":
        return None
    partitions = table.get("partitions", [])
    return Table(
        table["id"].removeprefix("0x"),
        tuple(Partition(it["type"], it["start"] * _SECTOR, it["size"] * _SECTOR) for it in partitions),
    )


def extract(host: Machine, image: Path, partition: Partition, file: Path) -> None:
    _copy(host, image, file, f"skip={partition.start}", f"count={partition.size}")


def assemble(host: Machine, image: Path, disk_id: str, files: Sequence[tuple[str, Path]]) -> None:
    """`files` are the partitions, each with its kind."""
    script, start = ["label: dos", f"label-id: 0x{disk_id}"], _ALIGNMENT
    image.write_bytes(b"")
    for kind, file in files:
        size = file.stat().st_size
        script.append(f"start={start // _SECTOR}, size={size // _SECTOR}, type={kind}")
        _copy(host, file, image, f"seek={start}")
        start += -(-size // _ALIGNMENT) * _ALIGNMENT
    os.truncate(image, start)
    host.run("sh", "-c", 'echo "$1" | sfdisk --no-tell-kernel "$0"', image, "\n".join(script), quiet=True)


def read_fat(host: Machine, volume: Path | str, folder: Path) -> None:
    """mtools does this, since not every kernel can mount FAT. `volume` may be IMAGE@@OFFSET."""
    folder.mkdir(exist_ok=True)
    host.run("mcopy", "-smn", "-i", volume, "::*", folder, quiet=True)


def write_fat(host: Machine, volume: Path | str, folder: Path) -> None:
    host.run("mcopy", "-smoQ", "-i", volume, *sorted(folder.iterdir()), "::", quiet=True)


def _copy(host: Machine, source: Path, target: Path, *where: str) -> None:
    in_bytes = ("iflag=skip_bytes,count_bytes", "oflag=seek_bytes")
    host.run("dd", f"if={source}", f"of={target}", "bs=1M", "conv=sparse", *in_bytes, *where, quiet=True)
