"""Keeps the evidence when a scene fails."""

import logging
import traceback
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.replays.recording import Recording
from cabinet.visit.match import Match

REPORTS_OF_A_KIND = 3
"""A fault in attract mode comes back for ever, and must fill neither the log nor the card."""
SHOWN_S = 3600.0

log = logging.getLogger(__name__)


class CrashReports:
    def __init__(self, replays: Path) -> None:
        self.fault: str | None = None
        self.count = 0
        self._replays = replays
        self._kinds = Counter[str]()
        self._now = self._last_at = 0.0
        self._writer = ThreadPoolExecutor(1, "replays")
        self._writer.submit(int)  # Starts the thread now, so that the count of threads never grows.

    def __call__(self, error: Exception, match: Match | None) -> None:
        place = traceback.extract_tb(error.__traceback__)[-1]
        kind = f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
        self.fault, self._last_at = f"a scene failed with {kind}. The log has the details", self._now
        self.count += 1
        self._kinds[kind] += 1
        if self._kinds[kind] <= REPORTS_OF_A_KIND:
            log.error("a scene failed", exc_info=error)
            if match:
                self._writer.submit(self._save, match.recording, match.scores)

    def poll(self, now: float) -> None:
        self._now = now
        if now - self._last_at > SHOWN_S:
            self.fault = None

    def close(self) -> None:
        self._writer.shutdown()

    def _save(self, recording: Recording, scores: Sequence[int]) -> None:
        try:
            log.warning("to see that round again: cabinet replay %s", recording.save(self._replays, scores))
        except CabinetError as error:
            log.warning("%s", error)
