"""What visitors and the operator see when something goes wrong."""

import gc
import logging
import operator
import os
import signal
from collections import deque
from functools import partial

import psutil
import pygame
import pytest

from cabinet.admin import hours
from cabinet.admin.faults import read_history
from cabinet.core.backoff import Backoff
from cabinet.core.errors import CabinetError
from cabinet.core.files import signature
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.view.screen import ChompView
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.window import NoDisplayError, Window
from cabinet.lab.stock_portrait import write_portrait_video
from cabinet.replays.playback import Playback
from cabinet.replays.recording import load
from cabinet.runtime import display
from cabinet.runtime.crash_reports import REPORTS_OF_A_KIND
from cabinet.runtime.show import LONGEST_PAUSE_S
from cabinet.settings import editing


def fail(*_):
    raise ZeroDivisionError("a bug of ours")


@pytest.fixture
def television(monkeypatch):
    """SDL's answer while the screen is off is that there is no display."""

    class Television:
        on = True

    def open_window(*arguments):
        if not Television.on:
            raise NoDisplayError("there is no display (kmsdrm not available)")
        return Window(*arguments)

    monkeypatch.setattr(display, "Window", open_window)
    return Television


@pytest.mark.parametrize(("broken", "method"), [(ChompRound, "step"), (ChompView, "draw")])
def test_a_failing_scene_apologises_and_saves_a_round_that_plays_back(cabinet, monkeypatch, broken, method):
    cabinet.start_round()
    for switch in ["panel1_a", "panel1_down", "panel1_a", "panel1_left"] * 12:
        cabinet.tap(switch)
    scores = cabinet.match.scores

    with monkeypatch.context() as patch:
        patch.setattr(broken, method, fail)
        cabinet.screen()
    cabinet.advance(0.5)

    assert "Oops, sorry!" in cabinet.screen()[1]
    assert "ZeroDivisionError" in cabinet.status["faults"]["game"]
    cabinet.until("attract", most_s=3)
    cabinet.eventually(lambda: list(cabinet.home.replays.glob("*.json.gz")))
    [file] = cabinet.home.replays.glob("*.json.gz")
    playback = Playback(load(file))
    deque(playback.steps(), maxlen=0)
    assert sum(playback.round.scores) >= sum(scores) > 0
    assert playback.matches


def test_a_scene_that_always_fails_fills_neither_the_log_nor_the_card(start, monkeypatch, caplog):
    cabinet = start(play__games=["chomp"])
    monkeypatch.setattr(ChompRound, "step", fail)

    cabinet.advance(400)
    cabinet.machine.crash_reports.close()

    assert cabinet.machine.crash_reports.count > 2 * REPORTS_OF_A_KIND
    assert len([record for record in caplog.records if record.exc_info]) == REPORTS_OF_A_KIND
    assert len(list(cabinet.home.replays.glob("*.json.gz"))) == REPORTS_OF_A_KIND


def test_a_game_that_keeps_failing_is_set_aside_and_the_others_play_on(start, monkeypatch):
    cabinet = start(play__tutorial="off")
    monkeypatch.setattr(ChompRound, "step", fail)

    cabinet.advance(150)
    assert cabinet.machine.crash_reports.count == 3
    assert "chomp failed 3 times in a row" in cabinet.status["faults"]["games"]

    cabinet.start_round()
    assert cabinet.status["game"] == "feast"


def test_the_service_waits_for_a_screen_that_is_switched_on_late(start, television):
    television.on = False
    cabinet = start(unattended=True)
    cabinet.advance(600)
    assert cabinet.status["display"] == "waiting"
    assert "no display" in cabinet.status["faults"]["display"]
    with pytest.raises(CabinetError, match="waiting for a screen"):
        cabinet.machine.screenshot()

    television.on = True
    cabinet.advance(3.1)

    assert cabinet.status["display"] == "ok"
    assert "Press Start" in cabinet.screen()[1]


