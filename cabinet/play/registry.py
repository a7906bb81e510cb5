"""Every game, by name, in the order that the lobby offers them."""

from typing import Any

from cabinet.games.chomp.game import GAME as CHOMP
from cabinet.games.maze.game import GAME as MAZE
from cabinet.play.game import Game

_ALL: list[Game[Any, Any, Any]] = [CHOMP, MAZE]
GAMES = {game.traits.name: game for game in _ALL}
