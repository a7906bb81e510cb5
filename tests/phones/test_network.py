import asyncio
import socket
from types import SimpleNamespace

import psutil
import pytest
from pydantic import ValidationError

from cabinet.core.errors import CabinetError
from cabinet.phones import network, server
from cabinet.phones.checkup import check_network
from cabinet.phones.codes import wifi_code
from cabinet.phones.messages import ServerAddress
from cabinet.phones.settings import PhoneSettings
from tests.phones.host import soon

ROUTES = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wlan0\t00000000\t0102A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0101A8C0\t0003\t0\t0\t100\t00000000\t0\t0\t0
usb0\t0003A8C0\t00000000\t0001\t0\t0\t1\t00FFFFFF\t0\t0\t0
"""


@pytest.fixture
def interfaces(monkeypatch, tmp_path):
    """Stands in for psutil: a name gives an address and whether its link is up."""
    table = {"lo": ("127.0.0.1", True), "docker0": ("172.17.0.1", True)}

    def addresses():
        return {
            name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, (ip, _) in [*table.items()]
        }

    def links():
        return {name: SimpleNamespace(isup=up) for name, (_, up) in [*table.items()]}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(psutil, "net_if_stats", links)
    monkeypatch.setattr(network, "ROUTES", tmp_path / "route")
    network.ROUTES.write_text(ROUTES)
    return table


def test_the_network_with_the_best_default_route_is_shown(interfaces):
    interfaces["usb0"] = ("192.168.3.5", True)
    assert network.own_address("") == "192.168.3.5"
    interfaces["wlan0"] = ("192.168.2.5", True)
    assert network.own_address("") == "192.168.2.5"
    interfaces["eth0"] = ("192.168.1.5", True)
    assert network.own_address("") == "192.168.1.5"
    interfaces["eth0"] = ("192.168.1.5", False)
    assert network.own_address("") == "192.168.2.5"


def test_containers_and_a_failed_dhcp_are_no_network(interfaces):
    interfaces["eth0"] = ("169.254.3.4", True)
    with pytest.raises(CabinetError, match="no network"):
        check_network(PhoneSettings(), running=True)


def test_a_hotspot_is_shown_only_while_it_is_up(interfaces):
    hotspot = PhoneSettings(host="10.42.0.1")
    interfaces["eth0"] = ("192.168.1.5", True)
    with pytest.raises(CabinetError, match=r"10\.42\.0\.1"):
        check_network(hotspot, running=True)
    interfaces["wlan0"] = ("10.42.0.1", True)
    assert "10.42.0.1, port 8420" in check_network(hotspot, running=True)


def test_the_server_follows_a_network_that_comes_changes_and_goes(interfaces, monkeypatch):
    monkeypatch.setattr(server, "NETWORK_CHECK_S", 0.01)
    monkeypatch.setattr(server, "listen", lambda _, port: network.listen("127.0.0.1", port))
    told = [ServerAddress()]

    async def story():
        hub = SimpleNamespace(options=SimpleNamespace(settings=PhoneSettings(port=0)))
        task = asyncio.create_task(server.stay_reachable(told.append, hub, asyncio.Protocol))
        await soon(lambda: "no network" in (told[-1].fault or ""))
        for address in ("192.168.1.5", "192.168.1.77"):
            interfaces["eth0"] = (address, True)
            await soon(lambda address=address: (told[-1].origin or "").startswith(f"http://{address}:"))
        del interfaces["eth0"]
        await soon(lambda: told[-1].origin is None)
        task.cancel()

    asyncio.run(story())
    assert len({reach.origin.rpartition(":")[2] for reach in told if reach.origin}) == 1


def test_the_doctor_finds_a_busy_port_unless_it_is_the_cabinets_own():
    with socket.create_server(("127.0.0.1", 0)) as other:
        settings = PhoneSettings(host="127.0.0.1", port=other.getsockname()[1])
        with pytest.raises(CabinetError, match="another program"):
            check_network(settings, running=False)
        assert str(settings.port) in check_network(settings, running=True)


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("Arcade", "let me in", "WIFI:T:WPA;S:Arcade;P:let me in;;"),
        ('a;b,c:"d"', "back\\slash", 'WIFI:T:WPA;S:a\\;b\\,c\\:\\"d\\";P:back\\\\slash;;'),
        ("Café", "", "WIFI:T:nopass;S:Café;;"),
        ("", "left over", None),
    ],
)
def test_the_wifi_code(name, password, code):
    assert wifi_code(name, password) == code


@pytest.mark.parametrize(("typed", "host"), [(" 10.42.0.1 ", "10.42.0.1"), ("0.0.0.0", ""), (" ", "")])
def test_a_host_as_people_type_it(typed, host):
    assert PhoneSettings(host=typed).host == host


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("host", "pi.local", "IPv4"),
        ("wifi_name", "é" * 17, "32 bytes"),
        ("wifi_password", "short", "8 to 63"),
    ],
)
def test_a_setting_that_no_phone_could_use_is_refused(key, value, cause):
    with pytest.raises(ValidationError, match=cause):
        PhoneSettings(**{key: value})
