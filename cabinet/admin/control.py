"""The control socket. Threads talk to the clients, and the frame loop only answers what is ready."""

import fcntl
import json
import logging
import os
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Protocol

from cabinet.admin.control_client import ANSWER_S, short_address
from cabinet.core.errors import CabinetError
from cabinet.core.files import USER_AND_GROUP, create
from cabinet.core.paths import Home
from cabinet.play.controls import Button

LONGEST_REQUEST = 1024
MOST_CLIENTS = 32
CLIENT_S = 3.0

_Reply = tuple[Mapping[str, object], bytes]
log = logging.getLogger(__name__)


class Handlers(Protocol):
    """Called on the frame thread. A `CabinetError` is passed on to the client."""

    def status(self) -> Mapping[str, object]: ...

    def press(self, button: Button, /) -> None: ...

    def screenshot(self) -> tuple[int, int, bytes]:
        """Width, height, and RGBA from the top row down."""

    def open_staff_page(self) -> str:
        """The secret of its link."""

    def close_staff_page(self) -> None: ...


class ControlServer:
    """Also what keeps a second cabinet from starting in the same home."""

    def __init__(self, home: Home, handlers: Handlers) -> None:
        self.fault: str | None = None
        self._handlers = handlers
        self._jobs = deque[tuple[Callable[[], _Reply], Future[_Reply]]]()
        self._room = threading.Semaphore(MOST_CLIENTS)
        self._closing = False
        self._held = ExitStack()
        try:
            self._claim(home)
            self._listen(home)
        except BlockingIOError as error:
            self._held.close()
            raise CabinetError(
                f"a cabinet is already running in {home.data_dir}. Stop it first, "
                "or set CABINET_HOME to another folder"
            ) from error
        except OSError as error:
            self.fault = f"there is no control socket, as {home.socket} cannot be made: {error.strerror}"

    def poll(self, now: float) -> None:
        """Answers one request a frame, so that a flood of them costs little and each press gets a tick."""
        if not self._jobs:
            return
        job, reply = self._jobs.popleft()
        if reply.set_running_or_notify_cancel():
            try:
                reply.set_result(job())
            except CabinetError as error:
                reply.set_exception(error)
            except Exception as error:
                log.exception("a control request failed")
                reply.set_exception(CabinetError(f"the cabinet failed to do that: {error!r}"))

    def close(self) -> None:
        self._closing = True
        self._held.close()
        while self._jobs:
            _, reply = self._jobs.popleft()
            if reply.set_running_or_notify_cancel():
                reply.set_exception(CabinetError("the cabinet is stopping"))

    def _claim(self, home: Home) -> None:
        """The kernel frees the lock when a cabinet is killed, so the next can start at once."""
        path = home.run_dir / "cabinet.lock"
        if not path.exists():
            with suppress(FileExistsError):
                os.close(create(path))
        fcntl.flock(self._held.enter_context(path.open("rb")), fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _listen(self, home: Home) -> None:
        listener = self._held.enter_context(socket.socket(socket.AF_UNIX))
        home.socket.unlink(missing_ok=True)
        with short_address(home.socket) as address:
            listener.bind(address)
        # Nobody can connect before listen(), so the mode is never too wide.
        home.socket.chmod(USER_AND_GROUP)
        listener.listen(MOST_CLIENTS)
        thread = threading.Thread(target=self._accept, args=[listener], name="control", daemon=True)
        thread.start()

        @self._held.callback
        def stop() -> None:
            with suppress(OSError):
                home.socket.unlink()
            listener.shutdown(socket.SHUT_RDWR)  # Closing alone would not wake accept().
            thread.join(CLIENT_S)

    def _accept(self, listener: socket.socket) -> None:
        while not self._closing:
            try:
                client, _ = listener.accept()
            except OSError:
                time.sleep(0 if self._closing else 0.5)  # Out of file handles, perhaps.
                continue
            if self._room.acquire(blocking=False):
                threading.Thread(target=self._serve, args=[client], name="control", daemon=True).start()
            else:
                with client, suppress(OSError):
                    client.send(_line({"error": "the cabinet has too many requests. Try again"}))

    def _serve(self, client: socket.socket) -> None:
        try:
            with client, client.makefile("rb") as stream, suppress(OSError):
                client.settimeout(CLIENT_S)
                try:
                    result, pixels = self._answer(stream.readline(LONGEST_REQUEST))
                except CabinetError as error:
                    client.sendall(_line({"error": str(error)}))
                else:
                    client.sendall(_line({"result": result}))
                    client.sendall(pixels)
        finally:
            self._room.release()

    def _answer(self, line: bytes) -> _Reply:
        reply = Future[_Reply]()
        self._jobs.append((self._job(line), reply))
        try:
            return reply.result(ANSWER_S)
        except TimeoutError as error:
            reply.cancel()
            raise CabinetError(f"the cabinet has drawn no frame for {ANSWER_S:g} s: it is frozen") from error

    def _job(self, line: bytes) -> Callable[[], _Reply]:
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case {"command": "status"}:
                    return lambda: (self._handlers.status(), b"")
                case {"command": "press", "button": str(name)}:
                    return partial(self._press, Button(name))
                case {"command": "screenshot"}:
                    return self._screenshot
                case {"command": "open_staff_page"}:
                    return lambda: ({"secret": self._handlers.open_staff_page()}, b"")
                case {"command": "close_staff_page"}:
                    return self._close_staff_page
        raise CabinetError(
            f"a request is status, press or another command, in {LONGEST_REQUEST} bytes of JSON"
        )

    def _press(self, button: Button) -> _Reply:
        self._handlers.press(button)
        return {}, b""

    def _close_staff_page(self) -> _Reply:
        self._handlers.close_staff_page()
        return {}, b""

    def _screenshot(self) -> _Reply:
        width, height, pixels = self._handlers.screenshot()
        return {"width": width, "height": height}, pixels


def _line(message: dict[str, Any]) -> bytes:
    return json.dumps(message, default=str).encode() + b"\n"
