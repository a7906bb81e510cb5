"""Telling systemd that the cabinet is up, and still drawing. See sd_notify(3)."""

import os
import socket
from contextlib import suppress

FEEDS_PER_LIMIT = 4


class Notifier:
    """Does nothing unless systemd started us."""

    def __init__(self) -> None:
        # Taken out of the environment, so that no worker can speak for the frame loop.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        limit_s = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6
        self.supervised = bool(address)
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._feed_every_s = limit_s / FEEDS_PER_LIMIT
        self._due = float("-inf" if address and limit_s else "inf")

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self, now: float) -> None:
        if now >= self._due:
            self._due = now + self._feed_every_s
            self._send(b"WATCHDOG=1")

    def close(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if self.supervised:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.sendto(message, socket.MSG_DONTWAIT, self._address)
