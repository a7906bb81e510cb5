"""The tables of the settings file that belong to the service."""

import re
import socket
from ipaddress import ip_address
from typing import Literal

from pydantic import field_validator

from cabinet.core.section import Section, setting

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_TIME = re.compile(r"(\d{1,2})(?:[:.,h](\d\d)(?::00)?)? ?(?:h|([ap])\.?m\.?)?", re.IGNORECASE)
_FIRST_LIKELY_OPENING = "06:00"
_LONGEST_NAME = 64


class CabinetSettings(Section):
    """Which cabinet this is."""

    name: str = setting(
        "", "Its name in status, metrics and backups. Empty for the computer's host name.", local=True
    )

    @property
    def shown_name(self) -> str:
        return self.name or socket.gethostname()

    @field_validator("name")
    @classmethod
    def _short(cls, name: str) -> str:
        if len(name) > _LONGEST_NAME:
            raise ValueError(f"a name has at most {_LONGEST_NAME} letters")
        return name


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
                return f"{hour % 12 + 12 * (half == 'p'):02}:{minute:02}"
            if not half and minute < 60 and (hour, minute) <= (24, 0):
                return f"{hour % 24:02}:{minute:02}"
        raise ValueError('must be a time of day, such as "09:00" or "17:30"')

    def afternoon_reading(self, leaf: str, typed: str) -> str | None:
        """17:00, if `closes` was typed as 5:00 and that may be what was meant. 05:00 and 5am are plain."""
        match = _TIME.fullmatch(typed.strip())
        if not match or match[3] or match[1].startswith("0") or int(match[1]) >= 12:
            return None
        later = f"{int(match[1]) + 12}:{match[2] or '00'}"
        if leaf == "closes":
            return later if self.closes <= self.opens < later else None
        return later if self.opens < _FIRST_LIKELY_OPENING and later < self.closes else None


class MetricsSettings(Section):
    """Prometheus metrics, for a venue with several cabinets."""

    all_local = True

    enabled: bool = setting(False, "Serve /metrics, with no password.")
    address: str = setting(
        "127.0.0.1",
        'Where to listen. "127.0.0.1" is this computer alone. Name its address on a staff network.',
    )
    port: int = setting(9877, "The port, which is not the phones' port.", low=1024, high=65535)

    @field_validator("address")
    @classmethod
    def _is_an_address(cls, text: str) -> str:
        return str(ip_address(text))
