"""The smallest swerve that takes a running mouse past a corner or a cat."""

import math

from cabinet.games.maze.rules.movement import nearer
from cabinet.games.maze.rules.round import CAUGHT_WITHIN, WON_NEARER_THAN, MazeRound

_SWERVES = [math.radians(degrees) * side for degrees in (15, 32, 50, 70, 90, 120, 150) for side in (1, -1)]
_STRIDE, _STRIDES = 0.33, 4
"""It simulates this many strides ahead, each this many cells long."""
_SEES_WITHIN, _HEARS_WITHIN = 2.8, 1.8
_BERTH = 0.25
"""The room to keep beyond a cat's reach. With much more, it would not dare a corridor."""
_FEAR, _BUMP = 40.0, 0.3
"""What a cat's nearness and a wall cost, against cells of ground lost."""


class Dodge:
    """Looks at the round as it stands when made."""

    def __init__(self, round_: MazeRound) -> None:
        self._board = round_.board
        self._place = place = round_.mouse.place
        self._cat_stride = _STRIDE * round_.cat_speed / round_.mouse_speed
        self._cats = [
            cat.place
            for cat in round_.cats
            if (gap := math.dist(cat.place, place)) < _HEARS_WITHIN
            or (gap < _SEES_WITHIN and round_.board.clear_line(cat.place, place))
        ]

    def swerve(self, wanted: float, widest: float = math.pi) -> float:
        """The angle to add to the heading `wanted`."""
        best, least = 0.0, self._cost(wanted, 0.0, math.inf)
        for swerve in _SWERVES:
            if abs(swerve) > widest or _STRIDES * _STRIDE * (1 - math.cos(swerve)) >= least:
                break
            if (cost := self._cost(wanted, swerve, least)) < least:
                best, least = swerve, cost
        return best

    def _cost(self, wanted: float, swerve: float, enough: float) -> float:
        """It stops adding up at `enough`."""
        (x, y), cats, fits = self._place, self._cats.copy(), self._board.fits
        ahead_x, ahead_y = math.cos(wanted), math.sin(wanted)
        run_x, run_y = math.cos(wanted + swerve) * _STRIDE, math.sin(wanted + swerve) * _STRIDE
        cost = 0.0
        for stride in range(1, _STRIDES + 1):
            dx, dy = run_x, run_y
            if not fits(x + dx, y + dy):
                dx = dx if fits(x + dx, y) else 0.0
                dy = dy if fits(x + dx, y + dy) else 0.0
                cost += _BUMP / stride
            x, y = place = x + dx, y + dy
            if math.dist(place, self._board.cheese) < WON_NEARER_THAN:
                break
            cost += _STRIDE - dx * ahead_x - dy * ahead_y
            for index, cat in enumerate(cats):
                cats[index] = nearer(cat, place, self._cat_stride)
                if (too_near := CAUGHT_WITHIN + _BERTH - math.dist(place, cats[index])) > 0:
                    cost += _FEAR * too_near**2 / stride
            if cost >= enough:
                break
        return cost
