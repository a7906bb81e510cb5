"""Tells a monitoring service that the cabinet is alive, and of each lasting fault and its clearing."""

import json
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cabinet.settings.heartbeat import HeartbeatSettings

SOURCE = "heartbeat"
ANSWER_LIMIT_S = 15.0
LEAST_GAP_S = 15.0
"""Healthchecks takes five a minute."""
SETTLE_S = 30.0
"""A fault has cleared once it has stayed away for this long. The first beat waits as long."""
FAILURES_FOR_A_FAULT = 3
LONGEST_TEXT = 200


class Beat(NamedTuple):
    url: str
    working: bool
    message: str


@dataclass(slots=True)
class _Episode:
    first_seen: float
    last_seen: float
    text: str


class _Outcome(NamedTuple):
    cause: str | None
    failures: int
    """In a row."""


def send(beat: Beat, limit_s: float = ANSWER_LIMIT_S) -> str | None:
    """Returns why it failed. A process of its own keeps TLS out of the game, and ends itself in time."""
    command = [sys.executable, "-P", "-m", "cabinet.admin.heartbeat_request", str(limit_s)]
    try:
        # Anybody can read a command line, so the address goes through a pipe.
        done = subprocess.run(command, input=json.dumps(beat), capture_output=True, text=True, check=False)
    except OSError as error:
        return f"it cannot be sent: {error.strerror}"
    if done.returncode == -signal.SIGALRM:
        return f"the server did not answer within {limit_s:g} s"
    return "it cannot be sent to that address" if done.returncode else done.stdout.strip() or None


class Heartbeat:
    """The frame loop sets off each beat, so a game that hangs falls silent. Nothing ever waits for one."""

    def __init__(
        self, settings: HeartbeatSettings, name: str, send: Callable[[Beat], str | None] = send
    ) -> None:
        self._settings, self._name, self._send = settings, name, send
        self._episodes: dict[str, _Episode] = {}
        self._started_at: float | None = None
        self._sending: threading.Thread | None = None
        self._sent_at = float("-inf")
        self._told: set[str] | None = None
        """The faults in the last beat to this address."""
        self._outcome: _Outcome | None = None

    @property
    def fault(self) -> str | None:
        outcome = self._outcome
        return outcome.cause if outcome and outcome.failures >= FAILURES_FOR_A_FAULT else None

    def apply(self, settings: HeartbeatSettings, name: str) -> None:
        if settings.url != self._settings.url:
            self._sent_at, self._told, self._outcome = float("-inf"), None, None
        self._settings, self._name = settings, name

    def poll(self, now: float, faults: Mapping[str, str]) -> None:
        """`faults` is everything that is wrong just now, by source."""
        if self._started_at is None:
            self._started_at = now
        if not self._settings.url:
            return
        lasting = self._lasting(now, faults)
        if now - self._started_at < SETTLE_S or (self._sending and self._sending.is_alive()):
            return
        if self._told is None and self._episodes and not lasting:
            return  # A restart must not clear a fault that is still there.
        hurry = (self._outcome and self._outcome.failures) or lasting.keys() != self._told
        if now - self._sent_at >= (LEAST_GAP_S if hurry else self._settings.every_s):
            self._sent_at, self._told = now, set(lasting)
            news = "; ".join(f"{source}: {text[:LONGEST_TEXT]}" for source, text in lasting.items())
            beat = Beat(self._settings.url, not lasting, f"{self._name}: {news or 'OK'}")
            self._sending = threading.Thread(target=self._deliver, args=[beat], daemon=True)
            self._sending.start()

    def status(self) -> dict[str, object]:
        if not self._settings.url:
            return {"state": "off"}
        if (outcome := self._outcome) is None:
            return {"state": "starting"}
        return {"state": "failing", "cause": outcome.cause} if outcome.cause else {"state": "ok"}

    def _lasting(self, now: float, faults: Mapping[str, str]) -> dict[str, str]:
        episodes = self._episodes = {
            source: it for source, it in self._episodes.items() if now - it.last_seen < SETTLE_S
        }
        for source in sorted(faults.keys() - {SOURCE}):
            first_seen = episodes[source].first_seen if source in episodes else now
            episodes[source] = _Episode(first_seen, now, faults[source])
        wait_s = self._settings.fault_after_s
        return {source: it.text for source, it in episodes.items() if it.last_seen - it.first_seen >= wait_s}

    def _deliver(self, beat: Beat) -> None:
        cause, before = self._send(beat), self._outcome
        if beat.url == self._settings.url:
            self._outcome = _Outcome(cause, (before.failures if before else 0) + 1 if cause else 0)
