"""The real server process, as a game and as phones without a browser meet it."""

import asyncio
import functools
import json
import os
import signal
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from pathlib import Path

import aiohttp
import pytest
from yarl import URL

from cabinet.inputs.phones import Phones
from cabinet.lab.phone_load import PhoneLoad
from cabinet.lab.simulated_phones import SimulatedPhone
from cabinet.phones import connection_limits, limits
from cabinet.phones.connection import Connection
from cabinet.phones.messages import GifFiles
from cabinet.phones.protocol import Close, RefusedError
from cabinet.phones.settings import PhoneSettings
from cabinet.play.command import Direction
from cabinet.play.controls import AT_REST
from cabinet.play.words import Words
from tests.phones.host import PATIENCE_S, Host, soon, until

SAMPLE = json.loads((Path(__file__).parent / "messages_v1.json").read_text())


def story(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def fetch(url, **headers):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = direct.open(urllib.request.Request(url, headers=headers), timeout=PATIENCE_S)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.headers, response.read()


async def steer(host, phone, way):
    await soon(lambda: phone.state == "playing")
    await phone.send("input", held=[way])
    await soon(lambda: host.controls(phone.view["seat"]).steer is Direction[way.upper()])


async def close_code(phone):
    await soon(lambda: phone.state == "closed" and phone.socket.close_code)
    return phone.socket.close_code


@story
async def test_the_first_version_of_the_messages_still_works(host):
    async with SimulatedPhone(host.url) as phone:
        await soon(lambda: phone.state == "playing")
        for message in SAMPLE["from_phone"]:
            await phone.socket.send_json(message)
        await soon(lambda: host.controls().a and host.controls().steer is Direction.LEFT)
        assert phone.view.items() >= SAMPLE["view"].items()


@story
async def test_a_fifth_phone_queues_sees_its_place_and_gets_its_turn(host):
    async with AsyncExitStack() as stack:
        phones = []
        for index in range(6):
            phones.append(await stack.enter_async_context(SimulatedPhone(host.url, index)))
            await soon(lambda: phones[-1].view)
        first, fifth, sixth = phones[0], phones[4], phones[5]
        await soon(lambda: (fifth.view.get("place"), sixth.view.get("place")) == (1, 2))

        with host.between_frames():
            host.seating.release(0)
        await soon(
            lambda: (first.state, fifth.view.get("seat"), sixth.view.get("place")) == ("resting", 0, 1)
        )
        await first.send("input", held=["down"])
        await first.send("ask")
        await soon(lambda: first.view.get("place") == 2)
        await steer(host, fifth, "up")
        assert Direction.DOWN not in {controls.steer for controls in host.history}


@story
async def test_a_tap_between_two_ticks_is_not_lost_and_drags_add_up(host):
    async with SimulatedPhone(host.url) as phone:
        await steer(host, phone, "up")
        with host.between_frames():
            await phone.send("input", held=["a"], drag=[3, 1])
            await phone.send("input", drag=[4, 1])
            await asyncio.sleep(0.1)
        await soon(lambda: any(controls.a for controls in host.history) and host.controls() == AT_REST)
        # A stall lets go of A too, before the second message has come.
        await soon(lambda: sum(controls.drag[0] for controls in host.history) >= 7)
        assert sum(controls.drag[0] for controls in host.history) == 7


@story
async def test_a_stick_is_never_longer_than_one_and_steers_in_menus(host):
    async with SimulatedPhone(host.url) as phone:
        await steer(host, phone, "up")
        await phone.send("input", stick=[1, 0.75])
        await soon(lambda: host.controls().stick == (0.8, 0.6) and host.controls().steer is Direction.RIGHT)


@story
async def test_a_silent_phone_is_released_then_absent_and_holds_again_when_it_speaks(host):
    async with SimulatedPhone(host.url) as phone:
        await steer(host, phone, "left")
        host.heard.clear()
        phone.beating = False
        await soon(lambda: host.phones.status()["playing"] == 0)
        assert AT_REST in host.heard, "it was let go only when it counted as absent"
        phone.beating = True
        await soon(lambda: host.controls().steer is Direction.LEFT)


@story
async def test_what_is_held_at_a_rounds_end_counts_again_only_when_pressed_anew(host):
    async with SimulatedPhone(host.url) as phone:
        await steer(host, phone, "left")
        with host.between_frames() as phones:
            phones.release_all()
        await phone.send("input", held=["left", "a"])
        await soon(lambda: host.controls().a)
        assert host.controls().steer is None
        await phone.send("input")
        await steer(host, phone, "left")


@story
async def test_a_frozen_server_leaves_nothing_held(host):
    async with SimulatedPhone(host.url) as phone:
        await steer(host, phone, "left")
        pid = host.phones.status()["pid"]
        os.kill(pid, signal.SIGSTOP)
        try:
            await soon(lambda: host.controls() == AT_REST)
        finally:
            os.kill(pid, signal.SIGCONT)
        assert host.phones.status()["pid"] == pid


@story
async def test_a_killed_server_costs_nobody_their_seat_or_their_gif(host):
    url, pid = host.url, host.phones.status()["pid"]
    with host.between_frames() as phones:
        key = phones.offer_gif(GifFiles(b"GIF89a", b""))
    async with SimulatedPhone(url) as phone:
        await steer(host, phone, "left")
        os.kill(pid, signal.SIGKILL)
        await soon(lambda: host.phones.status()["pid"] not in (pid, None) and host.url == url)
    assert host.controls() == AT_REST
    async with SimulatedPhone(url, token=phone.token) as phone:
        await steer(host, phone, "right")
        assert (phone.view["seat"], host.phones.fault) == (0, None)
    assert fetch(until(lambda: host.phones.gif_code(key)) + "/facecade.gif")[2] == b"GIF89a"


@story
async def test_a_second_connection_takes_over_from_the_first(host):
    async with SimulatedPhone(host.url) as old:
        await steer(host, old, "left")
        async with SimulatedPhone(host.url, token=old.token) as new:
            assert await close_code(old) == Close.REPLACED
            await soon(lambda: host.controls() == AT_REST)
            await steer(host, new, "right")
            assert new.view["seat"] == 0


@story
async def test_a_message_that_crosses_a_dismissal_does_not_lose_its_reason():
    async def frames():
        line.dismiss(Close.REPLACED)
        yield aiohttp.WSMessage(aiohttp.WSMsgType.TEXT, '{"type": "beat"}', None)

    line = Connection()
    line.socket = frames()
    with pytest.raises(RefusedError) as refusal:
        await anext(line.messages())
    assert refusal.value.code is Close.REPLACED


@story
async def test_someone_who_has_left_cannot_steer_the_next_visit(host):
    old_url = host.url
    async with SimulatedPhone(old_url) as phone:
        await steer(host, phone, "left")
        with host.between_frames() as phones:
            host.seating.clear()
            phones.renew_room()
        assert await close_code(phone) == Close.ENDED
    async with SimulatedPhone(old_url, token=phone.token) as again:
        assert await close_code(again) == Close.ENDED
    assert host.url != old_url
    assert not host.seating.seats


MALFORMED = [
    "",
    "not json",
    "[" * 200,
    '{"type":"hello"}',
    '{"type":"shutdown"}',
    '{"type":"input","held":["service"]}',
    '{"type":"input","stick":[2,0]}',
    '{"type":"input","stick":[NaN,0]}',
    '{"type":"input","drag":[1e9,0]}',
    '{"type":"input","drag":["1",0]}',
    '{"type":"beat","name":"<b>"}',
    '{"type":"beat"}'.ljust(limits.LARGEST_MESSAGE + 1),
    b'{"type":"beat"}',
]


@story
async def test_bad_phones_are_closed_and_the_player_plays_on(host):
    async with SimulatedPhone(host.url) as player:
        await steer(host, player, "left")
        for index, message in enumerate(MALFORMED, 1):
            async with SimulatedPhone(host.url, index) as bad:
                await (bad.socket.send_str if isinstance(message, str) else bad.socket.send_bytes)(message)
                assert await close_code(bad) in (Close.MALFORMED, aiohttp.WSCloseCode.MESSAGE_TOO_BIG), (
                    message
                )
        async with SimulatedPhone(str(URL(host.url).with_path("/wrongrum"))) as lost:
            assert await close_code(lost) == Close.ENDED
        await player.socket.send_str('{"type":"beat"}'.ljust(limits.LARGEST_MESSAGE))
        await steer(host, player, "right")


@pytest.mark.parametrize("pings", [False, True])
@story
async def test_a_flood_is_closed_and_the_player_plays_on(host, pings):
    async with SimulatedPhone(host.url) as player:
        await steer(host, player, "left")
        async with SimulatedPhone(host.url) as flooder:
            with suppress(ConnectionError):
                for _ in range(3 * limits.MESSAGES_PER_S):
                    await (flooder.socket.ping() if pings else flooder.send("beat"))
            await soon(lambda: flooder.state == "closed")
        await steer(host, player, "right")


@story
async def test_a_foreign_page_cannot_open_the_socket(host):
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            await session.ws_connect(f"{host.url}/ws", origin="http://other.example")
    assert refused.value.status == 403
    assert fetch(host.url, Host="other.example")[0] == 403


def test_only_the_pages_are_served(host):
    origin, _, room = host.url.rpartition("/")
    for path in (room, f"{room.upper()}/", "static/pad.js", "static/font.ttf"):
        assert fetch(f"{origin}/{path}")[0] == 200
    for path in (
        "",
        "status",
        "metrics",
        "wrongrum",
        "gif/guess",
        "static/pad.html",
        "static/..%2f__init__.py",
    ):
        status, _, body = fetch(f"{origin}/{path}")
        assert (status, room.encode() in body) == (404, False)
    policy = fetch(host.url)[1]["Content-Security-Policy"]
    assert origin.replace("http", "connect-src ws") in policy
    assert "unsafe" not in policy


def test_broken_requests_and_early_hang_ups_leave_the_log_empty(capfd):
    with closing(Host()) as host:
        until(lambda: host.url)
        url = URL(host.url)
        start = f"{url.path}/ws HTTP/1.1\r\nHost: {url.authority}\r\n"
        upgrade = (
            f"GET {start}Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Protocol: other\r\n\r\n"
        )
        bad_body = f"POST {start}Content-Encoding: gzip\r\nContent-Length: 5\r\n\r\nhello"
        for request in ["\x16\x03\x01 as if by HTTPS", f"GET {start}\r\n", bad_body, upgrade] * 3:
            with socket.create_connection((url.host, url.port)) as connection:
                connection.sendall(request.encode())
        assert fetch(host.url)[0] == 200
    assert capfd.readouterr().err == ""


def test_one_address_cannot_hold_all_the_connections(host):
    def connect():
        server = ("127.0.0.1", host.settings.port)
        return stack.enter_context(socket.create_connection(server, PATIENCE_S, ("127.0.2.1", 0)))

    with ExitStack() as stack:
        for _ in range(host.settings.most_per_address * limits.SOCKETS_PER_PHONE):
            connect()
        assert connect().recv(1) == b""
        assert fetch(host.url)[0] == 200


def test_new_connections_are_limited_in_rate_and_in_all():
    door = connection_limits.ConnectionLimiter(asyncio.Protocol, PhoneSettings)
    for _ in range(limits.CONNECTIONS_PER_S):
        assert door.enter("hasty", 0.0)
        door.leave("hasty")
    assert not door.enter("hasty", 0.9)
    assert door.enter("hasty", 1.0)
    assert sum(door.enter(f"address {number}", 1.0) for number in range(400)) == 288 - 1


@pytest.mark.parametrize(
    ("life_s", "sent"),
    [(0.05, b"GET /"), (PATIENCE_S * 2, b"x" * 3 * limits.BYTES_PER_S)],
    ids=["slow", "fat"],
)
@story
async def test_a_request_that_never_ends_is_cut(monkeypatch, life_s, sent):
    monkeypatch.setattr(connection_limits, "CONNECTION_LIFE_S", life_s)
    door = connection_limits.ConnectionLimiter(asyncio.Protocol, PhoneSettings)
    async with await asyncio.get_running_loop().create_server(door, "127.0.0.1", 0) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(sent)
        with suppress(ConnectionError):
            assert await asyncio.wait_for(reader.read(), PATIENCE_S) == b""
        writer.close()


def test_a_gif_link_works_once_it_is_given_outlives_the_room_and_can_be_withdrawn(host):
    data, video = os.urandom(900_000), os.urandom(300_000)
    with host.between_frames() as phones:
        key = phones.offer_gif(GifFiles(data, video))
        assert phones.gif_code(key) is None
        phones.renew_room()
    link = until(lambda: host.phones.gif_code(key))
    assert fetch(link)[0] == 200
    _, headers, body = fetch(f"{link}/facecade.gif")
    assert (body, headers["Content-Type"], headers["Cache-Control"]) == (data, "image/gif", "no-store")
    _, headers, body = fetch(f"{link}/facecade.mp4")
    assert (body, headers["Content-Type"], headers["Cache-Control"]) == (video, "video/mp4", "no-store")

    with host.between_frames() as phones:
        phones.withdraw_gifs()
    until(lambda: fetch(f"{link}/facecade.gif")[0] == fetch(link)[0] == 404)
    assert fetch(f"{link}/facecade.mp4")[0] == 404


def test_gifs_are_few_and_last_five_minutes():
    phones = Phones(PhoneSettings(enabled=False), Words())
    phones.poll(1000)
    keys = {phones.offer_gif(GifFiles(b"GIF89a", b"")) for _ in range(limits.MOST_GIFS + 5)}
    assert len(keys) == limits.MOST_GIFS + 5
    phones.poll(1299)
    assert phones.status()["gifs"] == limits.MOST_GIFS
    phones.poll(1300)
    assert (phones.status()["gifs"], phones.status()["pid"]) == (0, None)


def test_a_busy_port_is_reported_and_taken_once_it_is_free():
    other = socket.create_server(("127.0.0.1", 0))
    port = other.getsockname()[1]
    with closing(other), closing(Host(port=port, wifi_name="Arcade")) as host:
        until(lambda: host.phones.fault)
        assert f"port {port}" in host.phones.fault
        assert host.phones.join_codes is None
        other.close()
        until(lambda: host.url)
        assert (host.phones.fault, host.phones.join_codes.wifi) == (None, "WIFI:T:nopass;S:Arcade;;")

        with host.between_frames() as phones:
            phones.apply(PhoneSettings(host="127.0.0.2", port=0), Words())
        until(lambda: (host.url or "").startswith("http://127.0.0.2:"))
        assert fetch(host.url)[0] == 200

        with host.between_frames() as phones:
            phones.apply(host.settings.model_copy(update={"enabled": False}), Words())
        until(lambda: host.phones.status()["pid"] is None and host.url is None)
        assert host.phones.status()["state"] == "off"


def test_a_crowd_plays_queues_and_follows_a_new_code(host):
    def busy():
        load.poll(0, host.url)
        return host.controls().a and host.phones.status()["queued"] == 1

    with closing(PhoneLoad(5)) as load:
        until(busy)
        first = host.seating.seats[0].controller
        with host.between_frames() as phones:
            host.seating.clear()
            phones.renew_room()
        until(lambda: busy() and len(host.seating.seats) == 4)
        assert host.seating.seats[0].controller != first


def test_the_game_process_does_not_load_the_web_server():
    check = "import sys, cabinet.inputs.phones, cabinet.lab.phone_load; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
