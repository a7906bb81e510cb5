"""Limits on connections, kept below HTTP so that they also bind those that never finish a request."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from typing import cast

from cabinet.phones.limits import (
    BYTES_PER_S,
    CONNECTION_LIFE_S,
    CONNECTIONS_PER_S,
    FEWEST_SOCKETS,
    SOCKETS_PER_PHONE,
)
from cabinet.phones.settings import PhoneSettings


class RateLimit:
    """So much in each second."""

    def __init__(self, per_s: int) -> None:
        self._per_s = per_s
        self._left = 0
        self._until = float("-inf")

    def spend(self, amount: int, now: float) -> bool:
        if now >= self._until:
            self._left, self._until = self._per_s, now + 1
        self._left -= amount
        return self._left >= 0


class ConnectionLimiter:
    """A protocol factory that wraps the web server's."""

    def __init__(
        self,
        web_server: Callable[[], asyncio.Protocol],
        limits: Callable[[], PhoneSettings],
        bytes_per_s: int = BYTES_PER_S,
    ) -> None:
        self.web_server = web_server
        self.bytes_per_s = bytes_per_s
        self._limits = limits
        self._open: Counter[str] = Counter()
        self._this_second: Counter[str] = Counter()
        self._second_ends = float("-inf")

    def __call__(self) -> "LimitedConnection":
        return LimitedConnection(self)

    def enter(self, address: str, now: float) -> bool:
        if now >= self._second_ends:
            self._this_second.clear()
            self._second_ends = now + 1
        limits = self._limits()
        per_address = _sockets(limits.most_per_address)
        # With one address's share on top, no single address can use up all of them.
        in_all = _sockets(limits.most_phones) + per_address
        self._this_second[address] += 1
        if (
            self._this_second[address] > CONNECTIONS_PER_S
            or self._open[address] >= per_address
            or self._open.total() >= in_all
        ):
            return False
        self._open[address] += 1
        return True

    def leave(self, address: str) -> None:
        self._open -= Counter([address])


def _sockets(phones: int) -> int:
    return max(FEWEST_SOCKETS, phones * SOCKETS_PER_PHONE)


class LimitedConnection(asyncio.Protocol):
    """One connection. It is cut `CONNECTION_LIFE_S` after it opened, or after its last good message."""

    def __init__(self, limiter: ConnectionLimiter) -> None:
        self._limiter = limiter
        self._bytes = RateLimit(limiter.bytes_per_s)
        self._inner = asyncio.Protocol()
        self._deadline: asyncio.TimerHandle | None = None

    def prolong(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(CONNECTION_LIFE_S, self._transport.abort)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        if peer is None or not self._limiter.enter(peer[0], time.monotonic()):
            self._transport.abort()
            return
        self._address: str = peer[0]
        self.prolong()
        self._inner = self._limiter.web_server()
        self._inner.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._limiter.leave(self._address)
        self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data), time.monotonic()):
            self._inner.data_received(data)
        else:
            self._transport.abort()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
