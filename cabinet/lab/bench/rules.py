"""How much faster than real time each game's rules and bots run."""

import time

from cabinet.lab.bench.figure import Figure
from cabinet.play.command import TICK_S
from cabinet.play.registry import installed_games
from cabinet.replays.simulation import bot_rounds

_CPU_S_PER_GAME = 1.5


def measure() -> list[Figure]:
    return [
        Figure(f"{name} rules and bots", _speed(name), "× real time", at_least=100)
        for name in installed_games()
    ]


def _speed(name: str) -> float:
    game = installed_games()[name]
    rounds = bot_rounds(game, game.settings_type(), seed=0)
    ticks, started_s = 0, time.thread_time()
    while (spent_s := time.thread_time() - started_s) < _CPU_S_PER_GAME:
        ticks += next(rounds)[1]
    return ticks * TICK_S / spent_s
