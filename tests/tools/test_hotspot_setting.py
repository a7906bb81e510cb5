"""The hotspot as `phones.hotspot` asks for it, from a laptop or a backup."""

import json
import re
import subprocess

import pytest

from tests.tools.test_hotspot import DEVICES, RULES, connection
from tools.installer import hotspot, read_only

OUTCOME = "/run/facecade-hotspot.json"
UP = {"hotspot": "GB", "host": hotspot.ADDRESS, "wifi_name": "Foyer", "wifi_password": "open sesame"}


@pytest.fixture
def follow(exhibit, source):
    def with_settings(wifi_password="", **phones):
        phones = {"hotspot": "", "host": "", "wifi_name": "", "port": 8420} | phones
        exhibit.answers["show phones"] = json.dumps({f"phones.{key}": it for key, it in phones.items()})
        exhibit.answers["get phones.wifi_password"] = wifi_password
        exhibit.commands.clear()
        hotspot.follow_settings(exhibit, source)
        return json.loads(exhibit.read(exhibit.path(OUTCOME)) or "null")

    return with_settings


def test_a_country_is_enough_and_the_network_is_never_open(exhibit, follow):
    assert follow(hotspot="gb") == {"ok": True, "message": "The hotspot “Facecade” is on"}

    password = connection(exhibit)["wifi-sec.psk"]
    assert len(password) >= 12
    assert exhibit.ran("config set", f"phones.wifi_password {password}", "phones.host 10.42.0.1")
    assert exhibit.ran("iw reg set GB")


def test_the_boot_partition_is_written_only_for_another_country(exhibit, follow):
    follow(hotspot="gb")
    assert not exhibit.ran("raspi-config")

    follow(hotspot="de")
    assert exhibit.commands[exhibit.commands.index("raspi-config nonint do_wifi_country DE") + 1] == "sync"


@pytest.mark.parametrize("kept", [False, True])
def test_the_unit_runs_for_a_hotspot_that_the_card_has_kept(exhibit, follow, source, kept):
    if kept:
        follow(**UP)
        exhibit.remove(exhibit.path(OUTCOME))
    unit = (source / "systemd/facecade-hotspot.service").read_text()
    condition = re.search("^ExecCondition=/bin/sh -c '(.*)'$", unit, re.MULTILINE)[1]

    done = subprocess.run(["sh", "-c", condition.replace(" /", " ./")], cwd=exhibit.root, check=False)

    assert (done.returncode == 0) == kept


def test_it_is_restarted_only_for_a_change_of_its_own(exhibit, follow):
    follow(**UP)
    assert connection(exhibit)["wifi-sec.psk"] == "open sesame"

    assert follow(**UP)["ok"]
    assert not exhibit.ran("nmcli") + exhibit.ran("config set")

    follow(**UP, port=9000)
    assert "dport 9000" in exhibit.text(RULES)


@pytest.mark.parametrize(
    ("failing", "answers", "phones", "cause"),
    [
        ([], {DEVICES: "eth0:ethernet:Wired"}, {}, "no Wi-Fi adapter"),
        ([], {}, {"wifi_password": "short"}, "8 to 63"),
        (["connection up"], {}, {}, "it broke"),
    ],
)
def test_a_failure_is_told_and_leaves_the_settings_for_the_next_try(
    exhibit, follow, failing, answers, phones, cause
):
    exhibit.failing = failing
    exhibit.answers |= answers

    outcome = follow(**UP | phones)

    assert not outcome["ok"]
    assert cause in outcome["message"]
    assert not exhibit.path(RULES).exists()
    assert not exhibit.ran("config set") + exhibit.ran("config reset")


def test_a_failed_command_does_not_put_the_password_on_the_screen(exhibit, follow, monkeypatch):
    execute = exhibit.execute
    monkeypatch.setattr(exhibit, "execute", lambda it, **to: (1, "") if "add" in it else execute(it, **to))

    assert follow(**UP)["message"] == "The hotspot did not start: nmcli failed"


@pytest.mark.parametrize("off", ["off", ""])
def test_it_is_switched_off_again(exhibit, follow, off):
    follow(**UP)

    assert follow(**UP | {"hotspot": off}) is None
    assert not exhibit.path(RULES).exists()
    assert exhibit.ran("config reset phones.host")


def test_switching_it_off_keeps_the_venues_network_in_the_settings(exhibit, follow):
    follow(**UP)

    follow(hotspot="off", wifi_name="Museum guests")

    assert not exhibit.ran("config reset")


def test_a_hotspot_from_before_the_setting_is_left_alone(exhibit, follow):
    exhibit.put(RULES, "rules")

    follow(**UP | {"hotspot": ""})

    assert exhibit.path(RULES).exists()
    assert not exhibit.ran("config reset")


def test_a_read_only_card_sets_the_country_without_writing_to_the_boot_partition(exhibit, follow):
    read_only.set_switch(exhibit)
    exhibit.answers["--output=FSTYPE /"] = "overlay"

    follow(hotspot="de")

    assert exhibit.ran("iw reg set DE")
    assert not exhibit.ran("raspi-config")


def test_two_letters_that_name_no_country_are_refused(exhibit, follow):
    exhibit.put("/usr/share/zoneinfo/iso3166.tab", "# Codes\nGB\tBritain (UK)\n")

    follow(hotspot="uk")

    assert "UK is not a country" in exhibit.text(OUTCOME)
    assert not exhibit.ran("connection add")
