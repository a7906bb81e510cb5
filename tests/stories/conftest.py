import pytest
from gpiozero.pins.mock import MockFactory

from cabinet.core.paths import find_home
from cabinet.graphics.window import Mode
from cabinet.lab.soak.faults import Thermometer
from cabinet.runtime.devices import Launch
from cabinet.runtime.machine import Machine
from cabinet.settings import editing
from cabinet.sound import client
from tests.stories.cabinet import Cabinet

ATTRACT_THEME = client.theme_files()["attract"]


@pytest.fixture
def start(monkeypatch):
    """The whole cabinet, on mock pins and a fake clock. Settings are given as in `play__bots="hard"`."""
    started = []
    # Each story's sound process would decode every game's theme, which tests/sound listens to.
    monkeypatch.setattr(client, "theme_files", lambda: {"attract": ATTRACT_THEME})

    def make(unattended=False, camera="none", record_sound=None, **settings):
        home, pins, thermometer = find_home(), MockFactory(), Thermometer()
        changes = {"phones__enabled": False, **settings}
        editing.change(home, {key.replace("__", "."): value for key, value in changes.items()})
        launch = Launch(Mode.HEADLESS, (320, 180), camera, 0, record_sound, unattended, pins, thermometer)
        started.append(Cabinet(Machine(home, launch), home, pins, thermometer))
        started[-1].advance(1)
        return started[-1]

    yield make
    for cabinet in started:
        cabinet.machine.close()


@pytest.fixture
def cabinet(start):
    return start()
