"""What has gone wrong lately, kept across restarts."""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from pathlib import Path

from cabinet.core.files import write_atomically

VERSION = 1
MOST_KEPT = 100
LONGEST_TEXT = 500
BURST = 6
RATION_S = 3600.0
_UNREADABLE = (OSError, ValueError, TypeError, KeyError, RecursionError, OverflowError)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Fault:
    """One fault, however often it has come back. Its dates are only as good as the clock was."""

    source: str
    text: str
    first: str
    last: str
    times: int

    @property
    def line(self) -> str:
        again = f" ({self.times} times since {self.first})" if self.times > 1 else ""
        return f"{self.last} {self.source}: {self.text}{again}"


def read_history(path: Path) -> list[Fault]:
    """Oldest first. A history that cannot be read is empty: it is not worth a fault of its own."""
    with suppress(*_UNREADABLE):
        stored = json.loads(_own_file(path).read_bytes())
        if stored["version"] == VERSION:
            faults = [Fault(**fault) for fault in stored["faults"][-MOST_KEPT:]]
            return [
                replace(it, source=str(it.source), text=str(it.text), times=int(it.times)) for it in faults
            ]
    return []


def _own_file(path: Path) -> Path:
    """After a rollback the newer release's history is left for its return, and this one's goes beside it."""
    with suppress(*_UNREADABLE):
        stored = json.loads(path.read_bytes())
        known = {field.name for field in fields(Fault)}
        if (
            stored["version"] != VERSION
            or set(stored) - {"version", "faults"}
            or any(set(fault) - known for fault in stored["faults"])
        ):
            return path.with_stem(f"{path.stem}.v{VERSION}")
    return path


class FaultHistory:
    """Logs and saves each change. After a `BURST` of them, a source gets one report each `RATION_S`."""

    def __init__(self, path: Path, wall_clock: Callable[[], float] = time.time) -> None:
        self.current: dict[str, str] = {}
        self._path = _own_file(path)
        self._wall_clock = wall_clock
        self._history = {(fault.source, fault.text): fault for fault in read_history(path)}
        self._unlogged = Counter[str]()
        self._paid_up_at: dict[str, float] = {}
        self._unsaved = False
        self._writer = ThreadPoolExecutor(1, "faults")
        self._writer.submit(int)  # Starts the thread now, so that the count of threads never grows.

    def update(self, now: float, faults: Mapping[str, str | None]) -> None:
        """`faults` is everything that is wrong just now, by source."""
        current = {source: text for source, text in faults.items() if text}
        if current != self.current:
            before, self.current = self.current, current
            for source in before | current:
                if before.get(source) != current.get(source):
                    self._unlogged[source] += 1
                    if source in current:
                        self._remember(source, current[source][:LONGEST_TEXT])
        for source in list(self._unlogged):
            paid_up_at = max(now, self._paid_up_at.get(source, now))
            if paid_up_at - now <= (BURST - 1) * RATION_S:
                self._paid_up_at[source] = paid_up_at + RATION_S
                self._log(source, self._unlogged.pop(source))

    def close(self) -> None:
        self._save()
        self._writer.shutdown()

    def _log(self, source: str, changes: int) -> None:
        text = self.current.get(source)
        flapping = f" (it has changed {changes} times since the last report)" if changes > 1 else ""
        level = logging.WARNING if text else logging.INFO
        log.log(level, "%s: %s%s", source, text or "working again", flapping)
        self._save()

    def _remember(self, source: str, text: str) -> None:
        moment = datetime.fromtimestamp(self._wall_clock()).isoformat(" ", "seconds")
        known = self._history.pop((source, text), Fault(source, text, moment, moment, 0))
        self._history[source, text] = replace(known, last=moment, times=known.times + 1)
        if len(self._history) > MOST_KEPT:
            # The noisiest source gives way, so that it cannot push the others out.
            sources = [source for source, _ in self._history]
            noisiest = max(dict.fromkeys(sources), key=sources.count)
            del self._history[next(key for key in self._history if key[0] == noisiest)]
        self._unsaved = True

    def _save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._writer.submit(self._write, list(self._history.values()))

    def _write(self, faults: list[Fault]) -> None:
        stored = {"version": VERSION, "faults": [asdict(fault) for fault in faults]}
        with suppress(OSError):  # The store reports a full or read-only disk.
            write_atomically(self._path, json.dumps(stored, indent=1).encode())
