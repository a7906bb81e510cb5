"""A game process's end of phones, with the real server and seating, running beside a test."""

import asyncio
import socket
import threading
import time
from contextlib import ExitStack, contextmanager

from cabinet.lab.bench.phones import PhoneRig
from cabinet.phones.settings import PhoneSettings
from cabinet.play.command import TICK_S
from cabinet.play.controls import AT_REST
from tests.operating import PATIENCE_S


@contextmanager
def reserved_port():
    """A server can listen on it, and the kernel gives it to no other test, even while that server is down."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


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
        self._held = ExitStack()
        port = self._held.enter_context(reserved_port())
        self.settings = PhoneSettings(**{"host": "127.0.0.1", "port": port} | settings)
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
        self._held.close()

    def _run(self):
        while not self._closing.wait(TICK_S):
            with self._lock:
                self.frame(time.monotonic())
                self.history.append(self.controls())
                self.heard.update(it.controls for it in self.seating.seats.values() if not it.missing_s)
