"""The board's temperature and power supply."""

import shutil
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import IntFlag
from pathlib import Path

READ_EVERY_S = 10.0
# A Pi slows itself down from 80 °C. The gap keeps the effects from switching on and off.
HOT_C = 78.0
COOL_C = 72.0
THERMAL_ZONE = Path("/sys/class/thermal/thermal_zone0/temp")


class Throttle(IntFlag):
    """The bits of `vcgencmd get_throttled`."""

    UNDERVOLTAGE = 1
    CAPPED = 1 << 1
    THROTTLED = 1 << 2
    SOFT_TEMPERATURE_LIMIT = 1 << 3
    UNDERVOLTAGE_EARLIER = 1 << 16
    CAPPED_EARLIER = 1 << 17
    THROTTLED_EARLIER = 1 << 18
    SOFT_TEMPERATURE_LIMIT_EARLIER = 1 << 19


_SLOWED = Throttle.CAPPED | Throttle.THROTTLED | Throttle.SOFT_TEMPERATURE_LIMIT


@dataclass(frozen=True, slots=True)
class Reading:
    celsius: float | None = None
    throttle: Throttle | None = None
    """None on anything but a Pi."""

    def shows(self, bits: Throttle) -> bool:
        return bool(self.throttle and self.throttle & bits)

    @property
    def slowed(self) -> bool:
        return self.shows(_SLOWED)

    @property
    def overheated(self) -> bool:
        """A weak supply slows a Pi down too, and has another cure."""
        return self.slowed and not self.shows(Throttle.UNDERVOLTAGE)


def read_health(thermal_zone: Path = THERMAL_ZONE) -> Reading:
    """May take seconds if the firmware is stuck."""
    celsius = throttle = None
    with suppress(OSError, ValueError):
        celsius = int(thermal_zone.read_text()) / 1000
    if tool := shutil.which("vcgencmd"):
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            answer = subprocess.run([tool, "get_throttled"], capture_output=True, timeout=3, check=True)
            throttle = Throttle(int(answer.stdout.partition(b"=")[2], 16))
    return Reading(celsius, throttle)


class Health:
    """A thread takes the readings. `hot` asks the cabinet to do less."""

    def __init__(self, read: Callable[[], Reading] = read_health) -> None:
        self.hot = False
        self.fault: str | None = None
        self._reading = self._judged = Reading()
        self._closing = threading.Event()
        threading.Thread(target=self._watch, args=[read], name="health", daemon=True).start()

    def poll(self, now: float) -> None:
        reading = self._judged = self._reading
        self.hot = reading.slowed or (reading.celsius or 0) >= (COOL_C if self.hot else HOT_C)
        if reading.shows(Throttle.UNDERVOLTAGE):
            self.fault = "the supply's voltage is too low. Use the official power supply"
        elif reading.overheated:
            self.fault = "the Pi is so hot that it has slowed down. Check its fan and vents"
        else:
            self.fault = None

    def status(self) -> dict[str, object]:
        reading = self._judged
        throttled = None if reading.throttle is None else hex(reading.throttle)
        return {"celsius": reading.celsius, "hot": self.hot, "throttled": throttled}

    def close(self) -> None:
        self._closing.set()

    def _watch(self, read: Callable[[], Reading]) -> None:
        while not self._closing.is_set():
            self._reading = read()
            self._closing.wait(READ_EVERY_S)
