import json

import pytest

from cabinet.admin.doctor.finding import fault, ok
from cabinet.cli import acceptance as report
from cabinet.core.paths import find_home
from cabinet.inputs import chip
from cabinet.lab.bench import acceptance
from cabinet.lab.bench.acceptance import Trial
from cabinet.settings import editing
from cabinet.vision import models
from tests.operating import cabinet, running


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """With a screen."""
    model = tmp_path / "model"
    model.write_text("Raspberry Pi 4 Model B Rev 1.5\0")
    for module in chip, report:
        monkeypatch.setattr(module, "BOARD_MODEL", model)
    monkeypatch.setattr(acceptance, "check_screen", lambda _: ok("a screen on HDMI-A-1"))


def trial(game, frames=1795, rate=29.5, delay_ms=70, celsius=61.0, faults=()):
    status = {
        "refresh_hz": 60,
        "vision": {"rate": rate, "delay_ms": delay_ms},
        "health": {"celsius": celsius},
    }
    return Trial(game, "1920x1080", "V3D 4.2", 30.0, frames, [status], dict(faults))


def judged(capsys, monkeypatch, maze, *flags):
    monkeypatch.setattr(acceptance, "trials", lambda *_: [trial("chomp"), maze])
    return cabinet(capsys, "doctor", "--acceptance", *flags)


def test_a_good_pi_passes_with_a_report_that_can_be_pasted(capsys, monkeypatch, pi):
    ran = judged(capsys, monkeypatch, trial("maze"))
    lines = [" ".join(line.split()) for line in ran.out.splitlines()]
    assert (ran.code, lines[-1], ran.out.isascii(), ran.out.count("PASS")) == (0, "Result: PASS", True, 9)
    assert {
        "board Raspberry Pi 4 Model B Rev 1.5",
        "gpu V3D 4.2",
        "refresh 60 Hz",
        "PASS frame rate 59.8 a second (at least 55)",
    } <= set(lines)


@pytest.mark.parametrize(
    ("flaw", "named"),
    [
        ({"frames": 900}, "frame rate"),
        ({"rate": 15}, "tracking rate"),
        ({"rate": None}, "not measured"),
        ({"delay_ms": 140}, "delay"),
        ({"celsius": 79}, "temperature"),
        ({"faults": {"health": "the supply's voltage is too low"}}, "voltage"),
    ],
)
def test_each_flaw_fails_its_own_line_and_the_command(capsys, monkeypatch, pi, flaw, named):
    ran = judged(capsys, monkeypatch, trial("maze", **flaw))
    line, result = (line for line in ran.out.splitlines() if "FAIL" in line)
    assert (ran.code, named in line, result) == (1, True, "Result: FAIL")
    as_json = judged(capsys, monkeypatch, trial("maze", **flaw), "--json").out
    assert [game["ok"] for game in json.loads(as_json, parse_constant=pytest.fail)["games"]] == [True, False]


def test_it_says_how_to_free_the_screen_from_the_service(capsys):
    with running(find_home()):
        ran = cabinet(capsys, "doctor", "--acceptance")
    assert (ran.code, "sudo systemctl stop facecade" in ran.err) == (1, True)


def test_a_pi_with_its_screen_off_does_not_pass_off_screen_unasked(capsys, monkeypatch, pi):
    monkeypatch.setattr(acceptance, "check_screen", lambda _: fault("no screen is connected", ""))
    assert "Switch it on" in judged(capsys, monkeypatch, trial("maze")).err
    assert judged(capsys, monkeypatch, trial("maze"), "--headless").out.endswith("PASS, off screen\n")


def test_a_damaged_face_model_fails_it_with_the_cause(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(acceptance, "installed_games", lambda: ["maze"])
    (tmp_path / models.MESH.name).write_text("damaged")
    editing.change(find_home(), {"camera.model_dir": str(tmp_path)})
    ran = cabinet(capsys, "doctor", "--acceptance", "--headless", "--size=160x120", "--seconds=1")
    assert ran.code == 1
    assert str(tmp_path) in ran.out


def test_four_faces_really_play_and_the_operators_files_are_untouched(capsys, monkeypatch):
    monkeypatch.setattr(acceptance, "installed_games", lambda: ["chomp"])
    monkeypatch.setattr(acceptance, "FRAME_RATE", 1000)
    home = find_home()
    home.database.write_bytes(b"not even a database")

    ran = cabinet(capsys, "doctor", "--acceptance", "--headless", "--size=160x120", "--seconds=1", "--json")

    (game,) = json.loads(ran.out)["games"]
    assert (ran.code, game["faults"], game["seconds"] >= 1) == (1, {}, True)
    assert [(it["name"], it["value"] > 0) for it in game["figures"][:3]] == [
        (name, True) for name in ("frame rate", "tracking rate", "delay")
    ]
    assert [(it.name, it.read_bytes()) for it in home.data_dir.iterdir()] == [
        ("scores.db", b"not even a database")
    ]
