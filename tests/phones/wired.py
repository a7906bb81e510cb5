"""The real hub and the game's real end of it, in one process on a fake clock. Only sockets are left out."""

import asyncio
import pickle
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from cabinet.inputs.phones import Phones
from cabinet.phones.hub import Hub
from cabinet.phones.protocol import Hello, Input, RefusedError, Signal
from cabinet.phones.settings import PhoneSettings
from cabinet.play.command import TICK_S, TICKS_PER_S
from cabinet.play.words import Words


class Server:
    """Stands where the supervisor and its process would."""

    fault = None

    def __init__(self):
        self.argument = self.hub = None
        self.pid = self.starts = 1
        self._said = []

    def send(self, message):
        if self.hub:
            self.hub.handle_game_message(pickle.loads(pickle.dumps(message)))
        elif self.pid:
            self.hub = Hub(message, self.argument, self._said.append)

    def poll(self, now):
        if self.hub:
            self.hub.sweep(now)
        said, self._said[:] = self._said[:], []
        return said


class Phone:
    """Stands where a page and its `Connection` would."""

    def __init__(self, wired):
        self.view = {}
        self.views = []
        self.closed = None
        self.beating = False
        self.room = wired.room
        self._wired = wired
        self._inbox = None

    @property
    def place(self):
        return self.view.get("place") if self.beating else None

    @property
    def connected(self):
        return self._inbox is not None

    def wake(self):
        self.beating = True
        if self._inbox:
            self.say(Signal(type="beat"))
        else:
            self._inbox, self.closed = asyncio.Queue(), None
            self._task = self._wired.loop.create_task(self._attend())
            self.say(Hello(type="hello", token=self.view.get("token")))

    def lock(self):
        self.beating = False

    def hang_up(self):
        self.say(None)
        self.beating, self._inbox = False, None

    def ask(self):
        self.say(Signal(type="ask"))

    def press(self, button):
        for held in ((button,), ()):
            self.say(Input(type="input", held=held))
            self._wired.wait(0.1)

    def say(self, message):
        if self._inbox:
            self._inbox.put_nowait(message)
            self._wired.loop.run_until_complete(asyncio.sleep(0))

    async def messages(self):
        inbox = self._inbox
        while message := await inbox.get():
            yield message

    def show(self, view):
        self.view = view
        self.views.append(view)

    def dismiss(self, code, reason=b""):
        self.closed, self.beating = (code, reason), False

    async def send_views(self):
        pass

    async def _attend(self):
        try:
            await self._wired.server.hub.serve_phone(self, self.room, f"address {id(self)}")
        except RefusedError as refusal:
            self.dismiss(refusal.code, refusal.reason)


class Wired:
    def __init__(self, game, server, loop):
        """`game` is given the game's end of phones in each tick."""
        self.ticks = 0
        self.server, self.loop = server, loop
        self.phones = Phones(PhoneSettings(), Words())
        self.everyone = []
        self._game = game

    @property
    def room(self):
        return self.server.hub.options.room

    def now(self):
        return self.ticks * TICK_S

    def arrive(self):
        self.everyone.append(phone := Phone(self))
        phone.wake()
        return phone

    def pass_time(self):
        self.ticks += 1
        for phone in self.everyone if self.ticks % TICKS_PER_S == 0 else ():
            if phone.beating:
                phone.wake()
        self.phones.poll(self.now())

    def tick(self):
        self.pass_time()
        self._game(self.phones)

    def wait(self, seconds):
        for _ in range(round(seconds * TICKS_PER_S)):
            self.tick()

    def crash_the_server(self, seconds):
        """Pages that were awake reconnect as soon as its successor is up."""
        server, saved_state = self.server, self.server.argument
        awake = [phone for phone in self.everyone if phone.beating]
        for phone in self.everyone:
            phone.hang_up()
        server.poll(self.now())
        server.pid = server.hub = None
        self.wait(seconds)
        server.argument, server.pid, server.starts = saved_state, 1, server.starts + 1
        self.tick()
        for phone in reversed(awake):
            phone.wake()


@contextmanager
def wire(game):
    server, clock = Server(), SimpleNamespace()
    with (
        asyncio.Runner() as runner,
        patch("cabinet.inputs.phones.Supervisor", lambda *_, **__: server),
        patch("cabinet.phones.hub.time", clock),
    ):
        wired = Wired(game, server, runner.get_loop())
        clock.monotonic = wired.now
        wired.tick()
        yield wired
