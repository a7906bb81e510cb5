"""A real `cabinet run` that also notes what reaches the first seat, which status does not tell."""

import pickle
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from cabinet.admin import control_client
from cabinet.cli.main import main
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.play.command import ZERO
from cabinet.play.controls import AT_REST
from cabinet.settings import editing
from cabinet.visit.seating import Seating
from tests.phones.host import free_port, until


def _notes():
    return find_home().run_dir / "controls.txt"


def _answer():
    """On a busy computer, a cabinet that is compiling its shaders can seem frozen."""
    with suppress(CabinetError):
        return control_client.status(find_home())
    return None


class Watched:
    def status(self):
        return until(_answer)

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
    cabinet = Watched()
    cabinet.change(
        {"phones.host": "127.0.0.1", "phones.port": free_port(), "play.tutorial": "off"} | settings
    )
    _notes().touch()
    command = [sys.executable, "-m", __name__, "run", "--headless", "--size", size, "--camera", camera]
    with subprocess.Popen([*command, "--seed", "1"], cwd=Path(__file__).parents[2]) as process:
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


if __name__ == "__main__":
    with _notes().open("a", buffering=1) as file:
        _note_each_tick(file)
        main()
