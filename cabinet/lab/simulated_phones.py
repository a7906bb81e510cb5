"""Phones without a browser, for `cabinet bench` and `cabinet soak`. They reach only this computer."""

import asyncio
import json
import random
import time
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any, Self

import aiohttp
from yarl import URL

from cabinet.core.link import Link
from cabinet.lab.phone_load import LoadPlan, Press
from cabinet.play.controls import Button

_PLAYING_BEAT_S = 0.05
_WAITING_BEAT_S = 1.0
_CODE_CHECK_S = 0.25
_STEP_S = (0.03, 0.07)
_ARROWS = (Button.UP, Button.DOWN, Button.LEFT, Button.RIGHT)
_FIRST_ADDRESS = IPv4Address("127.0.1.1")


class SimulatedPhone:
    """Speaks as the page does, inside `async with`. Each `index` has a loopback address of its own."""

    def __init__(self, url: str, index: int = 0, token: str | None = None) -> None:
        self.token = token
        self.view: dict[str, Any] = {}
        self.beating = True
        """Clear it to go silent, as a locked phone does."""
        self._url = URL(url)
        if not IPv4Address(self._url.host or "").is_loopback:
            self._url = self._url.with_host("127.0.0.1")
        self._address = str(_FIRST_ADDRESS + index)
        self._changed = asyncio.Event()

    @property
    def state(self) -> str:
        return "closed" if self.socket.closed else str(self.view.get("state", "connecting"))

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(self._address, 0)))
        try:
            self.socket = await self._session.ws_connect(self._url / "ws")
            await self.socket.send_json({"type": "hello", "token": self.token})
        except BaseException:
            await self._session.close()
            raise
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._beat())]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await self._session.close()

    async def send(self, kind: str, **fields: object) -> None:
        await self.socket.send_json({"type": kind, **fields})

    async def pause(self, seconds: float) -> None:
        """Wait that long, or until the state changes."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def _listen(self) -> None:
        async for frame in self.socket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                before, self.view = self.state, json.loads(frame.data)
                self.token = self.view["token"]
                if self.state != before:
                    self._changed.set()
                    self._changed.clear()

    async def _beat(self) -> None:
        with suppress(ConnectionError):
            while not self.socket.closed:
                await self.pause(_PLAYING_BEAT_S if self.state == "playing" else _WAITING_BEAT_S)
                if self.beating:
                    await self.send("beat")


def run_load(link: Link, plan: LoadPlan) -> None:
    """The entry of `Crowd`'s process."""
    asyncio.run(_run_load(link, plan))


async def _run_load(link: Link, plan: LoadPlan) -> None:
    url = plan.url

    async def visit_for_ever(index: int) -> None:
        token, chance = None, random.Random(index)
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                async with SimulatedPhone(url, index, token) as phone:
                    try:
                        await _play(phone, chance, link)
                    finally:
                        token = phone.token
            await asyncio.sleep(_WAITING_BEAT_S)

    async def watch_the_code() -> None:
        nonlocal url
        while True:
            url = (url, *link.receive())[-1]
            await asyncio.sleep(_CODE_CHECK_S)

    await asyncio.gather(watch_the_code(), *map(visit_for_ever, range(plan.phones)))


async def _play(phone: SimulatedPhone, chance: random.Random, link: Link) -> None:
    while phone.state != "closed":
        if phone.state == "playing":
            arrow = chance.choice(_ARROWS)
            press = Press(phone.view["seat"], time.monotonic())
            await phone.send("input", held=[arrow, Button.A])
            link.send(press)
            await asyncio.sleep(chance.uniform(*_STEP_S))
            await phone.send("input", held=[arrow], drag=[chance.uniform(-20, 20), 0])
            await asyncio.sleep(chance.uniform(*_STEP_S))
        else:
            await phone.pause(_WAITING_BEAT_S)
            if phone.state == "resting":
                await phone.send("ask")
