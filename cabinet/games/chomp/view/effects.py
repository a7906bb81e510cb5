"""What is left for a moment: a dash's trail, and the gulp, sparks, ripple and points of something eaten."""

from collections import deque
from typing import NamedTuple

from cabinet.games.chomp.rules.events import ItemEaten, PlayerEaten
from cabinet.games.chomp.rules.items import Item, Kind
from cabinet.games.chomp.rules.player import Player
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.view import food
from cabinet.games.chomp.view.layout import Layout
from cabinet.kit import SEATS, Vector
from cabinet.kit.draw import (
    GOLD,
    INK,
    RIM,
    SEAT_COLOURS,
    SEAT_TEXT_COLOURS,
    Colour,
    Life,
    Sparks,
    Stage,
    Stamp,
    TimedEffects,
    arc,
    faded,
    lettering,
    oval,
    settle,
)

_GULP_S = 0.16
_RIPPLE_S = 0.6
_POINTS_S = 0.75
_POINTS_RISE = 1.1
_PUFF_S = 0.5
_PUFFS = [Stamp(oval(0, 0, 0.82, faded(colour, 0.6))) for colour in SEAT_COLOURS]


class _Gulp(NamedTuple):
    born_s: float
    item: Item
    eater: Player


class _Ripple(NamedTuple):
    """Its place and size are in slots."""

    born_s: float
    place: Vector
    size: float
    colour: Colour


class Effects:
    def __init__(self) -> None:
        self._sparks = Sparks()
        self._gulps: deque[_Gulp] = deque(maxlen=8)
        self._ripples: deque[_Ripple] = deque(maxlen=4)
        self._points = TimedEffects(10)
        self._trails = TimedEffects(8 * SEATS)

    def leave_trails(self, round_: ChompRound, stage: Stage, layout: Layout) -> None:
        """Call it in each tick. The seats take turns, so each leaves a puff in one tick out of four."""
        player = round_.players.get(round_.tick % SEATS)
        if player and player.dashing and not (stage.reduced_motion or stage.late):
            x, y = layout.place(player.x, player.y)
            self._trails.begin(stage, _PUFFS[player.seat], Life.PUFF, _PUFF_S, x, y, layout.slot)

    def item_eaten(self, event: ItemEaten, eater: Player, stage: Stage, layout: Layout) -> None:
        item, slot = event.item, layout.slot
        x, y = layout.place(item.x, item.y)
        colour = food.COLOURS[item.kind]
        self._gulps.append(_Gulp(stage.time_s, item, eater))
        if item.kind is Kind.POWER:
            self._ripples.append(_Ripple(stage.time_s, (item.x, item.y), 7.0, colour))
            self._sparks.burst(
                stage, x, y, colour, count=18, reach=slot * 4, size=slot * 0.3, life_s=0.9, form="star"
            )
        elif item.kind is Kind.FRUIT:
            self._sparks.burst(
                stage, x, y, colour, count=10, reach=slot * 1.9, size=slot * 0.13, life_s=0.6, fall=500
            )
        elif not stage.late:
            self._sparks.burst(stage, x, y, colour, count=4, reach=slot, size=slot * 0.07, life_s=0.4)
        self._float(event.points, event.seat, x, y, 0.72 if item.kind is Kind.FRUIT else 0.44, stage, slot)

    def player_eaten(self, event: PlayerEaten, prey: Player, stage: Stage, layout: Layout) -> None:
        place, slot = (prey.x, prey.y), layout.slot
        x, y = layout.place(*place)
        colour = SEAT_COLOURS[prey.seat]
        self._ripples.append(_Ripple(stage.time_s, place, 3.5, colour))
        self._sparks.burst(
            stage, x, y, GOLD, count=8, reach=slot * 2.6, size=slot * 0.34, life_s=0.7, form="star"
        )
        self._sparks.burst(
            stage,
            x,
            y,
            colour,
            count=20,
            reach=slot * 3.6,
            size=slot * 0.14,
            life_s=1.0,
            fall=600,
            form="paper",
        )
        self._float(event.points, event.seat, x, y, 1.25, stage, slot)

    def draw_trails(self, stage: Stage) -> None:
        if puffs := self._trails.alive(stage):
            stage.canvas.add_round(*puffs)

    def draw_under(self, stage: Stage, layout: Layout) -> None:
        _drop_the_old(self._gulps, stage.time_s - _GULP_S)
        _drop_the_old(self._ripples, stage.time_s - _RIPPLE_S)
        for born_s, item, eater in self._gulps:
            gone = (stage.time_s - born_s) / _GULP_S
            across, down = layout.field.offset(eater.x - item.x, eater.y - item.y)
            x, y = layout.place(item.x + across * gone * 0.7, item.y + down * gone * 0.7)
            stage.canvas.add(food.drawn(item.kind, x, y, layout.slot * (1 - gone * gone)))
        if stage.reduced_motion:
            return
        self._sparks.draw(stage)
        for born_s, place, size, colour in self._ripples:
            gone = (stage.time_s - born_s) / _RIPPLE_S
            radius, thickness = layout.slot * (1 + size * settle(gone)), layout.slot * 0.35 * (1 - gone)
            stage.canvas.add(arc(*layout.place(*place), radius, thickness, faded(colour, 1 - gone)))

    def draw_over(self, stage: Stage) -> None:
        self._points.draw(stage)

    def _float(
        self, points: int, seat: int, x: float, y: float, size: float, stage: Stage, slot: float
    ) -> None:
        if points and not stage.demo:
            life = Life.LINGER if stage.reduced_motion else Life.DRIFT
            stamp = Stamp(lettering.packed(f"+{points}", 0, 0, 1, SEAT_TEXT_COLOURS[seat], RIM, INK))
            self._points.begin(stage, stamp, life, _POINTS_S, x, y, size * slot, -_POINTS_RISE * slot)


def _drop_the_old(things: deque[_Gulp] | deque[_Ripple], born_before_s: float) -> None:
    while things and things[0].born_s <= born_before_s:
        things.popleft()
