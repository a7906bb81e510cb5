"""What follows a catch or a miss: gulps, bounces, crumbs, splashes and points."""

from collections import deque
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from cabinet.games.feast.rules.menu import Kind
from cabinet.games.feast.rules.throws import (
    Bitten,
    Bounced,
    Burnt,
    Dropped,
    Eaten,
    Event,
    Filled,
    StreakBegan,
)
from cabinet.games.feast.view import costumes, food
from cabinet.games.feast.view.actor import Actor
from cabinet.games.feast.view.flights import Flights
from cabinet.games.feast.view.layout import Layout
from cabinet.kit import Vector
from cabinet.kit.draw import (
    CREAM,
    GOLD,
    INK,
    RIM,
    SEAT_TEXT_COLOURS,
    Colour,
    Life,
    Sparks,
    Stage,
    Stamp,
    TimedEffects,
    lettering,
    mark,
    oval,
)

_GULP_S, _BOUNCE_S, _DROP_S, _TO_METER_S = 0.16, 0.65, 0.22, 0.5


class _Hop(NamedTuple):
    """A drawing on its way from one place to another."""

    stamp: Stamp
    born_s: float
    life_s: float
    start: Vector
    end: Vector
    size: float
    last_size: float
    height: float = 0.0
    turn: float = 0.0


class Effects:
    def __init__(self) -> None:
        self.meter_end: Vector = (0.0, 0.0)
        self._hops: deque[_Hop] = deque(maxlen=32)
        self._sparks = Sparks()
        self._points = TimedEffects(8)

    def notice(
        self, event: Event, stage: Stage, layout: Layout, flights: Flights, actors: Mapping[int, Actor]
    ) -> None:
        match event:
            case Eaten() | Bitten():
                self._eat(event, stage, layout, flights, actors[event.seat])
            case Burnt(throw, seat):
                self._swallow(event, stage, flights, actors[seat])
            case Bounced(throw, seat) if throw.kind is Kind.PIE:
                head = actors[seat].head
                actors[seat].wear(stage, costumes.cream_mask(), 2.4)
                self._sparks.burst(
                    stage, head.x, head.y, CREAM, count=14, reach=head.radius * 2, size=18, fall=700
                )
            case Bounced(throw, seat):
                actors[seat].gulp(stage, food.food_of(throw).colour)
                self._fall(
                    event, stage, layout, flights, layout.radius * (1.5 if throw.flavour % 2 else -1.5)
                )
            case Dropped():
                self._fall(event, stage, layout, flights, 0.0)
            case StreakBegan(seat):
                head = actors[seat].head
                self._sparks.burst(stage, head.x, head.y - head.radius, GOLD, reach=220, size=24, form="star")
            case Filled():
                self._sparks.shower(stage)

    def draw(self, stage: Stage) -> None:
        for stamp, born_s, life_s, (x0, y0), (x1, y1), size, last_size, height, turn in self._hops:
            if 0 <= (t := (stage.time_s - born_s) / life_s) < 1:
                x, y = x0 + (x1 - x0) * t, y0 + (y1 - y0) * t - 4 * height * t * (1 - t)
                stage.canvas.add(stamp.at(x, y, size + (last_size - size) * t * t, turn=turn * t))
        self._sparks.draw(stage)
        self._points.draw(stage)

    def _eat(
        self, event: Eaten | Bitten, stage: Stage, layout: Layout, flights: Flights, actor: Actor
    ) -> None:
        kind, colour = event.throw.kind, food.food_of(event.throw).colour
        actor.gulp(stage, colour)
        self._sparks.burst(stage, *actor.mouth, colour, count=6, reach=layout.radius * 1.2, size=10, fall=900)
        if isinstance(event, Eaten):
            self._swallow(event, stage, flights, actor)
            if kind is Kind.MELON:
                actor.wear(stage, costumes.melon_helmet(), 3.2)
            elif kind is not Kind.SNACK:
                actor.wear(stage, costumes.moustache(colour), 4.0)
        if event.points and not stage.demo:
            head, life = actor.head, Life.LINGER if stage.reduced_motion else Life.DRIFT
            x, y = head.x + head.radius * 0.85, head.y - head.radius * 0.75
            self._points.begin(stage, _lettered(event.points, event.seat), life, 0.6, x, y, 76, -80)
            if not stage.reduced_motion:
                token = _token(event.seat)
                self._hops.append(
                    _Hop(token, stage.time_s, _TO_METER_S, (x, y), self.meter_end, 16, 26, turn=4)
                )

    def _swallow(self, event: Eaten | Bitten | Burnt, stage: Stage, flights: Flights, actor: Actor) -> None:
        throw = event.throw
        stamp, size = food.food_of(throw).stamp, flights.size(throw)
        self._hops.append(
            _Hop(stamp, stage.time_s, _GULP_S, flights.place(throw), actor.mouth, size, size * 0.3)
        )

    def _fall(
        self, event: Bounced | Dropped, stage: Stage, layout: Layout, flights: Flights, aside: float
    ) -> None:
        (stamp, colour, _), size = food.food_of(event.throw), flights.size(event.throw)
        start = flights.place(event.throw)
        end = (start[0] + aside, layout.plate_y)
        life_s, height = (_BOUNCE_S, layout.radius * 1.5) if aside else (_DROP_S, 0.0)
        turn = 0.0 if stage.reduced_motion else aside / 40
        self._hops.append(_Hop(stamp, stage.time_s, life_s, start, end, size, size * 0.7, height, turn))
        self._hops.append(_Hop(_splash(colour), stage.time_s + life_s, 1.2, end, end, size * 1.2, size * 0.3))


@cache
def _splash(colour: Colour) -> Stamp:
    drops = ((0, 0, 0.7), (-0.6, 0.1, 0.36), (0.55, -0.1, 0.4), (1.15, 0.16, 0.16), (-1.1, -0.16, 0.14))
    return Stamp(*(oval(x, y, radius, colour, stretch=0.42) for x, y, radius in drops))


@cache
def _token(seat: int) -> Stamp:
    return Stamp(mark(seat, 0, 0, 1))


@cache
def _lettered(points: int, seat: int) -> Stamp:
    return Stamp(lettering.packed(f"+{points}", 0, 0, 1, SEAT_TEXT_COLOURS[seat], RIM, INK))
