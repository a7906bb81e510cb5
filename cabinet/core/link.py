"""A two-way message channel between the game and one of its workers, on which sending never waits."""

import pickle
import select
import socket
import struct
from typing import Any

_LENGTH = struct.Struct("!I")
BACKLOG_LIMIT = 16 << 20
"""Bytes kept for a peer that is not reading. Further messages are refused."""


class LinkClosedError(Exception):
    """The other process has gone."""


class Link:
    """Carries pickles, so both ends must be our own processes.

    `multiprocessing.Connection` will not do: it blocks on a full buffer and on half a message,
    so a frozen worker would freeze the frame loop.
    """

    def __init__(self, end: socket.socket) -> None:
        end.setblocking(False)
        self._socket = end
        self._arrivals = select.poll()
        self._arrivals.register(end, select.POLLIN)
        self._unsent = bytearray()
        self._unread = bytearray()
        self._chunk = memoryview(bytearray(1 << 16))

    def fileno(self) -> int:
        return self._socket.fileno()

    def send(self, message: object) -> bool:
        """Send what fits now, and the rest during later calls. False if the backlog is full."""
        if len(self._unsent) > BACKLOG_LIMIT:
            return False
        body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        self._unsent += _LENGTH.pack(len(body)) + body
        self._write()
        return True

    def receive(self, timeout_s: float = 0.0) -> list[Any]:
        """Every whole message that has arrived, waiting up to `timeout_s` for something to happen."""
        if self._unsent:
            self._write()
        if timeout_s > 0 and not self._next_length():
            self._wait(timeout_s)
        still_open = self._read()
        messages = []
        while self._unread and (length := self._next_length()):
            messages.append(self._take(length))
        if not still_open and not messages:
            raise LinkClosedError
        return messages

    def receive_one(self) -> Any:
        """Wait for the next message, and leave any that follow it. Not for the frame loop."""
        while True:
            self._write()
            still_open = self._read()
            if length := self._next_length():
                return self._take(length)
            if not still_open:
                raise LinkClosedError
            self._wait(None)

    def close(self) -> None:
        self._socket.close()

    def _wait(self, timeout_s: float | None) -> None:
        select.select([self], [self] if self._unsent else [], [], timeout_s)

    def _next_length(self) -> int:
        """The size of the next message with its header, or 0 if it has not all arrived."""
        if len(self._unread) < _LENGTH.size:
            return 0
        length: int = _LENGTH.size + _LENGTH.unpack_from(self._unread)[0]
        return length if length <= len(self._unread) else 0

    def _take(self, length: int) -> Any:
        body = self._unread[_LENGTH.size : length]
        del self._unread[:length]
        return pickle.loads(body)

    def _write(self) -> None:
        try:
            if self._unsent:
                del self._unsent[: self._socket.send(self._unsent, socket.MSG_NOSIGNAL)]
        except BlockingIOError:
            pass
        except ConnectionError:
            # `receive` reports the loss, after the peer's last messages.
            self._unsent.clear()

    def _read(self) -> bool:
        try:
            # Most calls find nothing, and asking first is cheaper than an exception.
            while self._arrivals.poll(0):
                if not (length := self._socket.recv_into(self._chunk)):
                    return False
                self._unread += self._chunk[:length]
        except ConnectionError:
            return False
        return True
