"""The staff page's real process, opened from the service menu with the cabinet's own buttons."""

import json

import pytest

from tests.admin.staff.served import ask


def test_a_scan_and_a_press_let_a_phone_in_and_the_port_closes_with_the_access(start):
    cabinet = start(staff__port=0, phones__host="127.0.0.1", phones__wifi_name="Museum")
    access = cabinet.machine.devices.staff
    cabinet.tap("service")
    for _ in range(3):
        cabinet.tap("panel1_up")
    assert cabinet.machine.show.menu.page.title == "menu.staff.title"
    cabinet.tap("panel1_a")
    cabinet.eventually(lambda: access.code)
    port, secret = access.progress.port, access.code.partition("#")[2]
    assert "2. Scan" in cabinet.screen()[1]
    assert secret not in json.dumps(cabinet.status)

    number = ask(port, "/pair", {"secret": secret})[1]["number"]
    cabinet.eventually(lambda: access.progress.number)
    assert str(number) in cabinet.screen()[1]
    assert ask(port, "/api/event")[0] == 403
    cabinet.tap("panel1_a")
    cabinet.eventually(lambda: cabinet.status["staff"]["state"] == "open")
    cabinet.tap("service")
    assert ask(port, "/api/change_settings", {"values": {"sound.volume": 20}})[0] == 200
    cabinet.eventually(lambda: cabinet.machine.settings.current.sound.volume == 20)

    ask(port, "/api/close", {})
    cabinet.eventually(lambda: cabinet.status["staff"]["state"] == "closed")
    access.close()  # Waits for the process to go.
    with pytest.raises(ConnectionRefusedError):
        ask(port, "/")

    access.invite(needs_press=True)
    cabinet.advance(2)
    assert cabinet.status["staff"]["state"] == "closed", "a code that is not on the screen must end"
