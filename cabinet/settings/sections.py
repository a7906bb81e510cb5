"""The tables of the settings file that belong to the service."""

import socket
from contextlib import suppress
from ipaddress import ip_address

from pydantic import field_validator

from cabinet.core.section import Section, setting
from cabinet.settings.closed_dates import read_closures
from cabinet.settings.weekly_hours import (
    FIRST_LIKELY_OPENING,
    NOON,
    Weekday,
    clock,
    read_days,
    read_time,
    read_week,
    spelt_week,
)

_MOST_LETTERS_OF_DATES = 900
_LONGEST_NAME = 64


class CabinetSettings(Section):
    """Which cabinet this is."""

    name: str = setting(
        "", "Its name in status, metrics and backups. Empty for the computer's host name.", local=True
    )

    backup_stick: str = setting(
        "",
        "The serial number of the USB stick that gets a backup each night. Choose it in the service menu.",
        local=True,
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
    by_day: tuple[str, ...] = setting(
        (),
        'Days with hours of their own, such as "mon-wed 10:00-17:00" or "sat 09:00-12:00, 13:00-20:00". '
        "The other days follow opens and closes.",
    )
    closed_days: tuple[Weekday, ...] = setting(
        (), "The days on which it does not open, whatever by_day says."
    )
    closed_dates: tuple[str, ...] = setting(
        (),
        'The dates on which it does not open, such as "2027-04-02", or "24 Dec to 2 Jan" for every year.',
    )
    wake_minutes: int = setting(
        5, "How long it stays awake after the last press or player.", unit="minutes", low=1, high=240
    )

    @field_validator("opens", "closes")
    @classmethod
    def _on_the_24_hour_clock(cls, text: str) -> str:
        return clock(read_time(text).minutes)

    @field_validator("by_day")
    @classmethod
    def _plain_week(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        return spelt_week(read_week(entries))

    @field_validator("closed_days", mode="before")
    @classmethod
    def _each_day(cls, typed: list[object]) -> object:
        with suppress(ValueError):
            return read_days(" ".join(map(str, typed)))
        return typed  # The model's own message lists the days.

    @field_validator("closed_dates")
    @classmethod
    def _plain_dates(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        plain = tuple(map(str, read_closures(entries)))
        if len(str(plain)) > _MOST_LETTERS_OF_DATES:
            raise ValueError("there are too many. Join days into ranges, and take out those that are past")
        return plain

    def afternoon_reading(self, leaf: str, typed: str) -> str | None:
        """17:00, if `closes` was typed as 5:00 and that may be what was meant."""
        if not typed or not (time := read_time(typed.strip())).may_be_later or time.minutes >= NOON:
            return None
        later = clock(time.later)
        if leaf == "closes":
            return later if self.closes <= self.opens < later else None
        return later if time.minutes < FIRST_LIKELY_OPENING and later < self.closes else None


class StaffSettings(Section):
    """The staff page, which `cabinet staff` or the service menu opens for half an hour."""

    port: int = setting(
        8421, "Its port, which is closed at other times. 0 takes any free one.", low=0, high=65535, local=True
    )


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
