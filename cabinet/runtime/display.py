"""The screen, which may be switched on late, or off and on again."""

from pathlib import Path

from cabinet.core.backoff import Backoff
from cabinet.core.errors import CabinetError
from cabinet.graphics.ports import screen_ports
from cabinet.graphics.window import Mode, NoDisplayError, Window

LOOK_EVERY_S = 1.0
_LONGEST_WAIT_S = 3.0


class Display:
    """An `unattended` one waits for a screen for ever. Any other needs one from the start."""

    def __init__(
        self,
        mode: Mode,
        size: tuple[int, int] | None,
        max_lines: int,
        unattended: bool,
        root: Path = Path("/"),
    ) -> None:
        self.mode = mode
        self.window: Window | None = None
        self.fault: str | None = None
        self._size, self._max_lines, self._root = size, max_lines, root
        self._retry = Backoff(_LONGEST_WAIT_S)
        self._look_at = 0.0
        if not unattended:
            try:
                self.window = Window(mode, size, max_lines)
            except NoDisplayError as error:
                raise CabinetError(f"{error}. To run without one, add --headless") from error

    def poll(self, now: float) -> None:
        if self.window is None:
            if self._retry.due(now):
                self._open(now)
        elif now >= self._look_at:
            self._look_at = now + LOOK_EVERY_S
            # SDL has no hot-plugging on the console: it would go on drawing for a screen that is gone.
            if self.window.on_console and self._unplugged():
                self.lose(now, "the screen is off or unplugged")

    def lose(self, now: float, cause: str) -> None:
        self.close()
        self.fault = cause
        self._retry.failed(now)

    def close(self) -> None:
        if window := self.window:
            self.window = None
            window.close()

    def _open(self, now: float) -> None:
        try:
            self.window = Window(self.mode, self._size, self._max_lines)
        except CabinetError as error:
            self.lose(now, str(error))
        else:
            self.fault = None

    def _unplugged(self) -> bool:
        try:
            states = screen_ports(self._root).values()
        except OSError:
            return False
        return "disconnected" in states and "connected" not in states
