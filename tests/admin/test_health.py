import queue
from contextlib import closing

import pytest

from cabinet.admin import health
from cabinet.admin.health import Health, Reading, Throttle, read_health
from tests.operating import eventually


@pytest.mark.parametrize(
    ("script", "throttle"),
    [("echo throttled=0x50005", 0x50005), ("echo VCHI initialization failed", None), ("exit 255", None)],
)
def test_the_sensor_and_the_firmware_are_read(tmp_path, monkeypatch, script, throttle):
    (tmp_path / "temp").write_text("61322\n")
    (tmp_path / "vcgencmd").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "vcgencmd").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert read_health(tmp_path / "temp") == Reading(61.322, throttle)


def test_heat_eases_off_until_it_has_cooled_and_a_stuck_reading_holds_up_no_frame(monkeypatch):
    monkeypatch.setattr(health, "READ_EVERY_S", 0)
    readings = queue.Queue()
    with closing(Health(readings.get)) as board:
        board.poll(0)
        for celsius, bits, hot, fault in [
            (75, 0, False, ""),
            (79, 0, True, ""),
            (85, 0x6, True, "fan"),
            (74, 0x60000, True, ""),
            (70, 0x60000, False, ""),
            (50, 0x5, True, "power supply"),
        ]:
            readings.put(Reading(celsius, Throttle(bits)))
            eventually(lambda: board.status()["celsius"] == celsius, board.poll)  # noqa: B023
            assert (board.hot, bool(board.fault)) == (hot, bool(fault))
            assert fault in (board.fault or "")
    readings.put(Reading())
