"""A computer for the installer: real files under a scratch root, and stand-ins for the programs it runs."""

import shlex
from pathlib import Path

from tools.host.machine import CHECKOUT, Machine
from tools.installer import cli, layout

# As on the Raspberry Pi OS Lite images, shortened.
CMDLINE = (
    "console=serial0,115200 console=tty1 root=PARTUUID=8a438930-02 rootfstype=ext4 fsck.repair=yes rootwait "
    "cfg80211.ieee80211_regdom=GB\n"
)
CONFIG = """# For more options and information see
# http://rptl.io/configtxt

#dtparam=i2c_arm=on
dtparam=audio=on
camera_auto_detect=1
display_auto_detect=1
auto_initramfs=1

# Enable DRM VC4 V3D driver
dtoverlay=vc4-kms-v3d
max_framebuffers=2
disable_fw_kms_setup=1
arm_64bit=1
disable_overscan=1
arm_boost=1

[cm4]
otg_mode=1

[cm5]
dtoverlay=dwc2,dr_mode=host
"""
FSTAB = """proc            /proc           proc    defaults          0       0
PARTUUID=8a438930-01  /boot/firmware  vfat    defaults          0       2
PARTUUID=8a438930-02  /               ext4    defaults,noatime  0       1
"""
_FRESH_PI = {
    "/boot/firmware/cmdline.txt": CMDLINE,
    "/boot/firmware/config.txt": CONFIG,
    "/etc/fstab": FSTAB,
    "/etc/os-release": 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\nID=debian\n',
    "/etc/rpi-issue": "Raspberry Pi reference 2025-10-01\n",
    "/proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0",
    "/proc/meminfo": "MemTotal:        4146304 kB\n",
}


class Computer(Machine):
    """`answers` and `failing` go by a part of the command line. No program is ever started."""

    def __init__(self, root):
        super().__init__(root)
        for name, text in _FRESH_PI.items():
            self.put(name, text)
        self.commands = []
        self.failing = []
        self.answers = {
            "systemctl --version": "systemd 257",
            "dpkg --print-architecture": "arm64",
            "uname -m": "aarch64",
            "sys.version_info": "3.13",
            "numpy.__version__": "2.2.4",
            "--output=FSTYPE /": "ext4",
            "config get phones.port": "8420",
            "config get staff.port": "8421",
            "DEVICE,TYPE,CONNECTION": "eth0:ethernet:Wired\nwlan0:wifi:\np2p-dev-wlan0:wifi-p2p:",
        }
        self.running = None
        """The release that the service was last started on."""
        self._starts = 0

    def execute(self, command, stdout, stderr):
        line = shlex.join(map(str, command))
        self.commands.append(line)
        if any(part in line for part in self.failing):
            return 1, "it broke"
        if line.startswith(("systemctl restart facecade.service", "systemctl start")):
            self.boot()
        elif line.startswith("systemctl stop"):
            self.running = None
        elif line.startswith("sleep") and self.running and (self.running / "cabinet/crashes.py").exists():
            self._starts += 1
        answers = self.answers | {
            "ActiveState": "active" if self.running else "inactive",
            "InvocationID": str(self._starts),
        }
        return 0, next((answer for part, answer in answers.items() if part in line), "")

    def boot(self):
        self.running = self.current
        self._starts += 1

    @property
    def current(self):
        return self.path(layout.CURRENT).resolve()

    def installer(self, source, *arguments):
        options = cli.parse(arguments)
        self.dry_run = options.dry_run
        self.commands.clear()
        cli.carry_out(self, source, options)

    def ran(self, *parts):
        return [line for line in self.commands if all(part in line for part in parts)]

    def put(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(text.encode())

    def text(self, name):
        return self.path(name).read_bytes().decode()

    def files(self):
        return {
            str(path.relative_to(self.root)): path.readlink() if path.is_symlink() else path.read_bytes()
            for path in self.root.rglob("*")
            if path.is_symlink() or path.is_file()
        }


def make_source(folder: Path, *modules):
    """A small checkout with the real units. A release with a module `crashes` does not stay up."""
    machine = Machine()
    for name in ("LICENSE", "README.md", "pyproject.toml", "systemd", "tools/install"):
        machine.copy(CHECKOUT / name, folder / name)
    for name in ("assets/a.frag", "docs/a.md", *(f"cabinet/{it}.py" for it in ("__init__", *modules))):
        machine.write(folder / name, "")
    return folder
