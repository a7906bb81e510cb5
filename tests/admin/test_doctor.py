import json
import shutil
import socket
from types import SimpleNamespace

import psutil
import pytest

from cabinet.admin.doctor import checks as doctor
from cabinet.admin.doctor import probes, system
from cabinet.admin.doctor.finding import Verdict, ok
from cabinet.admin.health import Reading, Throttle
from cabinet.core.paths import find_home
from cabinet.settings import editing
from cabinet.settings.sections import HoursSettings
from cabinet.vision import models
from tests.operating import cabinet, running

TOPICS = {"display", "gpu", "camera", "models", "pins", "sound", "network", "storage", "clock"}


@pytest.fixture
def home():
    return find_home()


def test_with_no_cabinet_it_tries_the_real_devices_and_gives_cures(home, capsys, tmp_path):
    (tmp_path / models.MESH.name).write_text("damaged")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        wrong = {
            "camera.source": str(tmp_path / "absent.mp4"),
            "camera.model_dir": str(tmp_path),
            "buttons.enabled": False,
            "sound.device": "no such card",
            "phones.host": "127.0.0.1",
            "phones.port": taken.getsockname()[1],
        }
        editing.change(home, wrong)
        home.settings_file.write_text("")
        ran = cabinet(capsys, "doctor", "--json")
    checks = {check["name"]: check for check in json.loads(ran.out)["checks"]}
    faults = {name: check for name, check in checks.items() if check["verdict"] == "fault"}
    assert ran.code == 1
    assert checks.keys() >= {*TOPICS, "temperature", "power"}
    assert faults.keys() >= {"settings", "camera", "models", "sound", "network"}
    assert all(check["cure"] and "crashed" not in check["text"] for check in faults.values())
    assert "absent.mp4" in faults["camera"]["text"]
    assert checks["pins"]["verdict"] == "ok"


def test_a_running_cabinet_keeps_its_devices_and_speaks_for_them(home, capsys, monkeypatch):
    opened = []
    monkeypatch.setattr(doctor, "probe", lambda topic: opened.append(topic) or ok("fine"))
    faults = {"buttons": "panel1.a is stuck", "storage": "the disk is full", "gifs": "no encoder"}
    with running(home, faults=faults, missing={"camera": "there is none"}):
        lines = [" ".join(line.split()) for line in cabinet(capsys, "doctor").out.splitlines()]
    assert sorted(opened) == ["gpu", "models"]
    assert {"note camera there is none", "fault storage the disk is full", "fault gifs no encoder"} <= {
        *lines
    }
    assert lines[lines.index("fault pins panel1.a is stuck") + 1].startswith("Cure: ")


@pytest.mark.parametrize(("script", "told"), [("exec sleep 30", "hung"), ("kill -ILL $$", "crashed")])
def test_a_driver_that_hangs_or_crashes_is_a_finding(tmp_path, monkeypatch, script, told):
    python = tmp_path / "python"
    python.write_text(f"#!/bin/sh\nulimit -c 0\n{script}\n")
    python.chmod(0o755)
    monkeypatch.setattr("sys.executable", str(python))
    monkeypatch.setattr(probes, "PATIENCE_S", 0.1 if told == "hung" else 30)
    finding = probes.probe("camera")
    assert finding.verdict is Verdict.FAULT
    assert told in finding.text


def test_the_screen_is_looked_for_on_each_port(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert "vc4-kms-v3d" in system.check_screen(tmp_path).cure
    port = tmp_path / "sys/class/drm/card1-HDMI-A-1"
    port.mkdir(parents=True)
    (port / "status").write_text("disconnected\n")
    assert "Switch the screen on" in system.check_screen(tmp_path).cure
    (port / "status").write_text("connected\n")
    assert system.check_screen(tmp_path) == ok("a screen on HDMI-A-1")


def test_storage_faults(home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 << 30))
    assert system.check_storage(home).verdict is Verdict.OK
    home.database.write_text("rubbish" * 100)
    assert "scores restore" in system.check_storage(home).cure

    monkeypatch.setattr(system, "SERVICE_HOME", home)
    mounts = [SimpleNamespace(mountpoint="/", fstype="overlay")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda **_: mounts)
    assert "lost at each restart" in system.check_storage(home).text
    mounts.append(SimpleNamespace(mountpoint=str(home.data_dir), fstype="ext4"))
    assert "damaged" in system.check_storage(home).text

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 << 20))
    assert "only 5 MB" in system.check_storage(home).text


@pytest.mark.parametrize(
    ("celsius", "bits", "temperature", "power"),
    [
        (55, 0, "ok", "ok"),
        (55, 0x50005, "ok", "fault"),
        (55, 0x50000, "ok", "fault"),
        (84, 0x60006, "fault", "ok"),
        (55, 0x60000, "note", "ok"),
    ],
)
def test_heat_and_a_weak_supply_are_told_apart(celsius, bits, temperature, power):
    health = Reading(celsius, Throttle(bits))
    assert (system.check_temperature(health).verdict, system.check_power(health).verdict) == (
        temperature,
        power,
    )


def test_an_untrusted_clock_is_a_fault_only_with_opening_hours():
    assert system.check_clock(HoursSettings(), trusted=False).verdict is Verdict.NOTE
    assert system.check_clock(HoursSettings(enabled=True), trusted=False).verdict is Verdict.FAULT


@pytest.mark.parametrize(("rate", "verdict"), [(60, "ok"), (50, "ok"), (30, "fault")])
def test_it_gives_the_refresh_rate_and_faults_a_slow_one(home, capsys, monkeypatch, rate, verdict):
    monkeypatch.setattr(doctor, "probe", lambda topic: ok("fine"))
    monkeypatch.setattr(system, "check_screen", lambda root: ok("a screen on HDMI-A-1"))
    with running(home, display="ok", refresh_hz=rate):
        checks = json.loads(cabinet(capsys, "doctor", "--json").out)["checks"]
    display = next(check for check in checks if check["name"] == "display")
    assert display["verdict"] == verdict
    assert f"{rate} Hz" in display["text"]


def test_faults_that_no_restart_mends_have_cures_of_their_own(home, monkeypatch):
    monkeypatch.setattr(doctor, "probe", lambda topic: ok("fine"))
    told = {
        "boot": "bootfs",
        "backup": "USB stick",
        "hotspot": "phones.hotspot",
        "heartbeat": "heartbeat.url",
    }
    with running(home, faults=dict.fromkeys(told, "broken")):
        findings = doctor.run_checks(home)
    assert all(words in findings[source].cure for source, words in told.items())
