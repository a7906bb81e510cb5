"""The parts of tools/build-image that need no root. tools/card-test tries the whole."""

import hashlib
import json
import lzma
import shutil
import signal
import zipfile
from types import SimpleNamespace

import pytest

from tests.tools.computer import CMDLINE, FSTAB
from tools.host.errors import ToolError
from tools.host.machine import Machine
from tools.image import base, card, cli, disk, release_files

HOST = Machine()
needs_disk_tools = pytest.mark.skipif(
    not all(map(shutil.which, ("sfdisk", "mkfs.ext4", "xz"))), reason="needs fdisk, e2fsprogs and xz"
)


def elf(machine_number):
    return "\x7fELF" + "\0" * 14 + chr(machine_number) + "\0"


@pytest.fixture
def stock(pi):
    pi.path("/usr/bin").mkdir(parents=True)
    pi.path("/usr/bin/dpkg").write_bytes(elf(183).encode("latin-1"))
    pi.put("/usr/bin/cloud-init", "")
    pi.put("/usr/lib/os-release", "VERSION_CODENAME=trixie\n")
    pi.put("/etc/shadow", "root:*:20000:0:99999:7:::\npi:!:20000:0:99999:7:::\nsshd:!*:20000::::::\n")
    pi.put("/etc/machine-id", "uninitialized\n")
    pi.put("/boot/firmware/cmdline.txt", CMDLINE.replace("rootwait", "rootwait resize"))
    return pi


@pytest.fixture
def image(tmp_path):
    (tmp_path / "fat").write_bytes(b"boot" * 1024)
    HOST.run("mkfs.ext4", tmp_path / "ext4", "2M", quiet=True)
    partitions = [(disk.FAT, tmp_path / "fat"), (disk.LINUX, tmp_path / "ext4")]
    disk.assemble(HOST, tmp_path / "stock.img", "041bba91", partitions)
    return tmp_path / "stock.img"


def split(file):
    return base.split(HOST, file, file.with_name("boot"), file.with_name("root"))


@needs_disk_tools
@pytest.mark.parametrize("pack", [bytes, lambda it: lzma.compress(it, preset=0)])
def test_a_base_is_taken_apart_packed_or_not(image, pack):
    image.write_bytes(pack(image.read_bytes()))

    assert split(image) == "041bba91"
    assert image.with_name("boot").read_bytes() == b"boot" * 1024


@needs_disk_tools
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda it: b"<html>Not found</html>", "not a card image"),
        (lambda it: b"", "not a card image"),
        (lambda it: it[: 17 << 20], "incomplete"),
        (lambda it: lzma.compress(it, preset=0)[:-100], "damaged or incomplete"),
        (lambda it: it[:450] + b"\x83" + it[451:], "boot partition"),
        (lambda it: it[: 16 << 20] + bytes(8 << 20), "not ext4"),
    ],
)
def test_a_spoilt_base_is_refused(image, spoil, cause):
    image.write_bytes(spoil(image.read_bytes()))

    with pytest.raises(ToolError, match=f"{cause}.*Download Raspberry Pi OS Lite"):
        split(image)


def test_the_imager_is_told_how_this_base_is_set_up(stock):
    assert base.inspect(stock) == base.Stock("aarch64", "cloudinit-rpi")

    stock.path("/usr/bin/cloud-init").rename(stock.path("/usr/bin/rpi-preseed"))
    assert base.inspect(stock).init_format == "rpi-preseed"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("/etc/rpi-issue", None, "not Raspberry Pi OS"),
        ("/usr/bin/dpkg", elf(40), "not 64-bit"),
        ("/usr/lib/os-release", "VERSION_CODENAME=bookworm\n", "not Trixie"),
        ("/usr/bin/cloud-init", None, "neither cloud-init"),
        ("/etc/shadow", "root:*:1::::::\nada:$y$j9T$salt$hash:1::::::\n", "password"),
        ("/etc/machine-id", "0123456789abcdef0123456789abcdef\n", "has been booted"),
        ("/opt/facecade/added-to-cmdline", "", "Facecade already"),
    ],
)
def test_a_system_that_is_not_the_fresh_stock_one_is_refused(stock, name, text, cause):
    if text is None:
        stock.path(name).unlink()
    else:
        stock.put(name, text)

    with pytest.raises(ToolError, match=cause):
        base.inspect(stock)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.img", "no file"),
        ("stock.img --from stock.img", "not a backup"),
        ("stock.img --from backup.zip -o card.zip", "ends in .img.xz"),
        ("stock.img -o missing/card.img.xz", "no folder"),
        ("stock.img -o ./stock.img", "overwrite the base"),
        ("stock.img", "10 GB free"),
    ],
)
def test_a_mistake_is_refused_before_any_work(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**9))
    (tmp_path / "stock.img").touch()
    zipfile.ZipFile("backup.zip", "w").close()

    with pytest.raises(ToolError, match=cause):
        cli.main(arguments.split())


