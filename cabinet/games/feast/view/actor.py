"""How one diner looks and moves."""

import math
from itertools import pairwise

from cabinet.games.feast.rules.diner import Diner
from cabinet.games.feast.rules.round import FeastRound
from cabinet.games.feast.view import costumes
from cabinet.games.feast.view.food import RED
from cabinet.games.feast.view.layout import MOUTH, Layout
from cabinet.kit import Phase, Vector
from cabinet.kit.draw import (
    CREAM,
    GREY,
    Chomper,
    Colour,
    Stage,
    Stamp,
    clamped,
    popped_in,
    towards,
)

_GULP_S = 0.3
_FADE_S = 0.4
_TINT = 0.05


class Actor:
    def __init__(self, diner: Diner, home: float) -> None:
        self.diner = diner
        self.head = Chomper(diner.seat, home, 0.0, 0.0, tint=_TINT)
        self._home = home
        self._gape = 0.0
        self._gulped_s = -math.inf
        self._last_eaten: Colour = CREAM
        self._worn: list[tuple[Stamp, float]] = []
        """And until when."""
        self._hat_since_s = 0.0

    @property
    def mouth(self) -> Vector:
        head = self.head
        drop = head.radius * MOUTH
        return (head.x - drop * math.sin(head.tilt), head.y + drop * math.cos(head.tilt))

    def gulp(self, stage: Stage, colour: Colour) -> None:
        self._gulped_s, self._last_eaten = stage.time_s, colour

    def wear(self, stage: Stage, costume: Stamp, seconds: float) -> None:
        self._worn = [*self._worn[-1:], (costume, stage.time_s + seconds)]

    def pose(self, round_: FeastRound, stage: Stage, layout: Layout, spot: int, seconds: float) -> None:
        diner, head = self.diner, self.head
        over = round_.phase in (Phase.ENDING, Phase.OVER)
        place = diner.place_before + (diner.place - diner.place_before) * stage.blend
        # Everybody shuffles along to make room for a latecomer.
        self._home = towards(self._home, layout.x(spot), 8.0, seconds)
        self._gape = towards(self._gape, diner.open or diner.burning > 0, 28.0, seconds)
        gulp = 0.0 if stage.reduced_motion else 1 - clamped((stage.time_s - self._gulped_s) / _GULP_S)
        hop = (
            abs(stage.wave(1.2, spot * 0.25)) * 0.3
            if over and round_.won
            else 0.02 * stage.wave(0.5, spot / 3)
        )
        head.radius = towards(head.radius, layout.radius, 10.0, seconds)
        head.x = self._home + place * layout.reach
        head.y = layout.head_y - hop * head.radius
        head.tilt = 0.2 * place + (0.09 * stage.wave(2.5) if diner.burning else 0.0)
        head.squash = 0.13 * math.sin(gulp * math.pi) - 0.04 * self._gape
        head.smile = -1.0 if over and not round_.won else 1.0
        head.face = stage.face_of(diner.seat)
        head.colour, head.tint = (RED, 0.9) if diner.burning else (GREY if diner.away else None, _TINT)
        if not diner.doubling:
            self._hat_since_s = stage.time_s

    def body(self) -> bytes:
        head = self.head
        return costumes.body(head.seat).at(head.x, head.y, head.radius, turn=head.tilt)

    def hands(self, layout: Layout) -> bytes:
        """They rest on the table, and rise as the mouth opens."""
        head, lift = self.head, self._gape * 0.14
        return b"".join(
            costumes.hand(head.seat, side).at(
                head.x + (side * 0.98 - head.tilt * 1.2) * head.radius,
                layout.table_y - (0.04 + lift) * head.radius,
                head.radius * 0.85,
                turn=side * (0.2 + lift),
            )
            for side in (-1, 1)
        )

    def costume(self, stage: Stage) -> bytes:
        """All that lies over the face."""
        diner, head, parts = self.diner, self.head, []
        (x, y), radius, tilt = self.mouth, head.radius, head.tilt
        if self._gape > 0.15:
            parts.append(costumes.jaws().at(x, y, radius * (0.4 + 0.6 * self._gape), turn=tilt))
        for stamp, until_s in self._worn:
            if (left_s := until_s - stage.time_s) > 0:
                parts.append(stamp.at(head.x, head.y, radius, clamped(left_s / _FADE_S), turn=tilt))
        if diner.doubling:
            size = radius * popped_in(stage, stage.time_s - self._hat_since_s)
            parts.append(costumes.chefs_hat().at(head.x, head.y, size, turn=tilt))
        if diner.burning:
            size = radius * min(1.0, diner.burning / 12)
            parts += (
                costumes.flame().at(
                    x + side * radius * 0.22,
                    y,
                    size * (1.1 + 0.12 * stage.wave(2.5, side / 4)),
                    turn=tilt + side * 1.3,
                )
                for side in (-1, 1)
            )
        elif diner.open and diner.full:
            parts.append(costumes.mouthful(self._last_eaten).at(x, y, radius, turn=tilt))
        return b"".join(parts)


def keep_apart(actors: list[Actor]) -> None:
    """Neighbours who lean together press cheek to cheek, so that neither face is hidden."""
    for left, right in pairwise(actors):
        overlap = (left.head.radius + right.head.radius) * 0.9 - (right.head.x - left.head.x)
        if overlap > 0:
            left.head.x -= overlap / 2
            right.head.x += overlap / 2