def test_without_a_screen_a_person_is_told_about_headless(start, television):
    television.on = False

    with pytest.raises(CabinetError, match="--headless"):
        start()


@pytest.mark.parametrize(("away_s", "scene"), [(10, "round"), (LONGEST_PAUSE_S + 1, "attract")])
@pytest.mark.parametrize("game", ["chomp", "maze"])
def test_a_lost_screen_pauses_the_round_for_a_while(start, television, game, away_s, scene):
    cabinet = start(unattended=True, play__games=[game])
    cabinet.start_round()
    cabinet.screen()
    television.on = False

    cabinet.machine.display.lose(cabinet.now, "the screen is off")
    cabinet.advance(away_s)
    assert cabinet.scene == scene
    television.on = True
    cabinet.advance(3.1)

    assert cabinet.scene == scene
    assert cabinet.machine.show.flow.scene.age_s < 6
    assert cabinet.screen()[0].std() > 10


@pytest.mark.parametrize(
    ("ports", "lost"),
    [(["disconnected", "disconnected"], True), (["connected", "disconnected"], False), (["unknown"], False)],
)
def test_an_unplugged_console_screen_is_let_go(tmp_path, monkeypatch, ports, lost):
    for number, state in enumerate(ports):
        (port := tmp_path / f"sys/class/drm/card1-HDMI-A-{number}").mkdir(parents=True)
        (port / "status").write_text(f"{state}\n")
    screen = display.Display(display.Mode.HEADLESS, None, 1080, False, tmp_path)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")

    screen.poll(0)

    assert (screen.window is None) is lost
    screen.close()


def test_the_clock_stops_while_the_focus_is_lost_but_not_for_ever(cabinet):
    cabinet.start_round()
    round_ = cabinet.machine.show.flow.scene
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
    cabinet.advance(0.1)
    age_s = round_.age_s

    cabinet.advance(20)
    assert round_.age_s == age_s
    assert "Paused" in cabinet.screen()[1]

    cabinet.until("attract", most_s=LONGEST_PAUSE_S)


def spared(cabinet, seconds, frame_s, busy_s, refresh_hz=60):
    for _ in range(round(seconds / frame_s)):
        cabinet.machine.load_shedding.note(frame_s, busy_s, 1 / refresh_hz, hot=False)
    cabinet.advance(0.3)
    stage = cabinet.machine.show.stage
    costs = {
        "effects": stage.late,
        "pixels": stage.gpu_late,
        "tracking": cabinet.status["vision"]["eased_off"],
    }
    return {name for name, paid in costs.items() if paid}


def test_a_slow_gpu_never_slows_tracking(cabinet):
    assert spared(cabinet, 10, 1 / 60, 0.006) == set()
    assert spared(cabinet, 0.25, 0.25, 0.25) == set(), "one long stall is not lateness"
    assert spared(cabinet, 120, 1 / 20, 0.006) == {"effects", "pixels"}
    assert spared(cabinet, 25, 1 / 60, 0.006) == set()


def test_a_busy_processor_costs_effects_and_then_tracking_but_no_pixels(cabinet):
    assert spared(cabinet, 3, 1 / 30, 0.025) == {"effects"}
    assert spared(cabinet, 6, 1 / 30, 0.025) == {"effects", "tracking"}
    assert spared(cabinet, 25, 1 / 60, 0.006) == set()


def test_frames_that_keep_up_with_a_30_hz_screen_are_not_late(cabinet):
    assert spared(cabinet, 30, 1 / 30, 0.006, refresh_hz=30) == set()


def test_a_hot_computer_spares_both(start, monkeypatch):
    monkeypatch.setattr("cabinet.admin.health.READ_EVERY_S", 0.01)
    cabinet = start()
    cabinet.thermometer.celsius = 85

    cabinet.eventually(lambda: cabinet.status["vision"]["eased_off"], draw=True)

    assert cabinet.machine.show.stage.late


