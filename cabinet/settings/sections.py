"""The tables of the settings file that belong to the service."""

import re
from ipaddress import ip_address
from typing import Literal

from pydantic import field_validator

from cabinet.core.section import Section, setting

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_TIME = re.compile(r"(\d{1,2})(?:[:.h](\d\d)(?::00)?)? ?(am|pm)?", re.IGNORECASE)


class HoursSettings(Section):
    """Opening hours. Outside them the screen, sound and camera rest, until a button wakes them."""

    enabled: bool = setting(False, "Rest outside these hours. Without a trusted clock it stays awake.")
    opens: str = setting("09:00", "When it wakes, in local time.", unit="hours:minutes")
    closes: str = setting(
        "18:00",
        "When it rests. It may be after midnight. The same time as opens means all day.",
        unit="hours:minutes",
    )
    closed_days: tuple[Weekday, ...] = setting((), "The days on which it does not open.")
    wake_minutes: int = setting(
        5, "How long it stays awake after the last press or player.", unit="minutes", low=1, high=240
    )

    @field_validator("opens", "closes")
    @classmethod
    def _on_the_24_hour_clock(cls, text: str) -> str:
        if match := _TIME.fullmatch(text):
            hour, minute, half = int(match[1]), int(match[2] or 0), (match[3] or "").lower()
            if half and 1 <= hour <= 12 and minute < 60:
                return f"{hour % 12 + 12 * (half == 'pm'):02}:{minute:02}"
            if not half and minute < 60 and (hour, minute) <= (24, 0):
                return f"{hour % 24:02}:{minute:02}"
        raise ValueError('must be a time of day, such as "09:00" or "17:30"')


class MetricsSettings(Section):
    """Prometheus metrics, for a venue with several cabinets."""

    enabled: bool = setting(False, "Serve /metrics. Anybody who can reach the port can read them.")
    address: str = setting("0.0.0.0", 'The IP address to listen on. "0.0.0.0" is every network.')
    port: int = setting(9877, "The port, which is not the phones' port.", low=1024, high=65535)

    @field_validator("address")
    @classmethod
    def _is_an_address(cls, text: str) -> str:
        return str(ip_address(text))
