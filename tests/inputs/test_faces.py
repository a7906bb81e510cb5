"""The game's end of the camera, with the real vision process, the real models and the fake Pi camera."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from itertools import groupby
from pathlib import Path

import psutil
import pytest

from cabinet.core.errors import CabinetError
from cabinet.inputs.faces import SILENCE_S, Faces
from cabinet.lab.stock_portrait import write_portrait_video
from cabinet.play.controls import Controller, InputKind
from cabinet.vision.memory import SEATED_REMEMBERED_S
from cabinet.vision.settings import CameraSettings, FaceSettings
from tests.operating import eventually
from tests.vision.ribbon import Ribbon

PI = CameraSettings(source="pi", width=320, height=240, rate=20)
FIRST = Controller(InputKind.FACE, 0)


class Game:
    """Polls as the frame loop does. Its clock is the real one, plus whatever a test has skipped."""

    def __init__(self, faces):
        self.faces = faces
        self.skipped_s = 0.0
        self._faults = []

    def until(self, condition):
        return eventually(condition, self._frame)

    def sees_the_same_person(self):
        self.until(lambda: self.faces.state == "ok" and self.faces.faces)
        assert [face.id for face in self.faces.faces] == [0]
        assert self.faces.fault is None

    def loses_the_camera(self, words):
        self.until(lambda: words in (self.faces.fault or ""))
        assert (self.faces.state, self.faces.tick(), self.faces.picture()) == ("lost", {}, None)

    def sees_a_new_process(self):
        old = self.faces.pid
        self.until(lambda: self.faces.pid not in (None, old))
        assert not (old and psutil.pid_exists(old))

    @property
    def logged(self):
        """The service logs a fault when it changes."""
        return [fault for fault, _ in groupby(self._faults) if fault]

    def _frame(self, now):
        self.faces.poll(now + self.skipped_s)
        self.faces.shown(now)
        self._faults.append(self.faces.fault)


@pytest.fixture
def ribbon(monkeypatch, tmp_path):
    return Ribbon(monkeypatch, tmp_path)


@pytest.fixture
def start(ribbon):
    with ExitStack() as stack:
        yield lambda camera=PI, source=None: Game(
            stack.enter_context(closing(Faces(camera, FaceSettings(), source)))
        )


@pytest.fixture
def game(start):
    started = start()
    started.sees_the_same_person()
    started.faces.seated([0])
    return started


def test_a_person_in_a_video_joins_by_chomping(start, tmp_path):
    game = start(source=str(write_portrait_video(tmp_path / "visitor.mp4")))
    assert game.faces.state == "starting"
    game.until(lambda: (controls := game.faces.tick().get(FIRST)) and controls.joining and controls.a)
    assert game.until(game.faces.picture).rgba.shape == (360, 640, 4)
    status = game.faces.status()
    assert (status["camera"], status["size"], status["faces"]) == ("visitor.mp4", "640x360", 1)
    assert 0 < status["rate"] < 35
    assert status["delay_ms"] > 0


def test_a_chomp_between_two_ticks_is_not_lost(game):
    game.until(lambda: any(face.mouth_open for face in game.faces.faces))
    game.until(lambda: any(not face.mouth_open for face in game.faces.faces))
    assert [game.faces.tick()[FIRST].a for _ in range(2)] == [True, False]


def test_settings_apply_while_it_runs_and_a_player_outside_the_zone_plays_on(game):
    game.faces.seated([])
    game.until(game.faces.tick)
    pid = game.faces.pid
    game.faces.apply(PI, FaceSettings(zone_left=0.9))
    game.until(lambda: not game.faces.tick())
    game.faces.seated([0])
    game.faces.settle()
    assert (list(game.faces.tick()), game.faces.pid) == ([FIRST], pid)
    game.faces.apply(PI.model_copy(update={"rotation": 90}), FaceSettings())
    assert game.until(game.faces.picture).rgba.shape == (320, 240, 4)
    assert game.logged == []


def test_an_unplugged_camera_is_picked_up_again_without_a_flood(game, ribbon, capfd):
    ribbon.set("unplugged")
    game.loses_the_camera("no Pi camera is attached")
    pid = game.faces.pid
    # It takes longer to open than a vision process may be silent.
    ribbon.set("ok", opening_s=SILENCE_S + 0.5)
    game.sees_the_same_person()
    assert game.faces.pid == pid
    assert len(game.logged) == 2
    assert capfd.readouterr().err == ""


def test_a_frozen_camera_is_one_fault_however_often_it_is_opened_again(game, ribbon):
    ribbon.set("frozen")
    game.loses_the_camera("frozen")
    game.sees_a_new_process()
    game.until(lambda: game.faces.pid is None)
    ribbon.set("ok")
    game.sees_the_same_person()
    assert len(game.logged) == 1


def test_a_black_picture_is_a_fault_until_the_lens_is_uncovered(game, ribbon):
    pid = game.faces.pid
    ribbon.set("black")
    game.loses_the_camera("lens covered")
    ribbon.set("ok")
    game.sees_the_same_person()
    assert game.faces.pid == pid


def test_a_camera_that_hangs_gets_a_new_process(game, ribbon):
    pid = game.faces.pid
    ribbon.set("hung")
    game.until(lambda: game.faces.fault)
    assert (game.faces.state, game.faces.tick()) == ("lost", {})
    ribbon.set("ok")
    game.sees_the_same_person()
    assert not psutil.pid_exists(pid)


def test_a_killed_vision_process_is_replaced_and_people_keep_their_ids(game):
    number = game.until(game.faces.picture).number
    os.kill(game.faces.pid, signal.SIGKILL)
    game.loses_the_camera("ended unexpectedly")
    game.sees_the_same_person()
    assert game.until(game.faces.picture).number > number


def test_a_vision_process_that_stops_steers_nobody_and_is_replaced(game):
    rgba = game.until(game.faces.picture).rgba
    os.kill(game.faces.pid, signal.SIGSTOP)
    game.until(lambda: not game.faces.faces and not rgba.any())
    assert (game.faces.picture(), game.faces.fault) == (None, None)
    game.skipped_s += SILENCE_S
    game.loses_the_camera("stopped answering")
    game.sees_the_same_person()


def test_easing_off_tracks_at_most_15_frames_a_second(start):
    game = start(PI.model_copy(update={"rate": 60}))
    game.faces.ease_off(True)
    game.sees_the_same_person()
    game.until(lambda: (picture := game.faces.picture()) and picture.number > 15)
    assert game.faces.status()["rate"] < 19


def test_resting_ends_the_process_and_is_no_fault_and_people_are_forgotten(game):
    pid = game.faces.pid
    game.faces.rest(True)
    game.until(lambda: not psutil.pid_exists(pid))
    assert (game.faces.state, game.faces.faces) == ("off", ())
    game.faces.rest(False)
    game.sees_the_same_person()
    assert game.logged == []

    game.faces.rest(True)
    held = game.faces._worker.argument.memory
    assert held.people
    game.faces.poll(time.monotonic() + SEATED_REMEMBERED_S)
    assert not held.people


def test_no_camera_starts_no_process(start):
    faces = start(source="none").faces
    faces.poll(0)
    assert (faces.state, faces.pid, faces.fault) == ("off", None, None)


def test_missing_models_are_named(start, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    start().loses_the_camera("the face model")


@pytest.mark.parametrize(
    ("name", "words"), [("absent.mp4", "there is no file"), ("notes.mp4", "not a video")]
)
def test_a_bad_video_is_refused_at_once(start, tmp_path, name, words):
    (tmp_path / "notes.mp4").write_text("notes")
    with pytest.raises(CabinetError, match=words):
        start(source=str(tmp_path / name))


def test_a_killed_game_leaves_no_process_or_named_memory_even_if_the_camera_hangs(ribbon):
    program = """
