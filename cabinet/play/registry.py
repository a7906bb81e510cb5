"""Finds the installed games through their entry points. One that cannot be used is set aside alone."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from cabinet.core.section import Section
from cabinet.play.command import SEATS
from cabinet.play.game import AnyGame, Game
from cabinet.play.phrases import FALLBACK, cabinet_phrases, game_phrases

GROUP = "facecade.games"
RESERVED = frozenset(
    {"all", "attract", "game", "games", "version"}
    | {"play", "look", "privacy", "display", "sound", "camera", "faces", "buttons", "keyboard", "gamepads"}
    | {"cabinet", "phones", "hours", "metrics", "heartbeat", "staff"}
)
"""The cabinet's own tables of settings, and the words that may stand where a game's name does."""
_NEEDED_PHRASES = ("title", "goal", "how.face", "how.hands")


@dataclass(slots=True)
class Registry:
    games: dict[str, AnyGame] = field(default_factory=dict)
    """The cabinet's own first, then by name."""
    phrases: dict[str, dict[str, str]] = field(default_factory=dict)
    """Theirs, by language."""
    faults: dict[str, str] = field(default_factory=dict)
    """By name, why a game was set aside."""

    def load(self, entry: EntryPoint) -> None:
        try:
            self._add(entry)
        except (Exception, SystemExit) as error:  # noqa: BLE001
            self.faults[entry.name] = f"the game {entry.name} ({entry.value}) is set aside: {error!r}"

    def _add(self, entry: EntryPoint) -> None:
        name = entry.name
        if not re.fullmatch("[a-z][a-z0-9_]{0,39}", name):
            raise ValueError("a name has up to 40 small letters, digits and underscores")
        if name in RESERVED or name in self.games or hasattr(Section, name):
            raise ValueError("the name is taken")
        game = entry.load()
        if not isinstance(game, Game) or game.name != name:
            raise ValueError(f"its entry point must be an instance of Game whose name is {name}")
        if not 1 <= game.players.fewest <= game.players.most <= SEATS:
            raise ValueError(f"it must have from 1 to {SEATS} players")
        if not isinstance(game.settings_type(), Section):
            raise TypeError("its settings_type must be a Section")
        for language, phrases in self._checked_phrases(game).items():
            self.phrases.setdefault(language, {}).update(phrases)
        self.games[name] = game

    def _checked_phrases(self, game: AnyGame) -> dict[str, dict[str, str]]:
        languages = game_phrases(game.folder)
        english = languages.get(FALLBACK, {}).keys()
        needed = {f"{game.name}.{key}" for key in (*_NEEDED_PHRASES, *["how.others"] * game.players.lead)}
        if lacking := needed - english:
            raise ValueError(f"words/{FALLBACK}.toml lacks {min(lacking)}")
        if taken := english & {*cabinet_phrases(FALLBACK), *self.phrases.get(FALLBACK, ())}:
            raise ValueError(f"the phrase {min(taken)} is not its own")
        return {code: {key: it[key] for key in english & it.keys()} for code, it in languages.items()}


@cache
def registry() -> Registry:
    found = Registry()
    for entry in sorted(
        entry_points(group=GROUP), key=lambda it: (not it.module.startswith("cabinet."), it.name)
    ):
        found.load(entry)
    return found


def installed_games() -> dict[str, AnyGame]:
    return registry().games
