"""What has gone wrong lately, kept across restarts."""

import json
import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

from cabinet.core.files import write_atomically

VERSION = 1
MOST_KEPT = 100
LONGEST_TEXT = 500
LINES_PER_SPELL = 6
QUIET_S = 3600.0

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
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(path.read_bytes())
        if stored["version"] == VERSION:
            faults = [Fault(**fault) for fault in stored["faults"][-MOST_KEPT:]]
            return [
                replace(it, source=str(it.source), text=str(it.text), times=int(it.times)) for it in faults
            ]
    return []


@dataclass(slots=True)
class _Spell:
    """One source's run of changes, which ends when it has held still for `QUIET_S`."""

    told: str | None
    changes: int = 0
    changed_at: float = 0.0


class FaultHistory:
    """Logs and saves each change, until a source flaps. Then it only counts, and saves on closing."""

    def __init__(self, path: Path, wall_clock: Callable[[], float] = time.time) -> None:
        self.current: dict[str, str] = {}
        self._path = path
        self._wall_clock = wall_clock
        self._history = {(fault.source, fault.text): fault for fault in read_history(path)}
        self._spells: dict[str, _Spell] = {}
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
                    self._changed(source, before.get(source), now)
        for source in [it for it, spell in self._spells.items() if now - spell.changed_at >= QUIET_S]:
            self._tell(source, self._spells[source])
            del self._spells[source]

    def close(self) -> None:
        self._save()
        self._writer.shutdown()

    def _changed(self, source: str, was: str | None, now: float) -> None:
        if text := self.current.get(source):
            self._remember(source, text[:LONGEST_TEXT])
        spell = self._spells.setdefault(source, _Spell(told=was))
        spell.changes += 1
        spell.changed_at = now
        # Past the first few, only the 8th, 16th, 32nd and so on: a month of flapping is some twenty lines.
        if spell.changes <= LINES_PER_SPELL:
            self._tell(source, spell)
        elif spell.changes.bit_count() == 1:
            log.warning(
                "%s keeps changing, %d times so far. Now: %s", source, spell.changes, text or "working"
            )
            spell.told = text
            self._save()

    def _tell(self, source: str, spell: _Spell) -> None:
        text = self.current.get(source)
        if text and text != spell.told:
            log.warning("%s: %s", source, text)
        elif text != spell.told:
            log.info("%s: working again", source)
        spell.told = text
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
