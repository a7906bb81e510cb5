from datetime import datetime

import pytest

from cabinet.admin.hours import OpeningHours, clock_is_trusted, is_open
from cabinet.settings.sections import HoursSettings

MONDAY, TUESDAY = "2026-03-02", "2026-03-03"
NIGHT = datetime(2026, 3, 3, 3).timestamp


@pytest.mark.parametrize(
    ("opens", "closes", "moment", "expected"),
    [
        ("9", "6pm", f"{TUESDAY} 08:59", False),
        ("9", "6pm", f"{TUESDAY} 09:00", True),
        ("9", "6pm", f"{TUESDAY} 18:00", False),
        ("9", "6pm", f"{MONDAY} 12:00", False),
        ("20:00", "2:00", f"{MONDAY} 01:00", True),
        ("20:00", "2:00", f"{TUESDAY} 01:00", False),
        ("20:00", "2:00", f"{TUESDAY} 12:00", False),
        ("12pm", "12am", f"{TUESDAY} 23:59", True),
        ("0:00", "24:00", f"{TUESDAY} 03:00", True),
        ("0:00", "24:00", f"{MONDAY} 03:00", False),
    ],
)
def test_hours_with_mondays_closed(opens, closes, moment, expected):
    hours = HoursSettings(opens=opens, closes=closes, closed_days=("mon",))
    assert is_open(hours, datetime.fromisoformat(moment)) is expected


def test_a_button_wakes_it_for_a_while():
    hours = OpeningHours(HoursSettings(enabled=True), NIGHT, lambda: True)
    hours.poll(0)
    assert hours.resting
    hours.wake(10)
    assert not hours.resting
    hours.poll(309)
    assert not hours.resting
    hours.poll(311)
    assert hours.resting
    hours.apply(HoursSettings())
    hours.poll(311)
    assert not hours.resting


def test_it_stays_awake_until_the_clock_is_trusted(tmp_path):
    hours = OpeningHours(HoursSettings(enabled=True), NIGHT, lambda: clock_is_trusted(tmp_path))
    hours.poll(0)
    assert not hours.resting
    assert "not trusted" in hours.status()["state"]

    (tmp_path / "run/systemd/timesync").mkdir(parents=True)
    (tmp_path / "run/systemd/timesync/synchronized").touch()
    hours.poll(5)
    assert hours.resting


@pytest.mark.parametrize(
    ("hctosys", "date", "trusted"),
    [(1, "2026-03-02", True), (1, "1970-01-01", False), (0, "2026-03-02", False)],
)
def test_a_hardware_clock_is_trusted_if_it_kept_the_time(tmp_path, hctosys, date, trusted):
    rtc = tmp_path / "sys/class/rtc/rtc0"
    rtc.mkdir(parents=True)
    (rtc / "hctosys").write_text(f"{hctosys}\n")
    (rtc / "date").write_text(f"{date}\n")
    assert clock_is_trusted(tmp_path) is trusted
