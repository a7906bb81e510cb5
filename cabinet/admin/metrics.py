"""Prometheus metrics, on a port of their own. They are off unless the operator turns them on."""

import threading
from typing import TYPE_CHECKING

from cabinet.core.backoff import Backoff
from cabinet.core.paths import Home
from cabinet.settings.sections import MetricsSettings

if TYPE_CHECKING:
    from cabinet.admin.metrics_server import MetricsServer


class Metrics:
    """Opens and closes the server on a thread, as both take longer than a frame."""

    def __init__(self, settings: MetricsSettings, home: Home) -> None:
        self.fault: str | None = None
        self._home = home
        self._wanted = settings
        self._served = MetricsSettings()
        self._server: MetricsServer | None = None
        self._retry = Backoff()
        self._switching: threading.Thread | None = None

    def apply(self, settings: MetricsSettings) -> None:
        if settings != self._wanted:
            self._wanted = settings
            self._retry = Backoff()

    def poll(self, now: float) -> None:
        if self._wanted is self._served or (self._switching and self._switching.is_alive()):
            return
        if not self._wanted.enabled and not self._server:
            self._served, self.fault = self._wanted, None
        elif self._retry.due(now):
            self._retry.failed(now)  # In advance: after a success, nothing asks.
            self._switching = threading.Thread(target=self._switch, args=[self._wanted], daemon=True)
            self._switching.start()

    def status(self) -> dict[str, object]:
        return {"port": self._served.port if self._server else None}

    def close(self) -> None:
        if self._switching:
            self._switching.join()
        self._stop()

    def _switch(self, settings: MetricsSettings) -> None:
        self._stop()
        if settings.enabled:
            # Most cabinets never need this, and it would slow their start.
            from cabinet.admin.metrics_server import MetricsServer

            try:
                server = MetricsServer(settings, self._home)
            except OSError as error:
                self.fault = f"cannot serve on {settings.address}, port {settings.port}: {error.strerror}"
                return
            self._served, self._server = settings, server
        self.fault = None

    def _stop(self) -> None:
        if server := self._server:
            self._served, self._server = MetricsSettings(), None
            server.close()