def test_it_is_the_data_partition_that_grows_and_the_root_is_locked(stock):
    card.prepare_first_boot(stock, "PARTUUID=8a438930-03")

    assert stock.text("/boot/firmware/cmdline.txt") == CMDLINE
    assert "\nPARTUUID=8a438930-03 /var/lib/facecade ext4" in stock.text("/etc/fstab").removeprefix(FSTAB)
    assert "recurse=0" in stock.text("/etc/overlayroot.local.conf")
    assert stock.ran("systemctl disable ssh.service")


def test_a_misnamed_or_refused_userconf_cannot_open_the_stock_dialogue(stock):
    card.prepare_first_boot(stock, "PARTUUID=8a438930-03")

    lines = stock.text("/etc/systemd/system/userconfig.service.d/facecade.conf").splitlines()
    conditions = [line.rpartition("/")[2] for line in lines if line.startswith("Condition")]
    assert conditions == ["userconf", "userconf.txt"]
    assert "StandardInput=null" in lines


def test_no_id_or_key_that_the_build_made_is_handed_out(stock):
    before = stock.files()
    for name in (
        "/etc/machine-id",
        "/var/lib/dbus/machine-id",
        "/etc/ssh/ssh_host_rsa_key",
        "/root/.cache/a",
    ):
        stock.put(name, "the builder's")

    card.forget_the_builder(stock)

    assert stock.files() == before


@needs_disk_tools
def test_the_checksum_and_the_manifest_describe_the_image(tmp_path):
    content, output = b"card" * 1000, tmp_path / "my card.img.xz"
    (tmp_path / "image").write_bytes(content)

    _, checksum, manifest = release_files.write(
        HOST, tmp_path / "image", output, name="Facecade", init_format="cloudinit-rpi", url=""
    )

    assert lzma.decompress(output.read_bytes()) == content
    assert checksum.read_text() == f"{hashlib.sha256(output.read_bytes()).hexdigest()}  my card.img.xz\n"
    assert manifest.name == "my card.rpi-imager-manifest"
    (entry,) = json.loads(manifest.read_text())["os_list"]
    assert (entry["extract_size"], entry["extract_sha256"]) == (4000, hashlib.sha256(content).hexdigest())
    assert entry["url"] == f"file://{tmp_path}/my%20card.img.xz"
    assert entry["init_format"] == "cloudinit-rpi"


@needs_disk_tools
def test_a_file_system_that_is_too_new_for_this_computer_is_not_called_damaged(image):
    # As orphan_file is to e2fsprogs 1.46.
    HOST.run("debugfs", "-w", "-R", "feature FEATURE_C30", f"{image}?offset={16 << 20}", quiet=True)

    with pytest.raises(ToolError, match=r"^this computer's e2fsprogs is too old"):
        split(image)


def test_no_card_is_made_if_one_boards_initramfs_cannot_lock_the_root(stock):
    script = "scripts/init-bottom/overlayroot\n"
    stock.put("/etc/initramfs-tools/modules", "# raid1\n")
    for name, listing in (("initramfs8", f"{script}fs/overlayfs/overlay.ko.xz"), ("initramfs_2712", script)):
        stock.put(f"/boot/firmware/{name}", "")
        stock.answers[name] = listing

    with pytest.raises(ToolError, match=r"initramfs_2712 was made without overlay\.ko"):
        card.install(stock)

    assert "overlay" in stock.text("/etc/initramfs-tools/modules").splitlines()


def test_kill_unwinds_the_build_and_nohup_still_holds():
    before = signal.getsignal(signal.SIGTERM), signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        cli.stop_as_for_ctrl_c()
        assert signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, before[0])
        signal.signal(signal.SIGHUP, before[1])
