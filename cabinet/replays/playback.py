"""Feeds a replay's commands to today's rules."""

import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cabinet.core.errors import CabinetError
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Round
from cabinet.replays.recording import Replay


class Playback:
    def __init__(self, replay: Replay) -> None:
        if replay.game not in installed_games():
            raise CabinetError(
                f"the replay is of {replay.game!r}, but the games are {', '.join(installed_games())}"
            )
        self.game = installed_games()[replay.game]
        self.warnings: list[str] = []
        """Reasons why it may not go as it did."""
        self.ticks = 0
        self._replay = replay
        if replay.rules_version != (current := self.game.rules_version):
            self.warnings.append(
                f"It was recorded under rules version {replay.rules_version} and these are "
                f"version {current}, so playback may differ."
            )
        self.settings = self._usable_settings()
        try:
            self.round: Round = self.game.new_round(self.settings, replay.round_setup())
        except Exception as error:
            raise self._failure(error) from error

    @property
    def matches(self) -> bool:
        """The scores are those that were saved."""
        return tuple(self.round.scores) == self._replay.scores

    def steps(self) -> Iterator[Sequence[Any]]:
        """Play a tick at a time, and yield its events."""
        for commands in self._replay.ticks():
            self.ticks += 1
            try:
                events = self.round.step(commands)
            except Exception as error:
                raise self._failure(error) from error
            yield events

    def _usable_settings(self) -> Any:
        """A setting that has since been dropped or narrowed gives way to today's default."""
        values = dict(self._replay.settings)
        while True:
            try:
                return self.game.settings_type.model_validate(values)
            except ValidationError as error:
                blamed = {str(name) for fault in error.errors() for name in fault["loc"][:1]}
            unusable = blamed & set(values) or set(values)
            values = {name: value for name, value in values.items() if name not in unusable}
            self.warnings.append(
                f"These rules cannot use its settings {sorted(unusable)}, so playback may differ."
            )

    def _failure(self, error: Exception) -> CabinetError:
        """Replays are saved when something crashes, so a crash is an outcome to report."""
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(place.filename).name}, line {place.lineno}, in {place.name}"
        return CabinetError(f"the rules failed in tick {self.ticks} with {error!r} ({where})")
