"""Metrics have no password, so they stay on this computer until the operator names an address."""

from contextlib import closing

import pytest

from cabinet.admin.metrics_server import MetricsServer
from cabinet.core.paths import find_home
from cabinet.settings.live import in_force
from tests.operating import cabinet

FIRST_RELEASES = """version = 1

[metrics]
# Serve /metrics. Anybody who can reach the port can read them.
# (true or false; default false)
enabled = false

# The IP address to listen on. "0.0.0.0" is every network.
# (text; default "0.0.0.0")
address = "0.0.0.0"
"""


def listens_on(home):
    settings = in_force(home).metrics.model_copy(update={"port": 0})
    with closing(MetricsServer(settings, home)) as server:
        return server.socket.getsockname()[0]


@pytest.mark.parametrize(
    "stored", [None, FIRST_RELEASES, FIRST_RELEASES.replace("\n", "\r\n")], ids=["new", "upgraded", "CRLF"]
)
def test_they_listen_on_this_computer_alone_until_an_address_is_named(capsys, stored):
    home = find_home()
    if stored:
        home.settings_file.write_bytes(stored.encode())

    assert cabinet(capsys, "config", "set", "metrics.enabled", "true").code == 0
    assert listens_on(home) == "127.0.0.1"

    assert cabinet(capsys, "config", "set", "metrics.address", "0.0.0.0").code == 0
    assert in_force(home).metrics.address == "0.0.0.0"


def test_an_address_that_was_named_before_the_upgrade_is_kept():
    home = find_home()
    home.settings_file.write_text(FIRST_RELEASES.replace('address = "0.0.0.0"', 'address = "127.0.0.2"'))
    assert listens_on(home) == "127.0.0.2"
