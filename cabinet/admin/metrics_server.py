"""What /metrics says. It learns the cabinet's state as `cabinet status` does, so it sees a freeze."""

import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from cabinet.admin import control_client
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.settings.sections import MetricsSettings
from cabinet.storage import database, queries
from cabinet.storage.usage import Tally

MOST_CLIENTS = 4
CLIENT_S = 5.0


class CabinetCollector(Collector):
    def __init__(self, home: Home) -> None:
        self._home = home

    def collect(self) -> Iterator[Metric]:
        status = None
        with suppress(CabinetError):
            status = control_client.status(self._home)
        yield GaugeMetricFamily("facecade_up", "1 if the frame loop answers.", status is not None)
        if status is not None:
            yield from _of_status(status)
        with suppress(CabinetError), database.reading(self._home.database) as db:
            yield from _of_usage(queries.totals(db))


class MetricsServer(ThreadingTCPServer):
    """In place of prometheus_client's own server, which has no timeout and no limit on threads."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, settings: MetricsSettings, home: Home) -> None:
        self.address_family = socket.AF_INET6 if ":" in settings.address else socket.AF_INET
        self.registry = CollectorRegistry()
        self.registry.register(CabinetCollector(home))
        self._room = threading.Semaphore(MOST_CLIENTS)
        super().__init__((settings.address, settings.port), _Scrape)
        threading.Thread(target=self.serve_forever, name="metrics", daemon=True).start()

    def verify_request(self, request: Any, client_address: Any) -> bool:
        return self._room.acquire(blocking=False)

    def finish_request(self, request: Any, client_address: Any) -> None:
        try:
            with suppress(OSError):
                super().finish_request(request, client_address)
        finally:
            self._room.release()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Scrape(BaseHTTPRequestHandler):
    timeout = CLIENT_S
    server: MetricsServer

    def do_GET(self) -> None:
        if self.path.partition("?")[0] != "/metrics":
            self.send_error(HTTPStatus.NOT_FOUND, explain="The metrics are at /metrics")
            return
        body = generate_latest(self.server.registry)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any, **__: Any) -> None:
        """A line for each scrape would be a write to the card."""


def _of_status(status: dict[str, Any]) -> Iterator[Metric]:
    people = sum(player["input"] != "bot" for player in status["players"])
    info = GaugeMetricFamily("facecade_info", "1, with the name and version.", labels=["name", "version"])
    info.add_metric([status["name"], status["version"]], 1)
    yield info
    yield CounterMetricFamily("facecade_frames", "Frames drawn since the start.", status["frames"])
    yield GaugeMetricFamily("facecade_players", "People in a seat.", people)
    yield GaugeMetricFamily("facecade_faults", "How many things are wrong.", len(status["faults"]))
    faults = GaugeMetricFamily("facecade_fault", "1 for each source of a fault.", labels=["source"])
    for source in status["faults"]:
        faults.add_metric([source], 1)
    yield faults
    for name in "scene", "camera", "display":
        state = GaugeMetricFamily(f"facecade_{name}", f"1 for the {name} just now.", labels=["state"])
        state.add_metric([status[name]], 1)
        yield state
    if (celsius := status.get("health", {}).get("celsius")) is not None:
        yield GaugeMetricFamily("facecade_temperature_celsius", "The processor's temperature.", celsius)


def _of_usage(totals: dict[tuple[str, str, str], int]) -> Iterator[Metric]:
    visits = CounterMetricFamily("facecade_visits", "Visits.", labels=["game"])
    rounds = CounterMetricFamily("facecade_rounds", "Rounds that people played.", labels=["game"])
    plays = CounterMetricFamily("facecade_plays", "One for each person in a round.", labels=["game", "input"])
    presses = CounterMetricFamily("facecade_presses", "Presses of each button.", labels=["button"])
    tutorials = CounterMetricFamily("facecade_tutorials", "Tutorials, by what befell them.", labels=["event"])
    for (tally, game, kind), count in totals.items():
        if tally in (Tally.VISITS, Tally.ROUNDS) and not kind:
            (visits if tally == Tally.VISITS else rounds).add_metric([game], count)
        elif tally == Tally.PLAYERS and kind:
            plays.add_metric([game, kind], count)
        elif tally == Tally.PRESSES:
            presses.add_metric([kind], count)
        elif tally.startswith("tutorial_"):
            tutorials.add_metric([tally.removeprefix("tutorial_")], count)
    yield from (visits, rounds, plays, presses, tutorials)