def test_a_bad_logo_is_reported_marked_and_remembered_and_play_goes_on(start, caplog):
    caplog.set_level(logging.INFO)
    cabinet = start(look__logo="logo.png")
    cabinet.eventually(lambda: "look" in cabinet.machine.faults.current)
    cabinet.advance(60)

    assert cabinet.screen()[0][169:174, 13:18, 0].max() > 170, "the mark in the lower left corner"
    assert len([line for line in caplog.messages if "logo.png" in line]) == 1
    cabinet.start_round()
    cabinet.machine.close()
    assert [fault.source for fault in read_history(cabinet.home.fault_history) if "logo" in fault.text] == [
        "look"
    ]


def test_a_changed_setting_reaches_the_screen(cabinet):
    editing.change(cabinet.home, {"look.language": "de", "display.rotation": 90})

    cabinet.eventually(lambda: "Drück Start" in cabinet.screen()[1])

    assert cabinet.machine.screenshot()[:2] == (180, 320)


def test_outside_opening_hours_the_screen_is_black_until_a_button_wakes_it(start, monkeypatch):
    monkeypatch.setattr(hours.OpeningHours.__init__, "__defaults__", (lambda: 0.0, lambda: True))
    days = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    cabinet = start(hours__enabled=True, hours__closed_days=days)
    assert (cabinet.status["display"], cabinet.status["sound"]["state"]) == ("resting", "resting")
    assert cabinet.screen()[0].max() == 0

    cabinet.tap("panel1_a")

    assert (cabinet.status["display"], cabinet.scene) == ("ok", "attract")
    assert "Press Start" in cabinet.screen()[1]


def test_an_idle_cabinet_writes_nothing(cabinet):
    def files():
        return {path: signature(path) for path in cabinet.home.data_dir.rglob("*")}

    cabinet.eventually(lambda: cabinet.status["sound"]["theme"])
    cabinet.advance(1)
    cabinet.machine.faults._writer.submit(int).result()
    cabinet.machine.devices.store.flush()
    before = files()

    cabinet.advance(300)
    cabinet.machine.devices.store.flush()

    assert files() == before


def test_restarts_leave_nothing_behind(start, tmp_path, monkeypatch):
    monkeypatch.setattr(Backoff, "failed", lambda *_: None)
    video = write_portrait_video(tmp_path / "visitor.mp4", alive=False)
    cabinet = start(True, str(video), phones__enabled=True, phones__host="127.0.0.1", phones__port=0)
    machine, devices, game = cabinet.machine, cabinet.machine.devices, psutil.Process()

    def pids():
        return {device.status()["pid"] for device in (devices.faces, devices.sound, devices.phones)}

    def all_well(but=frozenset()):
        signs = devices.faces.state == "ok", devices.sound.reporting, devices.phones.join_codes
        return all(signs) and machine.display.window and not pids() & but

    def held_after_restarts(count):
        for _ in range(count):
            for pid in (killed := pids()):
                os.kill(pid, signal.SIGKILL)
            machine.display.lose(cabinet.now, "the screen is off")
            cabinet.eventually(partial(all_well, but=killed))
            cabinet.screen()
        gc.collect()
        canvases = sum(type(each) is Canvas for each in gc.get_objects())
        return game.num_fds(), game.num_threads(), len(game.children()), canvases

    cabinet.eventually(all_well)
    before, after = held_after_restarts(1), held_after_restarts(3)

    assert all(map(operator.le, after, before)), (before, after)


@pytest.mark.parametrize(("game", "most_s"), [("chomp", 0.25), ("maze", 0.1)])
def test_a_stalled_frame_advances_play_only_a_little(start, game, most_s):
    cabinet = start(play__games=[game])
    cabinet.start_round()
    round_ = cabinet.machine.show.flow.scene
    age_s = round_.age_s

    cabinet.frame(3.0)

    assert round_.age_s - age_s == pytest.approx(most_s, abs=0.02)
