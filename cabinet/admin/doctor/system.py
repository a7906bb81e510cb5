"""Checks of the computer, which are the same whether or not a cabinet is running."""

import os
import shutil
from datetime import datetime
from pathlib import Path

import psutil

from cabinet.admin.doctor.finding import Finding, fault, note, ok
from cabinet.admin.health import HOT_C, Reading, Throttle
from cabinet.core.errors import CabinetError
from cabinet.core.paths import SERVICE_HOME, Home
from cabinet.graphics.ports import screen_ports
from cabinet.settings.sections import HoursSettings
from cabinet.storage import damage, database

LEAST_FREE = 100 << 20
_FORGETFUL = ("overlay", "tmpfs", "ramfs")
_COOL_IT = "Fit a fan or heatsink, and clear the cabinet's vents."
_FEED_IT = "Use the official supply (15 W for a Pi 4, 27 W for a Pi 5), and power lamps from another."


def check_screen(root: Path) -> Finding:
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY"):
        return ok("a desktop")
    ports = screen_ports(root)
    if connected := [port for port, state in ports.items() if state == "connected"]:
        return ok(f"a screen on {', '.join(connected)}")
    if ports:
        return fault("no screen is connected", "Switch the screen on, and plug it into the port HDMI 0.")
    return fault(
        "the kernel offers no display",
        "On a Pi, put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt. Elsewhere, run with --headless.",
    )


def check_storage(home: Home) -> Finding:
    folder = next(it for it in (home.data_dir, *home.data_dir.parents) if it.exists())
    free = shutil.disk_usage(folder).free
    if not os.access(folder, os.W_OK):
        return fault(
            f"{folder} cannot be written",
            "Use sudo, or join the group facecade. If that fails the card is read-only: replace it.",
        )
    if free < LEAST_FREE:
        return fault(f"only {free >> 20} MB are free", "Delete files, or try `sudo apt clean`.")
    if home == SERVICE_HOME and (kind := _file_system(folder)) in _FORGETFUL:
        return fault(
            f"{folder} is on {kind}, so scores and settings are lost at each restart",
            "Give them an ext4 volume labelled CABINET, or turn the read-only root off.",
        )
    return _check_database(home.database) or ok(f"{free / 2**30:.1f} GB free in {home.data_dir}")


def check_clock(hours: HoursSettings, trusted: bool) -> Finding:
    time = f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}"
    cure = "Connect it to a network with a time server, or fit a clock battery."
    if trusted:
        return ok(time)
    if hours.enabled:
        return fault(f"it says {time} but is not trusted, so the opening hours are ignored", cure)
    return note(f"it says {time} but is not trusted, so scores may get the wrong day", cure)


def check_temperature(health: Reading) -> Finding:
    if health.celsius is None:
        return note("there is no sensor")
    text = f"{health.celsius:.0f} °C"
    if health.overheated or health.celsius >= HOT_C:
        return fault(f"{text}, which slows the game down", _COOL_IT)
    if health.shows(Throttle.CAPPED_EARLIER | Throttle.SOFT_TEMPERATURE_LIMIT_EARLIER):
        return note(f"{text}, but it has been too hot since it started", _COOL_IT)
    return ok(text)


def check_power(health: Reading) -> Finding:
    if health.throttle is None:
        return note("not measured: that takes a Pi, and a user in the group video")
    if health.shows(Throttle.UNDERVOLTAGE):
        return fault("the voltage is too low", _FEED_IT)
    if health.shows(Throttle.UNDERVOLTAGE_EARLIER):
        return fault("the voltage has been too low since it started", _FEED_IT)
    return ok("the voltage has held since it started")


def _check_database(path: Path) -> Finding | None:
    restore = "`cabinet scores restore FILE` brings back a backup."
    if damage.is_lost(path):
        return fault(f"{path} has gone", f"{restore} Without one, the cabinet begins new scores.")
    try:
        with database.reading(path) as db:
            database.verify(db, path)
    except database.DamagedError as error:
        return fault(str(error), f"{restore} Without one, the cabinet saves what it can as it starts.")
    except CabinetError as error:
        return fault(str(error), f"{restore} It keeps the file that it replaces.")
    if damaged := sorted(path.parent.glob(f"{path.stem}.damaged-*{path.suffix}")):
        return note(f"damaged scores were set aside as {damaged[-1]}", f"{restore} Then delete that file.")
    return None


def _file_system(folder: Path) -> str:
    # Of two mounts on one folder, the later is the one that is seen.
    kinds = {Path(it.mountpoint): it.fstype for it in psutil.disk_partitions(all=True)}
    folder = folder.resolve()
    return next((kinds[it] for it in (folder, *folder.parents) if it in kinds), "")
