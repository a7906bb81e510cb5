"""A bot's sense of time."""

import math
from random import Random

from cabinet.games.chomp.rules.round import ChompRound
from cabinet.kit import TICK_S


class Timers:
    """Named waits that are never quite regular. Each starts when first checked, and again when it fires."""

    def __init__(self, round_: ChompRound, random: Random) -> None:
        self._round = round_
        self._random = random
        self._due_s: dict[str, float] = {}

    def fires(self, name: str, wait_s: float, jitter: float = 0.25) -> bool:
        now_s = self._round.tick * TICK_S
        due_s = self._due_s.get(name)
        if due_s is not None and now_s < due_s:
            return False
        drift = (math.sin(now_s) + self._random.uniform(-1, 1)) / 2
        self._due_s[name] = now_s + wait_s * (1 + jitter * drift)
        return due_s is not None

    def discard(self) -> None:
        self._due_s.clear()
