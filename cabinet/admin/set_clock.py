"""Setting the computer's clock and time zone, for a cabinet that has no network to ask."""

import logging
import subprocess
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import available_timezones

import psutil

from cabinet.core.errors import CabinetError
from cabinet.core.files import write_atomically
from cabinet.core.paths import Home

LIKELY_YEARS = range(2025, 2100)
ZONE_RULES = Path("/usr/share/zoneinfo/tzdata.zi")
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_TRIES, _PAUSE_S = 10, 0.3

log = logging.getLogger(__name__)


def set_clock(home: Home, moment: datetime, zone: str) -> None:
    """A clock that the network has set is left alone, and gets only the zone."""
    began = time.monotonic()
    if moment.year not in LIKELY_YEARS:
        raise CabinetError(f"the year cannot be {moment.year}: check the phone's own clock")
    _set_zone(zone)
    write_atomically(home.time_zone, zone.encode())
    facts = _timedatectl("show").split()
    if "NTPSynchronized=yes" in facts:
        return
    # systemd refuses a time while it looks for a time server, even if there is none.
    looking = "NTP=yes" in facts
    if looking:
        _timedatectl("set-ntp", "false")
    try:
        _set_time(moment.timestamp() - began)
    finally:
        if looking:
            _timedatectl("set-ntp", "true")
    write_atomically(home.clock_set, _BOOT_ID.read_bytes())


def restore_zone(home: Home) -> None:
    """A read-only root forgets the zone at each boot. Any other keeps it, or one that was set later."""
    if home.time_zone.exists() and _root_forgets():
        try:
            _set_zone(home.time_zone.read_text().strip())
        except (CabinetError, OSError, ValueError) as error:
            log.warning("the time zone in %s is not used: %s", home.time_zone, error)


def was_set_since_boot(home: Home) -> bool:
    with suppress(OSError):
        return home.clock_set.read_bytes() == _BOOT_ID.read_bytes()
    return False


def _root_forgets() -> bool:
    return any((it.mountpoint, it.fstype) == ("/", "overlay") for it in psutil.disk_partitions(all=True))


def _set_zone(zone: str) -> None:
    _timedatectl("set-timezone", _known_zone(zone))
    time.tzset()


def _set_time(ahead_of_monotonic_s: float) -> None:
    """It is refused until the time service has stopped, which `set-ntp` does not wait for."""
    for tries_left in reversed(range(_TRIES)):
        now = datetime.fromtimestamp(ahead_of_monotonic_s + time.monotonic(), UTC)
        try:
            _timedatectl("set-time", f"{now:%Y-%m-%d %H:%M:%S} UTC")
            return
        except CabinetError:
            if not tries_left:
                raise
            time.sleep(_PAUSE_S)


def _known_zone(zone: str) -> str:
    """Browsers still say Europe/Kiev and Asia/Calcutta, for which Debian 13 has only the newer names."""
    known = available_timezones()
    if zone in known:
        return zone
    with suppress(OSError):
        for words in map(str.split, ZONE_RULES.read_text().splitlines()):
            if words[::2] == ["L", zone] and words[1] in known:
                return words[1]
    raise CabinetError(f"there is no time zone {zone[:60]!r}")


def _timedatectl(*words: str) -> str:
    command = ["timedatectl", "--no-ask-password", *words]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=20, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CabinetError(f"the clock cannot be set: {error}") from error
    if done.returncode:
        raise CabinetError(f"the clock cannot be set: {done.stderr.strip()}")
    return done.stdout
