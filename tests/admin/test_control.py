import json
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from PIL import Image

from cabinet.admin import control, control_client
from cabinet.admin.control import ControlServer
from cabinet.admin.faults import FaultHistory
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home, find_home
from cabinet.play.controls import Button
from tests.operating import Game, cabinet, running


@pytest.fixture
def home():
    return find_home()


def connected(home):
    link = socket.socket(socket.AF_UNIX)
    link.settimeout(30)
    with control_client.short_address(home.socket) as address:
        link.connect(address)
    return link


def test_status_is_json_or_plain_words(home, capsys):
    with closing(FaultHistory(home.fault_history)) as history:
        history.update(0, {"sound": "the card has gone"})
    with running(home, faults={"camera": "unplugged"}, health={"celsius": 51.25, "hot": False}) as game:
        assert json.loads(cabinet(capsys, "status", "--json").out) == game.state
        text = " ".join(cabinet(capsys, "status").out.split())
    for words in "round (chomp)", "face, score 7", "camera: unplugged", "51.25; hot no", "sound: the card":
        assert words in text


@pytest.mark.parametrize("command", [["status"], ["press", "a"], ["screenshot", "a.png"]])
def test_commands_fail_when_no_cabinet_runs(capsys, command):
    ran = cabinet(capsys, *command)
    assert ran.code == 1
    assert "no cabinet is running" in ran.err


def test_a_press_arrives(home, capsys):
    with running(home) as game:
        assert cabinet(capsys, "press", "START").code == 0
        assert cabinet(capsys, "press", "fire").code == 2
    assert game.pressed == [Button.START]


def test_a_screenshot_is_an_upright_opaque_png(home, capsys, tmp_path):
    file = tmp_path / "screen.png"
    with running(home) as game:
        cabinet(capsys, "screenshot", file)
        assert "cannot be written" in cabinet(capsys, "screenshot", tmp_path / "no" / "a.png").err
        game.picture = (1920, 1080, bytes(1920 * 1080 * 4))
        assert control_client.screenshot(home) == game.picture
        game.picture = None
        assert "no screen yet" in cabinet(capsys, "screenshot", file).err
    with Image.open(file) as picture:
        assert (picture.getpixel((0, 0)), picture.getpixel((1, 1))) == ((255, 0, 0), (0, 0, 255))


def test_the_socket_is_for_user_and_group_however_long_its_path(tmp_path):
    home = Home.at(tmp_path / ("long" * 50))
    with running(home):
        assert control_client.status(home)["frames"] == 120
        assert stat.S_IMODE(home.socket.stat().st_mode) == 0o660
    assert not home.socket.exists()


def test_a_second_cabinet_is_refused_and_a_killed_one_restarts_at_once(home):
    script = (
        "from cabinet.core.paths import find_home; from cabinet.admin.control import ControlServer;"
        "server = ControlServer(find_home(), None); print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=-1, stdout=-1) as first:
        try:
            first.stdout.readline()
            with pytest.raises(CabinetError, match="already running"):
                ControlServer(home, Game())
        finally:
            first.kill()
    assert home.socket.exists()
    with pytest.raises(control_client.NotRunningError):
        control_client.status(home)
    with running(home):
        assert control_client.status(home)["scene"] == "round"


@pytest.mark.parametrize(
    "sent", [b"\n", b"\xff\n", b"[" * 2000, b"[]\n", b'{"command": "press", "button": "x"}\n'], ids=range(5)
)
def test_a_bad_request_gets_an_error(home, sent):
    with running(home), connected(home) as link:
        link.sendall(sent)
        assert "a request is" in json.loads(link.recv(1000))["error"]


def test_silent_and_slow_clients_hold_up_nobody(home):
    with running(home) as game, ExitStack() as clients:
        game.picture = (1920, 1080, bytes(1920 * 1080 * 4))
        clients.enter_context(connected(home))
        clients.enter_context(connected(home)).sendall(b'{"command": "screenshot"}\n')
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: control_client.press(home, Button.A), range(40)))
    assert len(game.pressed) == 40


def test_clients_past_the_limit_are_turned_away(home, monkeypatch):
    monkeypatch.setattr(control, "MOST_CLIENTS", 2)
    monkeypatch.setattr(control, "CLIENT_S", 30)
    with running(home), connected(home), connected(home), connected(home) as third:
        assert b"too many" in third.recv(1000)


def test_a_frozen_cabinet_says_so_and_drops_the_press(home, monkeypatch):
    monkeypatch.setattr(control, "ANSWER_S", 0.05)
    game = Game()
    with closing(ControlServer(home, game)) as server:
        with pytest.raises(CabinetError, match="frozen"):
            control_client.press(home, Button.A)
        server.poll(0)
    assert game.pressed == []


def test_a_bug_in_a_handler_does_not_stop_the_frames(home):
    with running(home) as game:
        game.picture = ()
        with pytest.raises(CabinetError, match="ValueError"):
            control_client.screenshot(home)
        assert control_client.status(home)


def test_a_folder_that_cannot_be_written_costs_only_the_socket(tmp_path):
    (tmp_path / "file").touch()
    with closing(ControlServer(Home.at(tmp_path / "file" / "home"), Game())) as server:
        server.poll(0)
        assert "no control socket" in server.fault
