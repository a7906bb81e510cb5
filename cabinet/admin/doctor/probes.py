"""Checks that open a device. Each gets a process of its own, because a driver may hang or crash.

Run as `python -m cabinet.admin.doctor.probes TOPIC`, it prints one finding as JSON.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import astuple
from pathlib import Path

from cabinet.admin.doctor.finding import Finding, Verdict, fault, note, ok
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.settings.live import in_force
from cabinet.settings.model import Settings

PATIENCE_S = 40.0

CURES = {
    "gpu": "Run `sudo apt install libegl1 libgles2 libgl1-mesa-dri`, and join the group render.",
    "camera": "Check its cable, with the power off for a ribbon. With no camera, set camera.source to none.",
    "models": "Run the installer or tools/run again while online, or set camera.model_dir.",
    "pins": "Check the wiring against `cabinet config show buttons`. The service menu tests each button.",
    "sound": "Switch the screen or speaker on, and check `cabinet config show sound`.",
    "network": "Connect the network and check `cabinet config show phones`, or set phones.enabled to false.",
}


def probe(topic: str) -> Finding:
    command = [sys.executable, "-P", "-m", __name__, topic]
    child = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    try:
        output, errors = child.communicate(timeout=PATIENCE_S)
    except subprocess.TimeoutExpired:
        # Not waited for: a process that is stuck in the kernel outlives even this.
        child.kill()
        return fault(f"the check hung for {PATIENCE_S:g} s", f"Restart the computer. {CURES[topic]}")
    if child.returncode:
        last_words = errors.decode(errors="replace").strip().rpartition("\n")[2]
        return fault(f"the check crashed with code {child.returncode}: {last_words}", CURES[topic])
    verdict, text, cure = json.loads(output.splitlines()[-1])
    return Finding(Verdict(verdict), text, cure)


def _gpu(settings: Settings) -> Finding:
    from cabinet.graphics.window import Mode, Window

    window = Window(Mode.HEADLESS)
    renderer, version = window.canvas.gl.info["renderer"], window.canvas.gl.info["version"]
    window.close()
    if not any(name in renderer for name in ("llvmpipe", "softpipe")):
        return ok(f"{renderer}, {version}")
    judge = fault if any(Path("/dev/dri").glob("renderD*")) else note
    return judge(f"it draws in software ({renderer}), which is too slow on a Pi", CURES["gpu"])


def _camera(settings: Settings) -> Finding:
    from cabinet.vision.checks import check_camera

    return ok(check_camera(settings.camera))


def _models(settings: Settings) -> Finding:
    from cabinet.vision.checks import check_models

    if settings.camera.source == "none":
        return ok("not needed without a camera")
    return ok(check_models(settings.camera))


def _pins(settings: Settings) -> Finding:
    from cabinet.inputs.checkup import check_pins

    return ok(check_pins(settings.buttons))


def _sound(settings: Settings) -> Finding:
    from cabinet.sound.card import list_cards, try_card

    card = try_card(settings.sound.device)
    return ok(f"{card} (all cards: {'; '.join(list_cards())})")


def _network(settings: Settings) -> Finding:
    from cabinet.phones.checkup import check_network

    return ok(check_network(settings.phones, running=False))


_PROBES: dict[str, Callable[[Settings], Finding]] = {
    "gpu": _gpu,
    "camera": _camera,
    "models": _models,
    "pins": _pins,
    "sound": _sound,
    "network": _network,
}


def _main(topic: str) -> None:
    try:
        finding = _PROBES[topic](in_force(find_home()))
    except CabinetError as error:
        finding = fault(str(error), CURES[topic])
    print(f"\n{json.dumps(astuple(finding))}")


if __name__ == "__main__":
    _main(sys.argv[1])
