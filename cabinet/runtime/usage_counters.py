"""Shows the counters of people and of working hours what the cabinet is doing."""

import time

from cabinet.admin.uptime_counter import UptimeCounter
from cabinet.runtime.devices import Devices
from cabinet.runtime.show import Show
from cabinet.settings.sections import HoursSettings
from cabinet.visit.apology import Apology
from cabinet.visit.people_counter import PeopleCounter


class UsageCounters:
    def __init__(self, devices: Devices) -> None:
        self.people = PeopleCounter(devices.store.record_stay)
        self.uptime = UptimeCounter(devices.store, time.time)
        self._faces = devices.faces

    def poll(self, now: float, hours: HoursSettings, show: Show | None) -> None:
        """`show` is None while there is no screen."""
        if show and not show.menu:
            self.people.poll(now, self._faces.faces, show.flow.context.seating.seats)
            working = self._faces.state != "lost" and not isinstance(show.flow.scene, Apology)
        else:
            self.people.poll(now, (), {})
            working = False
        self.uptime.poll(now, hours, working)

    def close(self) -> None:
        self.people.close()
