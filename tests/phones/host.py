"""A game process's end of phones, with the real server and seating, running beside a test."""

import asyncio
import socket
import threading
import time
from contextlib import contextmanager

from cabinet.lab.bench.phones import PhoneRig
from cabinet.phones.settings import PhoneSettings
from cabinet.play.command import TICK_S
from cabinet.play.controls import AT_REST

PATIENCE_S = 40


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _pauses():
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        yield 0.02
    raise AssertionError("it never happened")


def until(condition):
    pauses = _pauses()
    while not (result := condition()):
        time.sleep(next(pauses))
    return result


async def soon(condition):
    pauses = _pauses()
    while not condition():
        await asyncio.sleep(next(pauses))


class Host(PhoneRig):
    def __init__(self, **settings):
        self.settings = PhoneSettings(**{"host": "127.0.0.1", "port": free_port()} | settings)
        super().__init__(self.settings)
        self.player = {}
        """Changes to what each seated phone is told."""
        self.history = []
        """Seat 0's controls in each tick."""
        self.heard = set()
        """Every state of a phone that counted as connected."""
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @contextmanager
    def between_frames(self):
        with self._lock:
            yield self.phones

    def controls(self, number=0):
        seat = self.seating.seats.get(number)
        return seat.controls if seat else AT_REST

    def pad_player(self, number, seat):
        return super().pad_player(number, seat)._replace(**self.player)

    def empty(self):
        """Wait for the last test's phones to go."""
        until(lambda: self.url and self.phones.status()["playing"] == self.phones.status()["queued"] == 0)
        with self.between_frames():
            self.seating.clear()
            self.history.clear()

    def close(self):
        self._closing.set()
        self._thread.join()
        super().close()

    def _run(self):
        while not self._closing.wait(TICK_S):
            with self._lock:
                self.frame(time.monotonic())
                self.history.append(self.controls())
                self.heard.update(it.controls for it in self.seating.seats.values() if not it.missing_s)
