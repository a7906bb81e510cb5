"""A real `cabinet run` that also notes what reaches the first seat, which status does not tell."""

import os
import pickle
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from cabinet.cli.main import main
from cabinet.core.paths import find_home
from cabinet.play.command import ZERO
from cabinet.play.controls import AT_REST
from cabinet.settings import editing
from cabinet.visit.lobby import Lobby
from cabinet.visit.seating import Seating
from tests.operating import status
from tests.phones.host import reserved_port, until

_LOBBY_WAITS = "TEST_LOBBY_WAITS"


def _notes():
    return find_home().run_dir / "controls.txt"


class Watched:
    def status(self):
        return status()

    def change(self, settings):
        editing.change(find_home(), settings)

    def reach(self, scene):
        until(lambda: self.status()["scene"] == scene)

    @property
    def history(self):
        """The seat's controls, each time that they changed or moved the view."""
        *whole_lines, _ = _notes().read_text().split("\n")
        return [AT_REST, *(pickle.loads(bytes.fromhex(line)) for line in whole_lines)]

    def controls(self):
        return self.history[-1]


@contextmanager
def watched_cabinet(settings, size="320x180", camera="none"):
    """With no camera its lobby waits for Start, however slowly the test works."""
    cabinet = Watched()
    _notes().touch()
    command = [sys.executable, "-m", __name__, "run", "--headless", "--size", size, "--camera", camera]
    environment = os.environ | ({_LOBBY_WAITS: "1"} if camera == "none" else {})
    with reserved_port() as port:
        cabinet.change({"phones.host": "127.0.0.1", "phones.port": port, "play.tutorial": "off"} | settings)
        with subprocess.Popen(
            [*command, "--seed", "1"], cwd=Path(__file__).parents[2], env=environment
        ) as process:
            try:
                until(lambda: cabinet.status()["phone_url"])
                yield cabinet
                assert "game" not in cabinet.status()["faults"]
            finally:
                process.terminate()


def _note_each_tick(notes):
    tick = Seating.tick

    def noted(seating, controllers):
        tick(seating, controllers)
        seat = seating.seats.get(0)
        if seat and (seat.controls != seat.before or seat.controls.drag != ZERO):
            notes.write(f"{pickle.dumps(seat.controls).hex()}\n")

    Seating.tick = noted


def _stop_the_lobbys_clock():
    tick = Lobby.tick

    def waiting(lobby):
        lobby._left_s = lobby._whole_s
        return tick(lobby)

    Lobby.tick = waiting


if __name__ == "__main__":
    if _LOBBY_WAITS in os.environ:
        _stop_the_lobbys_clock()
    with _notes().open("a", buffering=1) as file:
        _note_each_tick(file)
        main()
