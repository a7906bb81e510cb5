import os
import re
import shutil
import subprocess

import pytest

from cabinet.core.paths import SERVICE_HOME
from tools.host.machine import CHECKOUT
from tools.installer import layout

UNITS = CHECKOUT / "systemd"
MOST_EXPOSURE = 2.5

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")


def analyze(*arguments):
    done = subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@needs_systemd
@pytest.mark.parametrize("unit", sorted(it.name for it in UNITS.glob("*.service")))
def test_systemd_has_no_complaint(unit, tmp_path):
    text = (UNITS / unit).read_text()
    (tmp_path / "etc/systemd/system").mkdir(parents=True)
    (tmp_path / "etc/systemd/system" / unit).write_text(text)
    (tmp_path / "etc/systemd/system/sysinit.target").write_text("[Unit]\n")
    for program in re.findall(r"(?m)^Exec\w+=[-+]*/(\S+)", text):
        (tmp_path / program).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / program).touch(0o755)

    assert analyze("verify", f"--root={tmp_path}", "--man=no", unit) == (0, "")


@needs_systemd
def test_the_sandbox_stays_tight():
    _, report = analyze("security", "--offline=true", UNITS / layout.SERVICE)

    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= MOST_EXPOSURE


def test_the_game_the_unit_and_the_installer_agree_on_the_folders():
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", (UNITS / layout.SERVICE).read_text()))

    assert str(SERVICE_HOME.data_dir) == unit["ReadWritePaths"] == layout.DATA
    assert str(SERVICE_HOME.run_dir) == unit["WorkingDirectory"] == f"/run/{unit['RuntimeDirectory']}"
    assert str(SERVICE_HOME.boot_file.parent) == layout.BOOT
    assert unit["ExecStart"].startswith(f"{layout.CURRENT}/")
    assert unit["User"] == layout.USER


@pytest.mark.parametrize(("now", "set_to"), [(1000, "--set=@2000\n"), (3000, "")])
def test_the_clock_goes_forward_to_the_last_save_and_never_back(tmp_path, now, set_to):
    date = tmp_path / "date"
    date.write_text(f'#!/bin/sh\n[ "$1" = +%s ] && echo {now} || echo "$1"\n')
    date.chmod(0o755)
    os.utime(date, (2000, 2000))

    command = ["sh", CHECKOUT / "tools/installer/advance_clock.sh", date]
    assert subprocess.check_output(command, env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, text=True) == set_to
