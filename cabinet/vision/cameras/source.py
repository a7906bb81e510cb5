"""What `--camera` and the setting `camera.source` may say. The game imports this, so it loads no OpenCV."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Literal

from cabinet.core.errors import CabinetError

Source = Literal["auto", "none", "pi"] | int | Path

_WORDS: dict[str, Source] = {"": "auto", "auto": "auto", "pi": "pi"}
_WORDS |= dict.fromkeys(("none", "off", "false", "no"), "none")
_PROBE_S = 30


def parse_source(text: str) -> Source:
    word = text.strip().lower()
    if webcam := re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", word):
        return int(webcam[1])
    # `Path.expanduser` raises for an unknown user.
    return _WORDS.get(word) or Path(os.path.expanduser(text.strip()))  # noqa: PTH111


def check_source(text: str) -> None:
    """Refuse a file that cannot be played. A camera that is missing may still be plugged in later."""
    source = parse_source(text)
    if not isinstance(source, Path):
        return
    if not source.exists():
        raise CabinetError(f"there is no file {source}: a camera is auto, none, pi, a number or a video file")
    command = [sys.executable, "-P", "-m", "cabinet.vision.cameras.probe", str(source)]
    try:
        probe = subprocess.run(command, capture_output=True, text=True, timeout=_PROBE_S, check=False)
    except subprocess.TimeoutExpired as error:
        raise CabinetError(f"{source} did not open within {_PROBE_S} s") from error
    if probe.returncode:
        raise CabinetError(probe.stdout.strip() or f"{source} could not be opened: {probe.stderr.strip()}")
