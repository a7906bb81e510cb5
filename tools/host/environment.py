"""Python environments."""

import sys
from pathlib import Path

from tools.host.machine import Machine, Word

SYSTEM_PYTHON = "/usr/bin/python3"


def create(machine: Machine, venv: Path, *, system_packages: bool) -> list[str]:
    """Returns the pins that each pip command for it needs."""
    if not system_packages:
        machine.run(sys.executable, "-m", "venv", venv)
        return []
    machine.run(SYSTEM_PYTHON, "-m", "venv", "--system-site-packages", venv)
    # picamera2's compiled parts fit only the numpy that apt installed.
    version = machine.ask(SYSTEM_PYTHON, "-Ic", "import numpy; print(numpy.__version__)")
    return [f"numpy=={version}"] if version else []


def pip(venv: Path) -> tuple[Word, ...]:
    return (venv / "bin/python", "-m", "pip", "--disable-pip-version-check")


def fetch_models(venv: Path) -> tuple[Word, ...]:
    return (venv / "bin/python", "-P", "-m", "cabinet.vision.models")


def film_a_face(venv: Path, video: Word) -> tuple[Word, ...]:
    """Writes half a second of a stock portrait."""
    script = "import sys, pathlib, cabinet.lab.stock_portrait as p; "
    script += "p.write_portrait_video(pathlib.Path(sys.argv[1]), seconds=0.5)"
    return (venv / "bin/python", "-Pc", script, video)
