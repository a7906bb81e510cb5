import os
from functools import cache
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from cabinet.art.stage import Stage
from cabinet.graphics.window import Mode, Window
from cabinet.play.words import Words
from cabinet.sound import themes
from cabinet.sound.client import theme_files

# Mesa is held to what a Pi's GPU offers.
os.environ |= {
    "MESA_GL_VERSION_OVERRIDE": "3.1",
    "MESA_GLSL_VERSION_OVERRIDE": "140",
    "MESA_GLES_VERSION_OVERRIDE": "3.1",
}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[*HealthCheck],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "faces").is_dir():
        pytest.skip("needs the outside test files in ../shared")
    return folder


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test may find a real cabinet's settings, scores or socket."""
    monkeypatch.setenv("CABINET_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)


@pytest.fixture(scope="session", autouse=True)
def _built_in_themes_are_decoded_once():
    """Each `cabinet doctor` and `cabinet config check` decodes them all, which takes over a second."""
    built_in, decode = set(theme_files().values()), themes.decode_theme
    once = cache(decode)
    with mock.patch.object(themes, "decode_theme", lambda path: (once if path in built_in else decode)(path)):
        yield


@pytest.fixture(scope="module")
def window():
    opened = Window(Mode.HEADLESS)
    yield opened
    opened.close()


@pytest.fixture
def stage(window):
    """Draws through real Mesa. `tests.pictures.render` makes a frame with it."""
    window.canvas.begin((1280, 720))
    window.canvas.written = None
    return Stage(window.canvas, Words())
