import shlex

import pytest

from tools.host.errors import ToolError

ON = ("hotspot", "on", "--country", "gb")
RULES = "/etc/facecade-hotspot.nft"
DEVICES = "DEVICE,TYPE,CONNECTION"


def connection(computer):
    words = shlex.split(computer.ran("nmcli connection add")[0])[3:]
    return dict(zip(words[::2], words[1::2], strict=True))


def test_the_firewall_stands_before_the_radio_starts_and_the_code_comes_last(exhibit, source):
    exhibit.installer(source, *ON)

    steps = ("restart facecade-firewall", "iw reg set GB", "connection up", "phones.host 10.42.0.1")
    places = [exhibit.commands.index(exhibit.ran(step)[0]) for step in steps]
    assert places == sorted(places)
    assert "ip daddr 10.42.0.1 tcp dport 8420 accept" in exhibit.text(RULES)
    assert "tcp dport 8421 socket transparent 0 accept" in exhibit.text(RULES)
    assert connection(exhibit)["wifi-sec.pmf"] == "disable"
    assert exhibit.ran(f"phones.wifi_password {connection(exhibit)['wifi-sec.psk']}")


def test_a_name_and_a_password_stay_text(exhibit, source):
    name, password = "Café $(x); 'Spiel'", '--a "b" \\c'

    exhibit.installer(source, *ON, "--name", name, f"--password={password}")

    assert (connection(exhibit)["ssid"], connection(exhibit)["wifi-sec.psk"]) == (name, password)
    assert exhibit.ran(shlex.join(["--", "phones.wifi_password", password, "phones.wifi_name", name]))


def test_the_installers_own_wifi_is_replaced_only_when_told(exhibit, source, capsys):
    exhibit.answers[DEVICES] = "wlan0:wifi:Office: 2nd floor"

    with pytest.raises(ToolError, match="--yes"):
        exhibit.installer(source, *ON)
    assert "replaces “Office: 2nd floor”" in capsys.readouterr().err
    assert not exhibit.ran("nmcli connection")

    exhibit.installer(source, *ON, "--yes")
    assert connection(exhibit)["ifname"] == "wlan0"


def test_an_idle_adapter_is_preferred(exhibit, source):
    exhibit.answers[DEVICES] = "wlan0:wifi:Office\nwlan1:wifi:"

    exhibit.installer(source, *ON)

    assert connection(exhibit)["ifname"] == "wlan1"


def test_a_hotspot_that_does_not_start_is_removed_and_never_advertised(exhibit, source):
    before = exhibit.files()
    exhibit.failing = ["connection up"]

    with pytest.raises(ToolError, match="did not start"):
        exhibit.installer(source, *ON)

    assert exhibit.files() == before
    assert not exhibit.ran("config set")


@pytest.mark.parametrize(
    ("arguments", "answers", "cause"),
    [
        (ON[:2], {}, "--country"),
        ((*ON, "--password", "short"), {}, "8 to 63"),
        ((*ON, "--name", "ü" * 17), {}, "1 to 32 bytes"),
        ((*ON, "--interface", "eth0"), {}, "not a Wi-Fi adapter"),
        (ON, {DEVICES: "eth0:ethernet:Wired"}, "no Wi-Fi adapter"),
        (ON, {"config get phones.port": "0"}, "fixed port"),
    ],
)
def test_a_mistake_changes_nothing(exhibit, source, arguments, answers, cause):
    before = exhibit.files()
    exhibit.answers |= answers

    with pytest.raises(ToolError, match=cause):
        exhibit.installer(source, *arguments)

    assert exhibit.files() == before
    assert not exhibit.ran("nmcli connection")
