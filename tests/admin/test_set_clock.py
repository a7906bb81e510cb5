"""Only `timedatectl` is faked: a script that notes what it is asked."""

from datetime import UTC, datetime

import pytest

from cabinet.admin import set_clock as clock
from cabinet.admin.hours import clock_is_trusted
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home

MOMENT = datetime(2027, 3, 4, 10, 30, tzinfo=UTC)
SCRIPT = """#!/bin/sh
shift
echo "$*" >> "$0.log"
[ "$1" = show ] && echo "$FACTS"
[ "$1" = "$REFUSED" ] && echo "Access denied" >&2 && exit 1
exit 0
"""


@pytest.fixture
def asked(tmp_path, monkeypatch):
    (tmp_path / "timedatectl").write_text(SCRIPT)
    (tmp_path / "timedatectl").chmod(0o755)
    (log := tmp_path / "timedatectl.log").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("FACTS", "NTP=yes\nNTPSynchronized=no")
    monkeypatch.setattr(clock, "_PAUSE_S", 0)
    return lambda: [line[:25] for line in log.read_text().splitlines() if line != "show"]


def test_an_offline_clock_is_set_and_trusted_until_the_next_boot(asked, tmp_path):
    clock.set_clock(find_home(), MOMENT, "Asia/Tokyo")

    assert asked() == [
        "set-timezone Asia/Tokyo",
        "set-ntp false",
        "set-time 2027-03-04 10:30",
        "set-ntp true",
    ]
    assert clock_is_trusted(tmp_path)
    find_home().clock_set.write_text("an earlier boot")
    assert not clock_is_trusted(tmp_path)


def test_network_time_is_left_alone_and_an_old_name_finds_its_zone(asked, monkeypatch):
    monkeypatch.setenv("FACTS", "NTP=yes\nNTPSynchronized=yes")
    monkeypatch.setattr(clock, "available_timezones", lambda: {"Europe/Kyiv"})

    clock.set_clock(find_home(), MOMENT, "Europe/Kiev")

    assert asked() == ["set-timezone Europe/Kyiv"]


def test_a_refusal_is_told_and_network_time_comes_back_on(asked, monkeypatch, tmp_path):
    monkeypatch.setenv("REFUSED", "set-time")

    with pytest.raises(CabinetError, match="Access denied"):
        clock.set_clock(find_home(), MOMENT, "UTC")

    assert asked()[-1] == "set-ntp true"
    assert not clock_is_trusted(tmp_path)


@pytest.mark.parametrize(("moment", "zone"), [(MOMENT.replace(year=1970), "UTC"), (MOMENT, "--help")])
def test_nonsense_never_reaches_the_system(asked, moment, zone):
    with pytest.raises(CabinetError):
        clock.set_clock(find_home(), moment, zone)

    assert asked() == []


@pytest.mark.parametrize(("read_only", "commands"), [(True, ["set-timezone Asia/Tokyo"]), (False, [])])
def test_only_a_read_only_root_gets_its_zone_again_at_the_start(asked, monkeypatch, read_only, commands):
    monkeypatch.setattr(clock, "_root_forgets", lambda: read_only)
    find_home().time_zone.write_text("Asia/Tokyo")

    clock.restore_zone(find_home())

    assert asked() == commands
