"""Keeps a worker process running, without ever waiting for it."""

import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cabinet.core.backoff import Backoff
from cabinet.core.link import Link, LinkClosedError
from cabinet.core.worker import Failure, Start

START_UP_S = 60.0
"""A cold SD card can take this long to load a worker's libraries."""
STUCK_S = 10.0
_FAREWELL_S = 1.0


class Supervisor:
    """Starts `entry`, written "module:function", as `function(link, argument)` in a new process.

    A worker that ends, or says nothing for `silence_s`, is replaced after a growing wait.
    `fault` then says why, until the owner calls `recovered`.
    """

    def __init__(
        self,
        name: str,
        entry: str,
        argument: object,
        *,
        silence_s: float = float("inf"),
        shared_fds: Sequence[int] = (),
    ) -> None:
        self.argument = argument
        """What the next worker is started with."""
        self.fault: str | None = None
        self.starts = 0
        """Counts the workers started. A new one must be sent the current state again."""
        self._name = name
        self._entry = entry
        self._silence_s = silence_s
        self._shared_fds = tuple(shared_fds)
        self._backoff = Backoff()
        self._running: tuple[subprocess.Popen[bytes], Link] | None = None
        self._dying: subprocess.Popen[bytes] | None = None
        self._deadline = 0.0

    @property
    def pid(self) -> int | None:
        return self._running[0].pid if self._running else None

    def poll(self, now: float) -> list[Any]:
        """The worker's new messages. Call it often: it also does the starting and replacing."""
        if self._running is None:
            if self._last_one_is_gone(now) and self._backoff.due(now):
                self._start(now)
            return []
        try:
            messages = self._running[1].receive()
        except LinkClosedError:
            self._fail(now, f"the {self._name} process ended unexpectedly")
            return []
        if messages:
            self._deadline = now + self._silence_s
            if isinstance(messages[-1], Failure):
                self._fail(now, messages.pop().cause)
        elif now > self._deadline:
            self._fail(now, f"the {self._name} process stopped answering")
        return messages

    def send(self, message: object) -> bool:
        """False if no worker can take it now."""
        return self._running is not None and self._running[1].send(message)

    def recovered(self) -> None:
        self.fault = None

    def stop(self, now: float) -> None:
        """End the worker. The next `poll` starts a new one, so an owner that wants none stops polling."""
        if self._running:
            self._dying, link = self._running
            self._running = None
            self._dying.kill()
            link.close()
            self._deadline = now + STUCK_S
        self._last_one_is_gone(now)

    def close(self) -> None:
        """Let the worker finish, as the cabinet shuts down."""
        if self._running:
            self._dying, link = self._running
            self._running = None
            link.close()
        if self._dying:
            with suppress(subprocess.TimeoutExpired):
                self._dying.wait(_FAREWELL_S)
            self._dying.kill()

    def _start(self, now: float) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            try:
                process = subprocess.Popen(
                    # -P: a folder named `cabinet` in the working directory must not be imported.
                    [
                        sys.executable,
                        "-P",
                        "-m",
                        "cabinet.core.worker_main",
                        str(theirs.fileno()),
                        self._name,
                    ],
                    stdin=subprocess.DEVNULL,
                    pass_fds=(theirs.fileno(), *self._shared_fds),
                )
            except OSError as error:
                ours.close()
                self._fail(now, f"the {self._name} process could not start: {error.strerror}")
                return
        link = Link(ours)
        link.send(Start(self._entry, self.argument))
        self._running = (process, link)
        self._deadline = now + max(START_UP_S, self._silence_s)
        self.starts += 1

    def _fail(self, now: float, cause: str) -> None:
        self.fault = cause
        self._backoff.failed(now)
        self.stop(now)

    def _last_one_is_gone(self, now: float) -> bool:
        # A process that hangs in the kernel outlives SIGKILL and keeps its device.
        if self._dying and self._dying.poll() is None:
            if now > self._deadline:
                self.fault = f"the {self._name} process is stuck in the kernel: restart the computer"
            return False
        self._dying = None
        return True
