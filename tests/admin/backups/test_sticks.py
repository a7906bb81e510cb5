from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from cabinet.admin.backups.sticks import KEPT_DAYS, StickBackups
from cabinet.admin.menu.backup import BackupPage
from cabinet.play.controls import Button
from cabinet.settings.live import LiveSettings
from cabinet.settings.sections import CabinetSettings
from tests.admin.backups.homes import members, write

NOON = datetime(2026, 6, 1, 12)
HOUR = 3600


@pytest.fixture
def rig(home):
    def at(seconds, idle=True):
        made.seconds = seconds
        made.sticks.poll(seconds, CabinetSettings(name="Hall: 2", backup_stick="aaaa-0001"), idle)
        made.sticks.wait()
        return sorted(it.name for it in home.sticks.glob("*/*"))

    made = SimpleNamespace(seconds=0, at=at)
    made.sticks = StickBackups(home, lambda: NOON.timestamp() + made.seconds)
    yield made
    made.sticks.close()


def test_it_saves_after_a_start_and_each_night_while_nobody_plays_and_only_to_the_chosen_stick(home, rig):
    (home.sticks / "BBBB-0002").mkdir()
    assert not rig.at(0)
    assert not rig.sticks.fault
    assert not rig.at(60)
    assert "AAAA-0001 is not in" in rig.sticks.fault
    (home.sticks / "AAAA-0001").mkdir()
    assert rig.at(HOUR) == ["facecade-backup-hall-2-2026-06-01-130000-nightly.zip"]
    assert not rig.sticks.fault
    assert len(rig.at(14 * HOUR)) == len(rig.at(15 * HOUR, idle=False)) == 1
    assert len(rig.at(16 * HOUR)) == len(rig.at(30 * HOUR)) == 2


def test_only_its_own_old_nightly_backups_are_deleted(home, rig):
    stick = home.sticks / "AAAA-0001"
    days = [f"facecade-backup-hall-2-{NOON - timedelta(n):%Y-%m-%d}" for n in range(1, 40)]
    others = [f"{days[-1]}-010101.zip", "facecade-backup-hall-2-b-2020-01-01-010101-nightly.zip", "a.txt"]
    restarts = [f"{days[0]}-01{minute:02}00-nightly.zip" for minute in range(50)]
    for name in *others, *restarts, *(f"{day}-030000-nightly.zip" for day in days):
        write(stick / name, "")
    rig.at(0)
    left = set(rig.at(60))
    assert {*others, f"{days[KEPT_DAYS - 2]}-030000-nightly.zip", rig.sticks.last_nightly} <= left
    assert len(left) == len(others) + KEPT_DAYS + 3


def test_the_menu_saves_now_and_chooses_the_nightly_stick(home, rig):
    (home.sticks / "AAAA-0001").mkdir()
    with closing(LiveSettings(home)) as settings:
        page = BackupPage(rig.sticks, settings)
        page.tick()
        page.press(Button.A)
        rig.sticks.wait()
        assert "scores.db" in members(home.sticks / "AAAA-0001" / rig.sticks.asked.file)
        for chosen in "AAAA-0001", "":
            page.press(Button.RIGHT)
            assert settings.current.cabinet.backup_stick == chosen
