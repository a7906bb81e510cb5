"""Reads a camera on a thread of its own, and keeps only the newest picture."""

import threading

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras.camera import Camera, Shot

PATIENCE_S = 2.0
FIRST_PATIENCE_S = 10.0
_CLOSING_S = 0.5


class Feed:
    """A slow tracker so skips pictures and never falls behind, and a driver that hangs is noticed."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._arrived = threading.Condition()
        self._newest: Shot | Exception | None = None
        self._patience_s = FIRST_PATIENCE_S
        self._closing = self._interrupted = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def take(self) -> Shot:
        """The newest picture that has not been taken, waiting for it if need be."""
        while not (shot := self.wait()):
            pass
        return shot

    def wait(self) -> Shot | None:
        """As `take`, but None if it is interrupted first."""
        with self._arrived:
            woken = self._arrived.wait_for(lambda: self._newest or self._interrupted, self._patience_s)
            newest, self._newest, self._interrupted = self._newest, None, False
        if not woken:
            raise CabinetError(f"{self._camera.name} hangs: it sent no picture for {self._patience_s:g} s")
        if isinstance(newest, Exception):
            raise newest
        self._patience_s = PATIENCE_S
        return newest

    def interrupt(self) -> None:
        """For another thread that has work for the one that waits."""
        with self._arrived:
            self._interrupted = True
            self._arrived.notify()

    def close(self) -> None:
        """Closing a camera can hang too, so the reader does it and we hardly wait."""
        self._closing = True
        self._reader.join(_CLOSING_S)

    def _read(self) -> None:
        try:
            while not self._closing:
                self._offer(self._camera.read())
        except Exception as error:  # noqa: BLE001 - `take` raises it on the thread that can report it.
            self._offer(error)
        finally:
            self._camera.close()

    def _offer(self, newest: Shot | Exception) -> None:
        with self._arrived:
            self._newest = newest
            self._arrived.notify()
