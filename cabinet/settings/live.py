"""The settings of a running cabinet. A thread follows the file, so that no frame waits for the disk."""

import threading
from contextlib import suppress
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.core.files import Stamp, stamp
from cabinet.core.paths import Home
from cabinet.core.section import Applies
from cabinet.settings import editing
from cabinet.settings.boot import take_boot_settings
from cabinet.settings.keys import keys
from cabinet.settings.model import Settings
from cabinet.settings.reading import interpret, load, parse, read_text
from cabinet.settings.values import Values, build, salvaged, values_of

LOOK_EVERY_S = 0.25
CLOSING_S = 2.0


def last_good(home: Home) -> Settings | None:
    path = home.last_good_settings
    with suppress(CabinetError):
        if path.exists():
            # Its language file may be gone, or an upgrade undone, since it was good.
            return salvaged(parse(read_text(path), path), home.languages)
    return None


def in_force(home: Home) -> Settings:
    """What the service would run on, even if the file is broken."""
    try:
        return load(home.settings_file, home.languages)
    except CabinetError:
        return last_good(home) or Settings()


class LiveSettings:
    """`current` is a new object after each change.

    With a broken file and no last good settings it raises, unless it is `unattended`.
    """

    def __init__(self, home: Home, unattended: bool = False) -> None:
        self._home = home
        self._boot_fault: str | None = None
        self._file_fault: str | None = None
        self._save_fault: str | None = None
        self._good_text: str | None = None
        self._unsaved: dict[str, Any] = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._read_at = self._stamps()
        settings = self._read() or last_good(home)
        if settings is None and not unattended:
            raise CabinetError(self._file_fault)
        self.current = self._newest = self._first = settings or Settings()
        self._thread = threading.Thread(target=self._follow, name="settings", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        if self._file_fault:
            return f"{self._file_fault} (running on the last good settings)"
        return self._boot_fault or self._save_fault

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
        with suppress(CabinetError):  # The defaults need no file.
            editing.create_if_missing(self._home)
        self._keep_good_text()
        seen = self._read_at
        while not self._closing.wait(LOOK_EVERY_S):
            self._save()
            before, seen = seen, self._stamps()
            # An editor may empty the file before it fills it, so wait until it holds still.
            if seen == before and seen != self._read_at:
                self._read_at = seen
                self._publish(self._read())
                self._keep_good_text()
        self._save()

    def _stamps(self) -> list[Stamp]:
        home = self._home
        languages = []
        with suppress(OSError):
            languages = sorted(home.languages.iterdir())
        return [stamp(path) for path in (home.settings_file, home.boot_file, *languages) if path]

    def _read(self) -> Settings | None:
        home = self._home
        try:
            take_boot_settings(home)
            self._boot_fault = None
        except CabinetError as error:
            self._boot_fault = str(error)
        try:
            text = read_text(home.settings_file)
            settings = interpret(text, home.settings_file, home.languages)
        except CabinetError as error:
            self._file_fault = str(error)
            return None
        self._good_text = text
        self._file_fault = self._save_fault = None
        return settings

    def _publish(self, settings: Settings | None) -> None:
        with self._lock:
            if self._unsaved:
                # The file is already out of date. Read it again when those changes are in it.
                self._read_at = []
            elif settings is not None:
                # Even if they are equal, since it may be a language file that has changed.
                self._newest = settings

    def _keep_good_text(self) -> None:
        if self._good_text:
            with suppress(CabinetError):  # A read-only disk must not raise an alarm by itself.
                editing.keep_as_last_good(self._home, self._good_text)

    def _save(self) -> None:
        with self._lock:
            changes, self._unsaved = self._unsaved, {}
        if changes:
            try:
                editing.change(self._home, changes)
            except CabinetError as error:
                self._save_fault = f"a change made on the cabinet is not saved: {error}"
