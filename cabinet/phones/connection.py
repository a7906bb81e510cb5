"""One phone's WebSocket."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import cast

from aiohttp import WSMsgType, web

from cabinet.phones.connection_limits import LimitedConnection, RateLimit
from cabinet.phones.limits import HANG_UP_AFTER_S, LARGEST_MESSAGE, MESSAGES_PER_S
from cabinet.phones.protocol import Close, Hello, Input, RefusedError, Signal, parse

_REPEAT_VIEW_S = 1.0
"""The page takes a few seconds without a view to mean that the connection is dead."""
_GOODBYE_S = 0.25


class Connection:
    def __init__(self) -> None:
        self.socket = web.WebSocketResponse(
            timeout=_GOODBYE_S,
            receive_timeout=HANG_UP_AFTER_S,
            # Pings must count against the rate too.
            autoping=False,
            compress=False,
            # aiohttp refuses a message of exactly this size.
            max_msg_size=LARGEST_MESSAGE + 1,
        )
        self._limited: LimitedConnection | None = None
        self._view: Mapping[str, object] = {}
        self._closing: RefusedError | None = None
        self._changed = asyncio.Event()

    async def open(self, request: web.Request) -> None:
        if request.transport:
            self._limited = cast(LimitedConnection, request.transport.get_protocol())
        await self.socket.prepare(request)

    async def messages(self) -> AsyncIterator[Hello | Signal | Input]:
        rate_limit = RateLimit(MESSAGES_PER_S)
        async for frame in self.socket:
            if self._closing:
                # It came before `send_views` could close, and the phone must still learn why.
                raise self._closing
            if frame.type is WSMsgType.ERROR:
                return
            if not rate_limit.spend(1, time.monotonic()):
                raise RefusedError(Close.TOO_FAST)
            if frame.type is WSMsgType.TEXT:
                yield parse(frame.data)
                if self._limited:
                    self._limited.prolong()
            elif frame.type is WSMsgType.PING:
                await self.socket.pong(frame.data)
            elif frame.type is not WSMsgType.PONG:
                raise RefusedError(Close.MALFORMED)

    def show(self, view: Mapping[str, object]) -> None:
        if view != self._view:
            self._view = view
            self._changed.set()

    def dismiss(self, code: Close, reason: bytes = b"") -> None:
        self._closing = RefusedError(code, reason)
        self._changed.set()

    async def send_views(self) -> None:
        """Runs as a task of its own, so that a phone that does not read holds up nobody else."""
        with suppress(ConnectionError):
            while not self._closing:
                self._changed.clear()
                await self.socket.send_json(self._view)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_REPEAT_VIEW_S):
                        await self._changed.wait()
            await self.socket.close(code=self._closing.code, message=self._closing.reason)
