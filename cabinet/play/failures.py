"""Sets aside a game that keeps failing, so that the others play on."""

import traceback
from collections import Counter
from collections.abc import Sequence

from cabinet.play.registry import installed_games

MOST_IN_A_ROW = 3


class GameFailures:
    def __init__(self) -> None:
        self._in_a_row = Counter[str]()

    @property
    def faults(self) -> list[str]:
        return [
            f"the game {name} failed {count} times in a row, and is set aside until a restart"
            for name, count in self._in_a_row.items()
            if count >= MOST_IN_A_ROW
        ]

    def working(self, wanted: Sequence[str]) -> list[str]:
        """Never none: with nothing else to offer, the cabinet goes on trying."""
        loaded = [name for name in wanted if name in installed_games()] or list(installed_games())
        return [name for name in loaded if self._in_a_row[name] < MOST_IN_A_ROW] or loaded

    def failed(self, error: Exception, in_play: str | None) -> None:
        """The game whose code was running is to blame, or else the one that was being played."""
        frames = traceback.walk_tb(error.__traceback__)
        modules = [f"{frame.f_globals.get('__name__')}." for frame, _ in frames]
        games = installed_games().items()
        running = (name for name, game in games if any(it.startswith(f"{game.package}.") for it in modules))
        if name := next(running, in_play):
            self._in_a_row[name] += 1

    def worked(self, name: str) -> None:
        """One that is already set aside stays so, though its last round was played to the end."""
        if self._in_a_row[name] < MOST_IN_A_ROW:
            del self._in_a_row[name]
