"""Counts the opening hours as they pass, and those in which the cabinet worked."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import partial

from cabinet.admin.hours import clock_is_trusted, is_open
from cabinet.settings.sections import HoursSettings
from cabinet.storage import uptime
from cabinet.storage.store import Store
from cabinet.storage.uptime import IsOpen, Mark

_LONGEST_FRAME_S = 30
"""If more passes between two polls, the computer stood still or its clock was moved."""
_ASK_THE_CLOCK_S = 60.0


def opening_hours(hours: HoursSettings) -> IsOpen:
    return partial(is_open, hours) if hours.enabled else None


class UptimeCounter:
    def __init__(
        self, store: Store, wall_clock: Callable[[], float], trusted: Callable[[], bool] = clock_is_trusted
    ) -> None:
        self._store = store
        self._wall_clock = wall_clock
        self._trusted = trusted
        self._mark: Mark | None = None
        self._unsaved_s = 0
        self._ask_at = float("-inf")

    def poll(self, now: float, hours: HoursSettings, working: bool) -> None:
        until, mark = int(self._wall_clock()), self._mark
        if not self._store.has_read or (mark and until == mark.until):
            return
        opened = opening_hours(hours)
        clock_is_set = self._clock_is_set(now)
        if mark is None:
            mark = self._store.saved_mark or Mark(until, clock_is_set)
            counted = mark.clock_was_set or not clock_is_set
            counts = uptime.count_gap(mark.until, until, opened) if counted else Counter()
        elif until - mark.until <= _LONGEST_FRAME_S:
            counts = uptime.count_time(mark.until, until, opened, working)
        else:
            # A Pi without a battery wakes at the time that it stopped, so this leap is the power cut.
            counts = uptime.count_gap(mark.until, until, opened) if mark.clock_was_set else Counter()
        self._mark = Mark(until, mark.clock_was_set or clock_is_set)
        self._unsaved_s += uptime.open_seconds(counts)
        # Many venues cut the power just after closing.
        just_closed = self._unsaved_s > 0 and opened and not opened(datetime.fromtimestamp(until))
        due = just_closed or self._unsaved_s >= uptime.SAVE_EVERY_S
        self._store.record_time(counts, self._mark, save=due)
        if due:
            self._unsaved_s = 0

    def _clock_is_set(self, now: float) -> bool:
        if (self._mark and self._mark.clock_was_set) or now < self._ask_at:
            return False
        self._ask_at = now + _ASK_THE_CLOCK_S
        return self._trusted()
