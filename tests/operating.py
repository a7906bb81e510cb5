"""What the tests of settings, scores and the control socket share."""

import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from unittest import mock

from cabinet.admin import control_client
from cabinet.admin.control import ControlServer
from cabinet.cli.main import main
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home

PATIENCE_S = 90
"""It is only there to end a failing test."""


def eventually(condition, poll=None):
    """Wait for a thread or a process."""
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        if poll:
            poll(time.monotonic())
        if result := condition():
            return result
        time.sleep(0.01)
    raise AssertionError("it never happened")


def status():
    """Waits for it: on a busy computer, a cabinet that is compiling its shaders can seem frozen."""

    def answer():
        with suppress(CabinetError):
            return control_client.status(find_home())
        return None

    return eventually(answer)


@dataclass
class Ran:
    code: int
    out: str
    err: str


def cabinet(capsys, *arguments):
    """Run the real command line in this process."""
    capsys.readouterr()
    code, message = 0, ""
    with mock.patch.object(sys, "argv", ["cabinet", *map(str, arguments)]):
        try:
            main()
        except SystemExit as stop:
            code, message = (1, stop.code) if isinstance(stop.code, str) else (stop.code, "")
    out, err = capsys.readouterr()
    return Ran(code, out, err + message)


class Game:
    """Stands in for the frame loop's end of the control socket."""

    def __init__(self, **state):
        self.pressed = []
        self.picture = (2, 2, bytes([255, 0, 0, 0] * 2 + [0, 0, 255, 0] * 2))
        self.state = {
            "scene": "round",
            "game": "chomp",
            "players": [{"seat": 0, "input": "face", "score": 7}, {"seat": 1, "input": "bot", "score": 2}],
            "camera": "ok",
            "display": "ok",
            "vision_pid": None,
            "vision": {"people": []},
            "name": "Foyer",
            "version": "1.2.3",
            "frames": 120,
            "phone_url": None,
            "faults": {},
            "missing": {},
            **state,
        }

    def status(self):
        return self.state

    def press(self, button):
        self.pressed.append(button)

    def screenshot(self):
        if self.picture is None:
            raise CabinetError("there is no screen yet")
        return self.picture


@contextmanager
def running(home, **state):
    game = Game(**state)
    server = ControlServer(home, game)
    stop = threading.Event()

    def frames():
        while not stop.wait(0.005):
            server.poll(0)

    thread = threading.Thread(target=frames)
    thread.start()
    try:
        yield game
    finally:
        stop.set()
        thread.join()
        server.close()
