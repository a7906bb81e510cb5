"""`cabinet run`, `gallery`, `bench` and `soak`, as processes of their own."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from PIL import Image

from cabinet.core.paths import find_home
from cabinet.lab.soak.leaks import LeakCheck, Resources
from cabinet.play.registry import installed_games
from cabinet.settings import editing
from tests.operating import PATIENCE_S, eventually, status

CABINET = [sys.executable, "-m", "cabinet"]
SMALL = ["run", "--headless", "--size", "320x180"]


@pytest.fixture(autouse=True)
def _on_this_computer_alone():
    editing.change(find_home(), {"phones.host": "127.0.0.1", "phones.port": 0})


def cabinet(*arguments, **environment):
    return subprocess.run(
        [*CABINET, *map(str, arguments)], capture_output=True, text=True, env=os.environ | environment
    )


@contextmanager
def running(*arguments, **environment):
    with subprocess.Popen([*CABINET, *SMALL, *arguments], env=os.environ | environment) as process:
        try:
            eventually(lambda: status()["frames"])
            yield process
        finally:
            process.kill()


def test_an_operator_presses_looks_and_stops_it(tmp_path):
    with running("--camera", "none") as process:
        assert cabinet("press", "start").returncode == 0
        eventually(lambda: status()["scene"] != "attract")
        assert json.loads(cabinet("status", "--json").stdout)["players"][0]["input"] == "buttons"
        assert cabinet("screenshot", tmp_path / "screen.png").returncode == 0
        assert Image.open(tmp_path / "screen.png").size == (320, 180)

        second = cabinet(*SMALL)
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert "already running" in second.stderr

        process.terminate()
        assert process.wait(PATIENCE_S) == 0
    assert cabinet("status").returncode == 1


def test_a_killed_cabinet_leaves_no_process_or_shared_memory_and_starts_again():
    shared_memory = set(Path("/dev/shm").iterdir())
    with running("--camera", "9") as process:
        eventually(lambda: status()["phone_url"] and status()["sound"]["theme"])
        workers = psutil.Process(process.pid).children(recursive=True)
        held = set()
        for each in workers:
            with suppress(psutil.NoSuchProcess):  # One that decodes a theme may have ended by now.
                held |= {file.path for file in each.memory_maps()}
        assert len(workers) >= 2

    def gone(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    eventually(lambda: all(map(gone, workers)))
    assert not held & set(map(str, set(Path("/dev/shm").iterdir()) - shared_memory))
    assert cabinet(*SMALL, "--camera", "none", "--seconds", "0.2").returncode == 0


def test_the_service_reports_ready_and_feeds_the_watchdog_while_it_waits_for_a_screen(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.settimeout(PATIENCE_S)
        environment = {
            "NOTIFY_SOCKET": str(tmp_path / "notify"),
            "WATCHDOG_USEC": "400000",
            "SDL_VIDEODRIVER": "dummy",
        }
        with subprocess.Popen([*CABINET, "run", "--camera", "none"], env=os.environ | environment) as process:
            try:
                assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
                assert status()["display"] == "waiting"
            finally:
                process.terminate()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "--camera", "none"], "--headless"),
        (["run", "--headless", "--size", "big"], "such as 1280x720"),
        (["run", "--headless", "--size", "99999x10"], "such as 1280x720"),
        (["run", "--headless", "--windowed"], "one of"),
        ([*SMALL, "--camera", "/nowhere.mp4"], "/nowhere.mp4"),
        ([*SMALL, "--camera", __file__], "video"),
        ([*SMALL, "--camera", "none", "--record-sound", "/nowhere/mix.wav"], "cannot record"),
        (["bench", "/nowhere.mp4"], "/nowhere.mp4"),
    ],
)
def test_a_mistake_gets_one_clear_message(arguments, cause):
    ran = cabinet(*arguments, SDL_VIDEODRIVER="dummy")

    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1), ran.stderr
    assert cause in ran.stderr


def test_help_lists_every_command():
    listed = cabinet("--help").stdout

    assert all(
        f" {name} " in listed for name in ("run", "status", "track", "gallery", "loop", "bench", "soak")
    )


def test_the_gallery_draws_every_scene(tmp_path):
    editing.change(find_home(), {"play.games": ["chomp"], "chomp.round_seconds": 10})

    assert cabinet("gallery", tmp_path / "new", "--size", "320x180").returncode == 0

    pictures = {path.stem: Image.open(path) for path in (tmp_path / "new").iterdir()}
    assert {"attract", "lobby", "tutorial", "round", "results", "apology"} <= {
        name.split("-")[0] for name in pictures
    }
    assert len({picture.tobytes() for picture in pictures.values()}) == len(pictures)


def test_bench_prints_figures_with_their_budgets():
    figures = json.loads(cabinet("bench", "--only", "rules", "--json").stdout)["figures"]

    assert [(figure["part"], figure["at_least"]) for figure in figures] == [("rules", 100)] * len(
        installed_games()
    )


def test_a_short_soak_plays_rounds_and_recovers_from_its_faults():
    ran = cabinet("soak", "--simulated", "--minutes", 1, "--json")

    report = json.loads(ran.stdout)
    assert report["scenes"]["round"] >= 2
    assert {"display lost", "scene fails", "button stuck"} <= set(report["faults"])
    assert (report["problems"], report["leaks_judged"]) == ([], False)
    assert ran.returncode == 0


def test_the_soak_sees_a_leak():
    leak_check = LeakCheck()
    leak_check.record(Resources(100, 300, 12, 30, 50), warming_up=True)
    leak_check.record(Resources(104, 320, 12, 31, 50), warming_up=False)

    assert leak_check.leaks() == ["all_mb grew from 300 to 320", "files grew from 30 to 31"]
