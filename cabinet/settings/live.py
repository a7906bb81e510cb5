"""The settings of a running cabinet. A thread follows the file, so that no frame waits for the disk."""

import threading
from contextlib import suppress
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.core.files import FileSignature, signature
from cabinet.core.paths import Home
from cabinet.core.section import Applies
from cabinet.settings import editing
from cabinet.settings.boot import take_boot_settings
from cabinet.settings.effective import Effective, effective
from cabinet.settings.keys import keys
from cabinet.settings.last_good import Memory
from cabinet.settings.model import Settings
from cabinet.settings.values import Values, build, values_of

LOOK_EVERY_S = 0.25
CLOSING_S = 2.0


def in_force(home: Home) -> Settings:
    """What the service would run on, even if the file is broken."""
    return effective(home).settings


class LiveSettings:
    """`current` is a new object after each change."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._save_fault: str | None = None
        self._unsaved: dict[str, Any] = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._read_at = self._stamps()
        self._found = self._read(None)
        self._file_fault = self._found.fault
        self.current = self._newest = self._first = self._found.settings
        self._thread = threading.Thread(target=self._follow, name="settings", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        return ". ".join(filter(None, [self._file_fault, self._save_fault])) or None

    def poll(self, now: float) -> None:
        self.current = self._newest

    def change(self, key: str, value: object) -> None:
        self.change_all({key: value})

    def change_all(self, changes: Values) -> None:
        """They are checked together, and take effect at once, even if they cannot be saved."""
        with self._lock:
            self.current = self._newest = build({**values_of(self._newest), **changes})
            self._unsaved.update(changes)

    def status(self) -> dict[str, object]:
        waiting = [
            name
            for name, key in keys().items()
            if key.applies is Applies.RESTART and key.value_in(self.current) != key.value_in(self._first)
        ]
        return {"file": str(self._home.settings_file), "error": self.fault, "restart_needed": waiting}

    def close(self) -> None:
        self._closing.set()
        self._thread.join(CLOSING_S)

    def _follow(self) -> None:
        self._keep()
        seen = self._read_at
        while not self._closing.wait(LOOK_EVERY_S):
            self._save()
            before, seen = seen, self._stamps()
            # An editor may empty the file before it fills it, so wait until it holds still.
            if seen == before and seen != self._read_at:
                self._read_at = seen
                self._found = self._read(self._found.memory)
                self._publish(self._found.settings)
                self._file_fault = self._found.fault
                self._keep()
        self._save()

    def _stamps(self) -> list[FileSignature]:
        home = self._home
        languages = []
        with suppress(OSError):
            languages = sorted(home.languages.iterdir())
        return [signature(path) for path in (home.settings_file, home.boot_file, *languages) if path]

    def _read(self, held: Memory | None) -> Effective:
        self._save_fault = None
        try:
            take_boot_settings(self._home, effective(self._home, held).reading.settings)
        except CabinetError as error:
            self._save_fault = f"{self._home.boot_file} is not taken: {error}"
        return effective(self._home, held)

    def _publish(self, settings: Settings) -> None:
        with self._lock:
            if self._unsaved:
                # The file is already out of date. Read it again when those changes are in it.
                self._read_at = []
            else:
                # Even if they are equal, since it may be a language file that has changed.
                self._newest = settings

    def _keep(self) -> None:
        with suppress(CabinetError):  # A read-only disk must not raise an alarm by itself.
            editing.keep(self._home, self._found.reading)

    def _save(self) -> None:
        with self._lock:
            changes, self._unsaved = self._unsaved, {}
        if changes:
            try:
                editing.change(self._home, changes, held=self._found.memory)
            except CabinetError as error:
                self._save_fault = f"a change made on the cabinet is not saved: {error}"
