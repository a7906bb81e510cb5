"""A cabinet that runs from a flashed card, which the trials can flash again and cut the power to."""

import os
import random
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tools.emulation.exhibit import Exhibit, expect
from tools.emulation.guest import Boot, Guest
from tools.emulation.image import BOOT_SETTINGS
from tools.host.errors import ToolError
from tools.host.machine import Machine
from tools.image import disk

CARD_GB = 16
STICK_SERIAL = "1A2B-3C4D"
_SERIAL_PORT = {"amd64": "ttyS0", "arm64": "ttyAMA0"}


class FlashedExhibit(Exhibit):
    def __init__(self, host: Machine, architecture: str, image: Path, seed: int) -> None:
        self.host = host
        self.folder = image.parent
        self.stick = self.folder / "stick.fat"
        self.chance = random.Random(seed)
        self._image = image
        self._card = self.folder / "card.img"
        self._files = self.folder / "bootfs"
        super().__init__(
            Guest(
                Boot(architecture, self._files / "kernel8.img", self._files / "initramfs8", "", ()),
                self.folder,
            )
        )

    def flash(self, files: Mapping[str, bytes]) -> None:
        """Writes the image to a larger card, and then `files` to its boot partition, as a laptop would."""
        host, card = self.host, self.folder / "card.img"
        self.guest.cut_power()
        for old in (self._files, *self.folder.glob("*.qcow2")):
            host.remove(old)
        host.run("cp", "--sparse=always", self._image, card)
        os.truncate(card, CARD_GB * 10**9)
        table = disk.read_table(host, card)
        assert table
        boot_partition = f"{card}@@{table.partitions[0].start}"
        disk.read_fat(host, boot_partition, self._files)
        for name, content in {"facecade.toml": BOOT_SETTINGS.encode(), **files}.items():
            (self._files / name).write_bytes(content)
        disk.write_fat(host, boot_partition, self._files)
        # The Pi's firmware does this.
        port = _SERIAL_PORT[self.guest.boot.architecture]
        command_line = host.read(self._files / "cmdline.txt").strip().replace("serial0", port)
        self.guest.boot = replace(self.guest.boot, command_line=command_line)
        self._insert(card)

    def plug_in_a_stick(self) -> None:
        self.host.remove(self.stick)
        self.host.run("mkfs.vfat", "-C", "-i", STICK_SERIAL.replace("-", ""), self.stick, "65536", quiet=True)
        file = {"driver": "file", "filename": str(self.stick)}
        self.guest.monitor("blockdev-add", {"driver": "raw", "node-name": "stick", "file": file})
        self.guest.monitor("device_add", {"driver": "usb-storage", "drive": "stick", "id": "usb-stick"})

    def pull_the_stick(self) -> None:
        self.guest.monitor("device_del", {"id": "usb-stick"})

    @contextmanager
    def recording(self, most_gap_s: float) -> Iterator[list[Path]]:
        """Keeps the card as it is at random moments, which is what a power cut then would leave of it.

        One slow upgrade thus serves for many cuts. A moment counts only if something was written before it.
        """
        moments: list[Path] = []
        done = threading.Event()

        def record() -> None:
            while not done.wait(self.chance.uniform(0.1, most_gap_s)):
                with suppress(ToolError, OSError):
                    if self.guest.is_on and self._card_was_written():
                        moments.append(self._freeze_card())

        recorder = threading.Thread(target=record)
        recorder.start()
        try:
            yield moments
        finally:
            done.set()
            recorder.join()

    def after_cuts(self, moments: list[Path], count: int) -> Iterator[str]:
        """Boots from some of those moments in turn, one from each stretch of them, and names each."""
        expect(len(moments) >= count, f"there were only {len(moments)} moments to cut the power at")
        latest = self._card
        if self.guest.is_on:
            self.guest.run("sync")
        try:
            for stretch in range(count):
                index = self.chance.randrange(*(len(moments) * it // count for it in (stretch, stretch + 1)))
                self.guest.cut_power()
                self._insert(moments[index], ",snapshot=on")
                self.guest.power_on()
                yield f"{index + 1}-of-{len(moments)}"
        finally:
            self._insert(latest)

    def _card_was_written(self) -> bool:
        stats = next(it for it in self.guest.monitor("query-blockstats", {}) if it["device"] == "card")
        return bool(stats["stats"]["wr_highest_offset"])

    def _freeze_card(self) -> Path:
        frozen, layer = self._card, self.folder / f"{len(list(self.folder.glob('*.qcow2')))}.qcow2"
        self.guest.monitor("blockdev-snapshot-sync", {"device": "card", "snapshot-file": str(layer)})
        self._insert(layer)
        return frozen

    def _insert(self, card: Path, options: str = "") -> None:
        self._card = card
        kind = "qcow2" if card.suffix == ".qcow2" else "raw"
        drive = f"id=card,file={card},format={kind},if=virtio{options}"
        # QEMU ends at a reboot, so that none goes unnoticed.
        hardware = ("-drive", drive, "-device", "qemu-xhci", "-no-reboot")
        self.guest.boot = replace(self.guest.boot, hardware=hardware)
