import http.client
import shutil
import socket
import subprocess
from contextlib import closing

import pytest

from cabinet.admin.metrics import Metrics
from cabinet.core.paths import find_home
from cabinet.play.controls import InputKind
from cabinet.settings.sections import MetricsSettings
from cabinet.storage.store import Store
from cabinet.storage.usage import Tally
from tests.operating import eventually, running


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder


@pytest.fixture
def settings(taken):
    return MetricsSettings(enabled=True, address="127.0.0.1", port=taken.getsockname()[1])


def get(settings, path="/metrics"):
    with closing(http.client.HTTPConnection("127.0.0.1", settings.port, timeout=30)) as link:
        link.request("GET", path)
        reply = link.getresponse()
        return reply.status, reply.read().decode()


@pytest.fixture
def scraped(taken, settings):
    home = find_home()
    with closing(Store(home.database)) as store:
        store.record_buttons({"panel1.a": 4}, [])
        store.record_visit("chomp", [InputKind.FACE])
        store.record_round("chomp", [InputKind.FACE, InputKind.FACE], 30)
        store.count(Tally.TUTORIAL_DROPPED)
    taken.close()
    state = {"faults": {'odd "name"\n': "gone"}, "health": {"celsius": 61.5}}
    with running(home, **state), closing(Metrics(settings, home)) as metrics:
        eventually(lambda: metrics.status()["port"], metrics.poll)
        return get(settings)[1]


def test_a_scrape_has_the_state_and_the_counts(scraped):
    assert {
        "facecade_up 1.0",
        "facecade_players 1.0",
        "facecade_faults 1.0",
        "facecade_temperature_celsius 61.5",
        'facecade_rounds_total{game="chomp"} 1.0',
        'facecade_plays_total{game="chomp",input="face"} 2.0',
        'facecade_presses_total{button="panel1.a"} 4.0',
        'facecade_tutorials_total{event="dropped"} 1.0',
    } <= set(scraped.splitlines())


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs promtool, which tools/test installs")
def test_promtool_accepts_them(scraped):
    ran = subprocess.run(["promtool", "check", "metrics"], input=scraped, text=True, capture_output=True)
    assert (ran.returncode, ran.stdout + ran.stderr) == (0, "")


def test_they_are_off_by_default_wait_for_a_taken_port_and_can_be_turned_off(taken, settings):
    with closing(Metrics(MetricsSettings(), find_home())) as metrics:
        metrics.poll(0)
        assert (metrics.status(), metrics.fault) == ({"port": None}, None)

        metrics.apply(settings)
        assert "already in use" in eventually(lambda: metrics.fault, metrics.poll)
        taken.close()
        eventually(lambda: not metrics.fault, metrics.poll)
        assert "facecade_up 0.0" in get(settings)[1]
        assert get(settings, "/")[0] == 404

        metrics.apply(MetricsSettings())
        eventually(lambda: not metrics.status()["port"], metrics.poll)
    with pytest.raises(ConnectionRefusedError):
        get(settings)
