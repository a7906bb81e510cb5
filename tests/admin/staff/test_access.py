"""Who gets what from the staff page's port."""

import logging
from contextlib import closing

import pytest

from cabinet.admin.staff.actions import Actions
from cabinet.admin.staff.pairing import MOST_TRIES
from cabinet.settings import editing
from cabinet.settings.live import in_force
from tests.admin.staff.served import KEY, SECRET, Served

VISITOR = "v" * 64
LOUD = {"values": {"sound.volume": 100}}


def test_a_visitors_phone_gets_nothing_from_any_route(page):
    views = [f"/api/{it}" for it in ("overview", "health", "event", "scores", "aim")]
    actions = [f"/api/{it}" for it in (*Actions(page.home, print).by_name, "close", "upload/look.logo")]

    answers = [page.ask(it, key=VISITOR) for it in ("/access", *views)]
    answers += [page.ask(it, LOUD, key="") for it in actions]

    assert set(answers) == {(403, ""), (429, "")}
    assert page.ask("/access")[1]["phase"] == "open"


def test_a_link_works_once_and_its_key_only_from_its_own_address(page):
    assert page.pair(key=VISITOR) == 403
    assert page.ask("/api/overview", key=VISITOR)[0] == 403
    assert page.ask("/api/overview", source="127.0.0.2")[0] == 403


def test_an_unused_link_expires(invited):
    invited.now += 10 * 60

    assert invited.pair() == 403


def test_access_ends_after_half_an_hour_however_busy(page):
    page.now += 30 * 60 - 1
    assert page.ask("/api/event")[0] == 200
    page.now += 1
    assert page.ask("/api/event")[0] == 403


def test_staff_can_close_it(page):
    assert page.act("close")[0] == 200
    assert page.ask("/api/event")[0] == 403


@pytest.mark.parametrize(("waited_s", "status"), [(59, 200), (60, 403)])
def test_a_scan_gives_nothing_until_a_timely_press(waited_s, status):
    with closing(Served(needs_press=True)) as page:
        page.pairing.confirm()  # Too early to count.
        assert page.pair() == 200
        assert page.ask("/access")[1]["number"] == page.pairing.number
        assert page.ask("/api/event")[0] == page.ask("/api/change_settings", LOUD)[0] == 403
        page.now += waited_s
        page.pairing.confirm()
        assert page.ask("/api/event")[0] == status


def test_guessing_bars_only_the_guesser(invited):
    statuses = [invited.pair(f"guess é {n}", source="127.0.0.2") for n in range(MOST_TRIES)]

    assert statuses[-2:] == [403, 429]
    assert invited.pair(source="127.0.0.2") == 429
    assert invited.pair() == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:8420"},
        {"Host": "rebound.example.org", "Origin": "http://rebound.example.org"},
        {"Host": "127.0.0.1.example.org"},
    ],
)
def test_another_origin_gets_nothing_even_with_the_key(page, headers):
    assert page.ask("/api/change_settings", LOUD, **headers) == page.ask("/", **headers) == (403, "")
    assert in_force(page.home).sound.volume == 80


def test_a_tunnel_may_end_at_another_port(page):
    assert page.ask("/api/event", Host="localhost:9000", Origin="http://localhost:9000")[0] == 200


@pytest.mark.parametrize(
    ("body", "status"), [(b"[", 400), (b"[" * 4000, 400), ({"values": 3}, 400), ({}, 400), (b" " * 5000, 413)]
)
def test_a_malformed_request_is_refused(page, body, status):
    assert page.ask("/api/change_settings", body)[0] == status


def test_changes_are_logged_and_no_secret_is_logged_or_sent(invited, caplog):
    caplog.set_level(logging.INFO)
    editing.change(invited.home, {"phones.wifi_password": "hunter2hunter2"})
    invited.home.presets.mkdir()
    (invited.home.presets / "guests.toml").write_text('phones.wifi_password = "swordfish99"')

    answers = [invited.ask("/pair", {"secret": SECRET}), invited.set({"sound.volume": 30})]
    answers += [invited.ask("/"), invited.ask("/api/overview"), invited.act("apply_preset", name="guests")]

    assert {status for status, _ in answers} == {200}
    assert "sound.volume = 30" in caplog.text
    assert "preset 'guests'" in caplog.text
    assert not [it for it in (SECRET, KEY, "hunter2", "swordfish") if it in f"{answers}{caplog.text}"]
