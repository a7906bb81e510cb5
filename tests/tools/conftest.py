import shutil
from types import SimpleNamespace

import pytest

from tests.tools.computer import Computer, make_source


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """Fresh from the Imager."""
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=20 << 30))
    monkeypatch.setenv("SUDO_USER", "ada")
    return Computer(tmp_path / "pi")


@pytest.fixture
def source(tmp_path):
    return make_source(tmp_path / "source")


@pytest.fixture
def exhibit(pi, source):
    """Installed, running, and played on."""
    pi.installer(source)
    pi.boot()
    pi.put("/var/lib/facecade/settings.toml", "[sound]\nvolume = 33\n")
    pi.put("/var/lib/facecade/scores.db", "scores")
    return pi
