"""A virtual computer with no network, driven through QEMU's monitor and its guest agent."""

import base64
import json
import socket
import subprocess
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.emulation.waiting import PATIENCE_S, wait_for
from tools.host.errors import ToolError

_SMALL_SCREEN = (480, 270)
"""Every pixel is drawn by an emulated processor."""
_MACHINES = {
    # Emulating the newest vector instructions is slower than doing without them.
    "amd64": ("qemu-system-x86_64", "-cpu", "Westmere"),
    "arm64": ("qemu-system-aarch64", "-machine", "virt", "-cpu", "cortex-a72"),
}


@dataclass(frozen=True, slots=True)
class Boot:
    architecture: str
    kernel: Path
    initramfs: Path
    command_line: str
    hardware: tuple[str, ...]
    """QEMU's arguments for the disks, and for whatever else this computer has."""


@dataclass(frozen=True, slots=True)
class Screen:
    height: int
    colours: int


class Channel:
    """The monitor and the agent both speak lines of JSON."""

    def __init__(self, path: Path, timeout_s: float) -> None:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(timeout_s)
            connection.connect(str(path))
            self._stream = connection.makefile("rwb")
        self._calls = time.time_ns()

    def call(self, command: str, arguments: dict[str, object] | None = None) -> Any:
        self._calls += 1
        request = {"execute": command, "arguments": arguments or {}, "id": str(self._calls)}
        self._stream.write(json.dumps(request).encode() + b"\n")
        self._stream.flush()
        for line in self._stream:
            reply = json.loads(line)
            if reply.get("id") == request["id"]:
                if "error" in reply:
                    raise ToolError(f"{command}: {reply['error']['desc']}")
                return reply["return"]
        raise ToolError("the virtual machine has stopped")

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()


class Guest:
    def __init__(self, boot: Boot, folder: Path) -> None:
        self.folder = folder
        self.boot = boot
        self._qemu: subprocess.Popen[bytes] | None = None

    @property
    def is_on(self) -> bool:
        return self._qemu is not None and self._qemu.poll() is None

    def power_on(self, screen: tuple[int, int] = _SMALL_SCREEN) -> None:
        self._qemu = subprocess.Popen(self._command_line(screen), stdin=subprocess.DEVNULL)
        wait_for("the guest to boot", lambda: not self.is_on or self._agent("guest-ping", {}, 10) == {})
        if not self.is_on:
            raise ToolError("QEMU did not start")

    def cut_power(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def run(self, script: str) -> str:
        """Runs shell as root, and returns what it printed."""
        # Ahead of the game, which would take every cycle.
        shell = ["-n-5", "env", "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin", "sh", "-ec", script]
        started = self._agent("guest-exec", {"path": "nice", "arg": shell, "capture-output": True})

        def outcome() -> dict[str, Any] | None:
            state: dict[str, Any] = self._agent("guest-exec-status", started)
            return state if state["exited"] else None

        ended = wait_for(f"`{script}`", outcome, every_s=1)
        out, err = (base64.b64decode(ended.get(key, "")).decode().strip() for key in ("out-data", "err-data"))
        if ended.get("exitcode") != 0:
            raise ToolError(f"`{script}` failed in the guest: {out} {err}")
        return out

    def press(self, *keys: str) -> None:
        """Holds the keys together. They have QEMU's names, such as `ret` and `spc`."""
        chord = [{"type": "qcode", "data": key} for key in keys]
        self.monitor("send-key", {"keys": chord, "hold-time": 100})

    def hold(self, key: str) -> None:
        down = {"type": "key", "data": {"down": True, "key": {"type": "qcode", "data": key}}}
        self.monitor("input-send-event", {"events": [down]})

    def screen(self, name: str) -> Screen:
        """Also keeps it as NAME.png."""
        self.monitor("screendump", {"filename": str(self.folder / f"{name}.png"), "format": "png"})
        raw = self.folder / "screen.ppm"
        self.monitor("screendump", {"filename": str(raw)})
        _, size, _, pixels = raw.read_bytes().split(b"\n", 3)
        colours = {pixels[start : start + 3] for start in range(0, len(pixels), 3)}
        return Screen(height=int(size.split()[1]), colours=len(colours))

    def _agent(self, command: str, arguments: dict[str, object], timeout_s: float = PATIENCE_S) -> Any:
        with closing(Channel(self.folder / "agent.sock", timeout_s)) as agent:
            return agent.call(command, arguments)

    def monitor(self, command: str, arguments: dict[str, object]) -> Any:
        with closing(Channel(self.folder / "monitor.sock", PATIENCE_S)) as monitor:
            monitor.call("qmp_capabilities")
            return monitor.call(command, arguments)

    def _command_line(self, screen: tuple[int, int]) -> list[str]:
        boot, folder = self.boot, self.folder
        devices = (
            f"virtio-gpu-pci,xres={screen[0]},yres={screen[1]}",
            *("virtio-keyboard-pci", "virtio-rng-pci", "i6300esb", "virtio-serial-pci"),
            "virtserialport,chardev=agent,name=org.qemu.guest_agent.0",
        )
        return [
            *_MACHINES[boot.architecture],
            *("-nodefaults", "-display", "none", "-m", "2048", "-accel", "tcg", "-smp", "1"),
            # The guest's clock counts instructions, so the unit's time limits hold however busy the host is.
            # This is 500 million a second. At half that, compiling the shaders outlasts the watchdog.
            *("-icount", "shift=1"),
            *("-kernel", str(boot.kernel), "-initrd", str(boot.initramfs)),
            # The guards against speculation empty QEMU's address cache at every system call.
            *("-append", f"{boot.command_line} mitigations=off"),
            *boot.hardware,
            *("-serial", f"file:{folder}/console.log"),
            *("-qmp", f"unix:{folder}/monitor.sock,server=on,wait=off"),
            *("-chardev", f"socket,id=agent,path={folder}/agent.sock,server=on,wait=off"),
            *(word for device in devices for word in ("-device", device)),
        ]
