import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from cabinet.admin.heartbeat import Beat, Heartbeat, send
from cabinet.settings.heartbeat import HeartbeatSettings
from cabinet.settings.keys import keys
from cabinet.settings.values import InvalidError, build
from tests.operating import PATIENCE_S

TOKEN = "s3cret-token"


class Monitor(BaseHTTPRequestHandler):
    def answer(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.requests.append((self.command, self.path, body.decode()))
        server.asked.set()
        if server.hangs:
            with suppress(OSError):
                while not server.released.wait(0.05):
                    self.wfile.write(server.drip)
            return
        self.send_response(server.status)
        self.send_header("Location", f"{server.origin}/elsewhere")
        self.end_headers()
        self.wfile.write(server.body)

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *details):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Monitor) as server:
        server.origin, server.requests = f"http://127.0.0.1:{server.server_port}", []
        server.status, server.body, server.hangs, server.drip = 200, b"OK", False, b""
        server.asked, server.released = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def test_healthchecks_is_told_of_a_fault_at_its_fail_address(server):
    url = f"{server.origin}/ping/{TOKEN}/?create=1"
    assert send(Beat(url, True, "Foyer: OK")) is None
    assert send(Beat(url, False, "Café: camera: gone")) is None
    assert server.requests == [
        ("POST", f"/ping/{TOKEN}?create=1", "Foyer: OK"),
        ("POST", f"/ping/{TOKEN}/fail?create=1", "Café: camera: gone"),
    ]


def test_uptime_kuma_is_told_in_a_query_that_a_name_cannot_change(server):
    server.body, message = b'{"ok":true}', "A&status=up#\r\nB: camera: gone"
    assert send(Beat(f"{server.origin}/api/push/{TOKEN}?status=up&msg=OK&ping=", False, message)) is None
    ((method, path, _),) = server.requests
    assert (method, urlsplit(path).path) == ("GET", f"/api/push/{TOKEN}")
    assert parse_qs(urlsplit(path).query) == {"status": ["down"], "msg": [message]}


@pytest.mark.parametrize(
    ("status", "body", "told"),
    [
        (200, b"OK (not found)", "does not know this check"),
        (404, b'{"ok":false}', "does not know this check"),
        (200, b"<!doctype html>", "a web page answered"),
        (302, b"", "another address"),
        (500, TOKEN.encode(), "status 500"),
    ],
)
def test_a_refusal_is_explained_without_the_address(server, status, body, told):
    server.status, server.body = status, body
    cause = send(Beat(f"{server.origin}/{TOKEN}", True, "OK"))
    assert told in cause
    assert TOKEN not in cause
    assert len(server.requests) == 1


@pytest.mark.parametrize("drip", [b"", b"H"])
def test_a_server_that_hangs_or_drips_is_given_up(server, drip):
    server.hangs, server.drip = True, drip
    assert "did not answer" in send(Beat(f"{server.origin}/{TOKEN}", True, "OK"), limit_s=0.4)


def test_nothing_waits_for_a_server_that_hangs(server):
    server.hangs = True
    heartbeat = Heartbeat(HeartbeatSettings(url=f"{server.origin}/{TOKEN}"), "Foyer")
    heartbeat.poll(0, {})
    heartbeat.poll(30, {})
    assert server.asked.wait(PATIENCE_S)
    for now in range(31, 600):
        heartbeat.poll(now, {})
    assert (heartbeat.status(), len(server.requests)) == ({"state": "starting"}, 1)
    assert heartbeat._sending.daemon


class Watched:
    """A heartbeat on a fake clock, whose beats go into a list."""

    def __init__(self, url="http://127.0.0.1/check"):
        self.now, self.beats, self.cause = 0, [], None
        self.heartbeat = Heartbeat(HeartbeatSettings(url=url), "Foyer", self._send)

    def _send(self, beat):
        self.beats.append((self.now, beat.working, beat.message))
        return self.cause

    def run(self, seconds, **faults):
        self.beats = []
        for _ in range(seconds):
            own = {"heartbeat": self.heartbeat.fault} if self.heartbeat.fault else {}
            self.heartbeat.poll(self.now, faults | own)
            if self.heartbeat._sending:
                self.heartbeat._sending.join()
            self.now += 1
        return self.beats


def test_it_is_off_by_default():
    watched = Watched(HeartbeatSettings().url)
    assert watched.run(200, camera="gone") == []
    assert watched.heartbeat.status() == {"state": "off"}


def test_a_lasting_fault_and_its_clearing_are_told_and_a_blip_is_not():
    watched, well, ill = Watched(), (True, "Foyer: OK"), (False, "Foyer: camera: gone")
    assert watched.run(70) == [(30, *well)]
    assert watched.run(20, camera="gone") + watched.run(50) == [(80, *well), (130, *well)]
    assert watched.run(120, camera="gone") == [(180, *well), (200, *ill), (250, *ill)]
    assert watched.run(40) == [(289, *well)]


def test_a_fault_that_keeps_coming_back_is_told_once_and_not_cleared_between():
    watched = Watched()
    beats = [beat for _ in range(10) for beat in watched.run(5, camera="gone") + watched.run(15)]
    assert [beat[:2] for beat in beats] == [(60, False), (110, False), (160, False)]


def test_failures_are_tried_again_and_become_a_fault_that_is_not_itself_reported():
    watched = Watched()
    watched.cause = "no answer"
    watched.run(50)
    assert (watched.heartbeat.fault, watched.heartbeat.status()["cause"]) == (None, "no answer")
    watched.run(100)
    assert watched.heartbeat.fault == "no answer"
    watched.cause = None
    assert watched.run(20) == [(150, True, "Foyer: OK")]
    assert (watched.heartbeat.fault, watched.heartbeat.status()) == (None, {"state": "ok"})


@pytest.mark.parametrize(
    "typed",
    ["example.org/{}", "file:///{}", "https://example.org:{}", "https://me:{}@example.org", "http://a/ {}"],
)
def test_a_wrong_address_is_refused_and_not_quoted(typed):
    with pytest.raises(InvalidError, match=r"heartbeat\.url: must be the whole address") as error:
        build({"heartbeat.url": typed.format(TOKEN)})
    assert TOKEN not in str(error.value)


def test_the_address_is_a_secret_of_one_cabinet():
    assert keys()["heartbeat.url"].is_secret
    assert keys()["heartbeat.url"].is_local
