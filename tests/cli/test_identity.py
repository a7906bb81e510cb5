import socket
import tomllib
from pathlib import Path

import pytest

from cabinet.admin.metrics_server import CabinetCollector
from cabinet.core.paths import find_home
from cabinet.settings.sections import CabinetSettings
from tests.operating import cabinet, running


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert cabinet(capsys, "--version").out == f"Facecade {project['version']}\n"


def test_the_name_is_the_host_name_until_one_is_given():
    assert CabinetSettings().shown_name == socket.gethostname()
    assert CabinetSettings(name="Foyer").shown_name == "Foyer"


def test_metrics_give_the_name_and_version():
    with running(find_home(), name="Hall", version="9.9"):
        metrics = {it.name: it for it in CabinetCollector(find_home()).collect()}
    assert metrics["facecade_info"].samples[0].labels == {"name": "Hall", "version": "9.9"}


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("gb", '"GB"'),
        ("UK", '"GB"'),
        ("Off", '"off"'),
        ("on", "country"),
        ("true", "country"),
        ("no", "Norway"),
    ],
)
def test_the_hotspot_needs_a_country(capsys, typed, answer):
    ran = cabinet(capsys, "config", "set", "phones.hotspot", typed)
    assert answer in (ran.out if answer[0] == '"' else ran.err)
