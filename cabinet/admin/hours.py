"""Opening hours."""

import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from pathlib import Path

from cabinet.admin.set_clock import was_set_since_boot
from cabinet.core.paths import find_home
from cabinet.settings.closed_dates import read_closures
from cabinet.settings.sections import HoursSettings
from cabinet.settings.weekly_hours import WEEKDAYS, Span, read_time, read_week, span

LOOK_EVERY_S = 1.0
EARLIEST_YEAR = 2025


def clock_is_trusted(root: Path = Path("/")) -> bool:
    """Whether the network or staff have set the clock since boot, or a clock with a battery has.

    A Pi 5 without its battery starts in 1970 and is then moved to the time of its last shutdown, so
    the hardware clock counts only if the kernel found a likely date in it.
    """
    if (root / "run/systemd/timesync/synchronized").exists() or was_set_since_boot(find_home()):
        return True
    hardware = root / "sys/class/rtc/rtc0"
    try:
        set_the_clock = (hardware / "hctosys").read_text().strip() == "1"
        return set_the_clock and int((hardware / "date").read_text()[:4]) >= EARLIEST_YEAR
    except (OSError, ValueError):
        return False


def is_open(hours: HoursSettings, moment: datetime) -> bool:
    """`moment` is in local time. Hours after midnight belong to the day on which it opened."""
    for day in (moment.date(), moment.date() - timedelta(days=1)):
        midnight = datetime(day.year, day.month, day.day)
        for minutes in _spans(hours, day):
            opens, closes = (midnight + timedelta(minutes=it) for it in minutes)
            if not moment.fold and opens <= moment < closes:
                return True
            # In the hour that comes twice when the clocks go back, it opens or closes only the first time.
            if moment.fold and opens.timestamp() <= moment.timestamp() < closes.timestamp():
                return True
    return False


def _spans(hours: HoursSettings, day: date) -> tuple[Span, ...]:
    weekday = WEEKDAYS[day.weekday()]
    if weekday in hours.closed_days or any(day in closure for closure in read_closures(hours.closed_dates)):
        return ()
    if weekday in (week := read_week(hours.by_day)):
        return week[weekday]
    return (span(read_time(hours.opens).minutes, read_time(hours.closes).minutes),)


class OpeningHours:
    fault: str | None = None

    def __init__(
        self,
        settings: HoursSettings,
        wall_clock: Callable[[], float] = time.time,
        trusted: Callable[[], bool] = clock_is_trusted,
    ) -> None:
        self.resting = False
        self._settings = settings
        self._wall_clock = wall_clock
        self._ask_if_trusted = trusted
        self._trusted = settings.enabled and trusted()
        self._due = self._woken = float("-inf")

    def apply(self, settings: HoursSettings) -> None:
        time.tzset()  # A process otherwise keeps the time zone that it started in.
        self._settings = settings
        self._due = float("-inf")

    def wake(self, now: float) -> None:
        """Somebody pressed a button, or is still playing."""
        self._woken = now
        self.resting = False

    def poll(self, now: float) -> None:
        if now < self._due:
            return
        self._due = now + LOOK_EVERY_S
        hours = self._settings
        # Trust is never lost before the next boot, so the files are left alone once it is won.
        self._trusted = self._trusted or (hours.enabled and self._ask_if_trusted())
        self.resting = (
            hours.enabled
            and self._trusted
            and now - self._woken >= hours.wake_minutes * 60
            and not is_open(hours, datetime.fromtimestamp(self._wall_clock()))
        )

    def status(self) -> dict[str, object]:
        if not self._settings.enabled:
            return {"state": "off"}
        if not self._trusted:
            return {"state": "awake, because the clock is not trusted"}
        return {"state": "resting" if self.resting else "awake"}

    def close(self) -> None:
        """It holds nothing."""
