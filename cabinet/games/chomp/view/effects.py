"""What is left for a moment where something was eaten: the gulp, sparks, a ripple and the points."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from cabinet.art.easing import pop, settle
from cabinet.art.palette import GOLD, INK, SEAT_COLOURS, SEAT_TEXT_COLOURS
from cabinet.art.sparks import Sparks
from cabinet.art.stage import RIM, Stage
from cabinet.core.command import Vector
from cabinet.games.chomp.rules.events import ItemEaten, PlayerEaten
from cabinet.games.chomp.rules.items import Item, Kind
from cabinet.games.chomp.rules.player import Player
from cabinet.games.chomp.view import food
from cabinet.games.chomp.view.layout import Layout
from cabinet.graphics import lettering, shapes
from cabinet.graphics.geometry import Colour, faded
from cabinet.graphics.stamps import Stamp

_GULP_S = 0.16
_RIPPLE_S = 0.6
_POINTS_S = 0.75


class _Gulp(NamedTuple):
    born_s: float
    item: Item
    eater: Player


class _Mark(NamedTuple):
    """A ripple, or with `text` some points. Its place and size are in slots."""

    born_s: float
    place: Vector
    size: float
    colour: Colour
    text: str = ""


class Effects:
    def __init__(self) -> None:
        self._sparks = Sparks()
        self._gulps: deque[_Gulp] = deque(maxlen=8)
        self._ripples: deque[_Mark] = deque(maxlen=4)
        self._points: deque[_Mark] = deque(maxlen=10)

    def item_eaten(self, event: ItemEaten, eater: Player, stage: Stage, layout: Layout) -> None:
        item, slot = event.item, layout.slot
        x, y = layout.place(item.x, item.y)
        colour = food.COLOURS[item.kind]
        self._gulps.append(_Gulp(stage.time_s, item, eater))
        if item.kind is Kind.POWER:
            self._ripples.append(_Mark(stage.time_s, (item.x, item.y), 7.0, colour))
            self._sparks.burst(
                stage, x, y, colour, count=18, reach=slot * 4, size=slot * 0.3, life_s=0.9, form="star"
            )
        elif item.kind is Kind.FRUIT:
            self._sparks.burst(
                stage, x, y, colour, count=10, reach=slot * 1.9, size=slot * 0.13, life_s=0.6, fall=500
            )
        elif not stage.late:
            self._sparks.burst(stage, x, y, colour, count=4, reach=slot, size=slot * 0.07, life_s=0.4)
        self._float(
            event.points, event.seat, (item.x, item.y), 0.72 if item.kind is Kind.FRUIT else 0.44, stage
        )

    def player_eaten(self, event: PlayerEaten, prey: Player, stage: Stage, layout: Layout) -> None:
        place, slot = (prey.x, prey.y), layout.slot
        x, y = layout.place(*place)
        colour = SEAT_COLOURS[prey.seat]
        self._ripples.append(_Mark(stage.time_s, place, 3.5, colour))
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
        self._float(event.points, event.seat, place, 1.25, stage)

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
        for born_s, place, size, colour, _ in self._ripples:
            gone = (stage.time_s - born_s) / _RIPPLE_S
            radius, thickness = layout.slot * (1 + size * settle(gone)), layout.slot * 0.35 * (1 - gone)
            stage.canvas.add(shapes.arc(*layout.place(*place), radius, thickness, faded(colour, 1 - gone)))

    def draw_over(self, stage: Stage, layout: Layout) -> None:
        _drop_the_old(self._points, stage.time_s - _POINTS_S)
        _, slot, left, top = layout
        for born_s, (x, y), size, colour, text in self._points:
            gone = (stage.time_s - born_s) / _POINTS_S
            if not stage.reduced_motion:
                y -= 1.1 * (1 - (1 - gone) ** 3)
                size *= pop(0.15 + gone * 4) if gone < 0.25 else 1.0
            opacity = 1.0 if gone < 0.75 else (1 - gone) * 4
            stage.canvas.add(
                _lettered(text, colour).at(left + x * slot, top + y * slot, size * slot, opacity)
            )

    def _float(self, points: int, seat: int, place: Vector, size: float, stage: Stage) -> None:
        if points and not stage.demo:
            self._points.append(_Mark(stage.time_s, place, size, SEAT_TEXT_COLOURS[seat], f"+{points}"))


def _drop_the_old(things: deque[_Gulp] | deque[_Mark], born_before_s: float) -> None:
    while things and things[0].born_s <= born_before_s:
        things.popleft()


@lru_cache(maxsize=32)
def _lettered(text: str, colour: Colour) -> Stamp:
    return Stamp(lettering.packed(text, 0, 0, 1, colour, RIM, INK))
