"""Backups to USB sticks, when staff ask and each night. A thread does all that touches a stick."""

import logging
import os
import re
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from cabinet.admin.backups.making import back_up, name_prefix, usual_name
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.settings.sections import CabinetSettings

NIGHT = timedelta(hours=3)
"""After midnight, when a new day's backup is due."""
AFTER_START_S = 60.0
RETRY_S = 300.0
KEPT_DAYS, KEPT_LATEST = 30, 5
_NIGHTLY = "-nightly.zip"

log = logging.getLogger(__name__)


class Attempt(NamedTuple):
    file: str = ""
    """Empty if nothing was saved."""
    fault: str = ""


class StickBackups:
    """One is also due after each start, as a cabinet that is switched off at the wall has no night."""

    def __init__(self, home: Home, wall_clock: Callable[[], float] = time.time) -> None:
        self.present: list[str] = []
        """The sticks' serial numbers, as of the last `look`."""
        self.asked: Attempt | None = None
        """How the last `save_now` went."""
        self._nightly = Attempt()
        self._home = home
        self._wall_clock = wall_clock
        self._worker = ThreadPoolExecutor(1, "sticks")
        self._job: Future[None] | None = None
        self._chosen = ""
        self._saved_day: date | None = None
        self._due: float | None = None

    @property
    def busy(self) -> bool:
        return bool(self._job and not self._job.done())

    @property
    def fault(self) -> str | None:
        return f"the nightly backup: {self._nightly.fault}" if self._nightly.fault else None

    @property
    def last_nightly(self) -> str:
        return self._nightly.file

    def status(self) -> dict[str, object]:
        return {"stick": self._chosen or None, "last_nightly": self.last_nightly or None}

    def listed(self) -> list[str]:
        """Quick, as it mounts nothing. A stick that has been pulled may still be among them."""
        try:
            return sorted(it.name for it in self._home.sticks.iterdir()) if self._home.sticks else []
        except OSError:
            return []

    def look(self) -> None:
        self._job = self._worker.submit(self._look)

    def save_now(self, cabinet: CabinetSettings) -> None:
        """To a stick that staff have just put in, if there is one, and else to the nightly one."""

        def save() -> None:
            self._look()
            if stick := min(self.present, key=lambda it: it == cabinet.backup_stick.upper(), default=None):
                self.asked = self._save(stick, cabinet.shown_name, nightly=False)

        self.asked = None
        self._job = self._worker.submit(save)

    def poll(self, now: float, cabinet: CabinetSettings, idle: bool) -> None:
        if self.busy:
            return
        if self._due is None or cabinet.backup_stick.upper() != self._chosen:
            self._due = now + AFTER_START_S if self._due is None else now
            self._chosen, self._saved_day, self._nightly = cabinet.backup_stick.upper(), None, Attempt()
        day = (datetime.fromtimestamp(self._wall_clock()) - NIGHT).date()
        if self._chosen and idle and day != self._saved_day and now >= self._due:
            self._due = now + RETRY_S
            self._job = self._worker.submit(self._save_nightly, cabinet.shown_name, day)

    def wait(self) -> None:
        if self._job:
            self._job.result()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _folder(self, stick: str) -> Path | None:
        folder = self._home.sticks / stick if self._home.sticks and stick in self.listed() else None
        # Only a look inside mounts it.
        return folder if folder and os.access(f"{folder}/.", os.W_OK) else None

    def _look(self) -> None:
        self.present = [stick for stick in self.listed() if self._folder(stick)]

    def _save_nightly(self, name: str, day: date) -> None:
        self._nightly = self._save(self._chosen, name, nightly=True)
        if self._nightly.file:
            self._saved_day = day

    def _save(self, stick: str, name: str, *, nightly: bool) -> Attempt:
        if not (folder := self._folder(stick)):
            return Attempt(fault=f"the USB stick {stick} is not in, or cannot be written to")
        file = usual_name(name, datetime.fromtimestamp(self._wall_clock()))
        try:
            made = back_up(self._home, folder / (file.replace(".zip", _NIGHTLY) if nightly else file))
            if nightly and made.has_scores:
                _prune(made.path, name)
        except (CabinetError, OSError) as error:
            return Attempt(fault=f"not saved on {stick}: {getattr(error, 'strerror', None) or error}")
        except Exception as error:
            log.exception("the backup to %s failed", stick)
            return Attempt(fault=f"not saved on {stick}: {error!r}")
        return Attempt(made.path.name, ". ".join(made.warnings))


def _prune(newest: Path, name: str) -> None:
    """Only this cabinet's nightly ones. Counted by day, so that many restarts cannot push out last week's."""
    pattern = re.escape(name_prefix(name)) + r"(\d{4}-\d\d-\d\d)-\d{6}" + re.escape(_NIGHTLY)
    days = {
        it: found[1] for it in sorted(newest.parent.iterdir()) if (found := re.fullmatch(pattern, it.name))
    }
    last_of_each_day = list({day: path for path, day in days.items()}.values())
    for path in days.keys() - {newest, *last_of_each_day[-KEPT_DAYS:], *list(days)[-KEPT_LATEST:]}:
        path.unlink()