import sys, time
from cabinet.inputs.faces import Faces
from cabinet.vision.settings import CameraSettings, FaceSettings
faces = Faces(CameraSettings(source="pi", width=320, height=240), FaceSettings())
while not faces.faces:
    faces.poll(time.monotonic())
    time.sleep(0.01)
print(faces.pid, "cv2" in sys.modules, flush=True)
sys.stdin.read()
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        pid, loaded_opencv = game.stdout.readline().split()
        vision = psutil.Process(int(pid))
        mapped = Path(f"/proc/{vision.pid}/maps").read_text()
        ribbon.set("hung")
        time.sleep(0.1)
        game.kill()
    with suppress(psutil.NoSuchProcess):
        eventually(lambda: vision.status() == psutil.STATUS_ZOMBIE)
    assert loaded_opencv == b"False"
    assert "/memfd:facecade-frames" in mapped
    assert "/dev/shm" not in mapped


def test_only_a_filmed_face_gets_a_close_up(game):
    def close_ups():
        return (picture := game.faces.picture()) and [picture.close_ups]

    game.faces.film((None, 0))
    game.until(lambda: (seen := close_ups()) and 0 in seen[0] and any(seen[0][0]))
    game.faces.film(())
    game.until(lambda: close_ups() == [{}] and game.faces.faces)


def test_no_picture_stays_in_memory_while_the_camera_rests(game):
    rgba = game.until(game.faces.picture).rgba
    assert rgba.any()
    game.faces.rest(True)
    game.until(lambda: not rgba.any())
    game.faces.rest(False)
    game.sees_the_same_person()
    game.until(lambda: (picture := game.faces.picture()) and picture.rgba.any())
