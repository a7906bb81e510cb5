"""A release is one folder: a copy of the source, its wheels, its models and its environment.

Without the environment it is also what goes on a USB stick, and can be installed with no network.
"""

import hashlib
import tomllib
from pathlib import Path

from tools.host import chroot, environment, packages
from tools.host.errors import ToolError
from tools.host.machine import Machine, Word, say
from tools.installer import layout, service

_SOURCE = ("LICENSE", "README.md", "assets", "cabinet", "docs", "pyproject.toml", "systemd", "tools")
WHEELS = "wheels"
_MODELS = "models"
_TRIAL_LIMIT_S = 300


def linked(machine: Machine, link: str) -> Path | None:
    path = machine.path(link)
    return path.resolve() if path.is_dir() else None


def describe(release: Path) -> str:
    version = tomllib.loads((release / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    return f"Facecade {version} ({fingerprint(release)})"


def fingerprint(source: Path) -> str:
    """Tells two copies apart, whatever their version number."""
    digest = hashlib.sha256()
    for name in _SOURCE:
        for file in sorted([source / name, *(source / name).rglob("*")]):
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(f"{file.relative_to(source)}\0".encode() + file.read_bytes())
    return digest.hexdigest()[:8]


def refuse_if_incomplete(source: Path) -> None:
    """As a stick is that was pulled out too soon."""
    for name in (*_SOURCE, "systemd/facecade.service", "tools/install"):
        if not (source / name).exists():
            raise ToolError(f"{source} is incomplete: it has no {name}. Copy it again.")


def new_folder(machine: Machine) -> Path:
    folder = machine.path(layout.RELEASES)
    return folder / str(1 + max((int(old.name) for old in folder.glob("[0-9]*")), default=0))


def build(machine: Machine, source: Path, release: Path) -> None:
    """Uses the wheels and models of the source and of the installed release, and the network for the rest."""
    say(f"Building {describe(source)} in {release}")
    for name in _SOURCE:
        machine.copy(source / name, release / name)
    stores = [store for store in (linked(machine, layout.CURRENT), source) if store]
    venv = release / "venv"
    pins = environment.create(machine, venv, system_packages=True)
    _gather_wheels(machine, source, release, pins, stores)
    say("Installing the Python packages")
    # Exactly these versions, whatever apt has or later gets. Only numpy must be apt's.
    wheels = [wheel for wheel in sorted((release / WHEELS).glob("*.whl")) if not wheel.match("numpy-*")]
    options = ("--no-index", "--no-deps", "--ignore-installed")
    machine.run(*environment.pip(venv), "install", *options, *wheels, quiet=True)
    for store in stores:
        machine.copy(store / _MODELS, release / _MODELS)
    machine.run(*environment.fetch_models(venv), release / _MODELS)
    machine.link(venv / "face-models", f"../{_MODELS}")


def try_out(machine: Machine, release: Path) -> None:
    """Uses each compiled library for a moment, as the service's user."""
    say("Trying it out")
    scratch, venv = release / "trial", release / "venv"
    python, cabinet = venv / "bin/python", venv / "bin/cabinet"
    commands: list[tuple[Word, ...]] = [
        *([(python, "-c", "import lgpio, picamera2")] if packages.is_pi_os(machine) else []),
        (python, "-m", "cabinet.sound.decode_main", release / "assets/themes/attract.m4a"),
        environment.film_a_face(venv, "face.mp4"),
        (cabinet, "track", "face.mp4"),
        (cabinet, "run", "--headless", "--camera", "none", "--size", "640x360", "--seconds", "1"),
    ]
    service.make_folder(machine, scratch)
    limit_s = _TRIAL_LIMIT_S
    if chroot.is_emulated():
        limit_s *= 10
        # qemu-user lacks an ioctl with which the phone server lists the networks.
        machine.write(scratch / "settings.toml", "phones.enabled = false\n")
    prefix = service.as_service_user(
        scratch, f"HOME={scratch}", f"CABINET_HOME={scratch}", "timeout", str(limit_s)
    )
    try:
        for command in commands:
            machine.run(*prefix, *command, quiet=True)
    finally:
        machine.remove(scratch)


def prune(machine: Machine) -> None:
    kept = (linked(machine, layout.CURRENT), linked(machine, layout.PREVIOUS))
    for release in machine.path(layout.RELEASES).glob("*"):
        if release.resolve() not in kept:
            machine.remove(release)


def pack(machine: Machine, release: Path, folder: Path) -> Path:
    if not folder.is_dir():
        raise ToolError(f"there is no folder {folder}. Mount the stick first.")
    target = folder / "facecade"
    if target.exists():
        raise ToolError(f"{target} is already there. Move it or delete it first.")
    for name in (*_SOURCE, WHEELS, _MODELS):
        machine.copy(release / name, target / name)
    return target


def _gather_wheels(
    machine: Machine, source: Path, release: Path, pins: list[str], stores: list[Path]
) -> None:
    # The next upgrade may have to build its own wheel offline.
    builders: list[str] = tomllib.loads(machine.read(source / "pyproject.toml"))["build-system"]["requires"]
    command: tuple[Word, ...] = (
        *environment.pip(release / "venv"),
        *("wheel", "--no-cache-dir", f"--wheel-dir={release / WHEELS}"),
        *(f"--find-links={store / WHEELS}" for store in stores if (store / WHEELS).is_dir()),
        *("--prefer-binary", str(release), *builders, *pins),
    )
    if not machine.attempt(*command, "--no-index"):
        say("Downloading the Python packages")
        try:
            machine.run(*command)
        except ToolError as error:
            raise ToolError(
                "pip could not get the Python packages. Connect to the internet, or install from a stick "
                "that `cabinet-install pack` made on the same system"
            ) from error
    machine.remove(release / "build")
