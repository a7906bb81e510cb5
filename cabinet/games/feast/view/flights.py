"""Food in the air, the pans that toss it and the markers that show where it will land."""

import math
from collections.abc import Mapping
from functools import cache

from cabinet.games.feast.rules.menu import BITES, Kind
from cabinet.games.feast.rules.round import FeastRound
from cabinet.games.feast.rules.throws import Throw
from cabinet.games.feast.view import food
from cabinet.games.feast.view.actor import Actor
from cabinet.games.feast.view.layout import Layout
from cabinet.kit import TICK_S, Direction, Vector
from cabinet.kit.draw import (
    CREAM,
    INK,
    SEAT_COLOURS,
    WHITE,
    Area,
    Stage,
    Stamp,
    arrow,
    clamped,
    glow,
    line,
    mark,
    oval,
    rgb,
    settle,
)

_FLIP_S = 0.4
_NOODLE_PIECES = 9


class Flights:
    """One frame's view of the throws."""

    def __init__(self, round_: FeastRound, stage: Stage, layout: Layout) -> None:
        self._round, self._stage, self._layout = round_, stage, layout
        self._now = round_.played - 1 + stage.blend
        self._spots = {seat: spot for spot, seat in enumerate(round_.diners)}

    def landing_x(self, throw: Throw) -> float:
        return sum(self._x(throw, seat) for seat in throw.places) / len(throw.places)

    def size(self, throw: Throw) -> float:
        left = throw.bites_left / BITES[throw.kind] if throw.kind is Kind.SPAGHETTI else 1.0
        scale = 0.85 if throw.serving.in_finale and throw.kind is Kind.SNACK else 0.5 + 0.5 * left
        return self._layout.food_radius * food.food_of(throw).size * scale

    def place(self, throw: Throw) -> Vector:
        """It slows sideways, so that it comes down straight over its marker."""
        layout, share, side = self._layout, self._share(throw), self._side(throw)
        start_x, start_y = layout.screen.x + side * (layout.screen.width / 2 - 90), layout.pan_y - 30
        if throw.serving.waits:
            share = min(share, 1.0)
            end_y = layout.head_y - layout.radius * 0.62 - self.size(throw) * 0.6 + 7 * self._stage.wave(0.8)
        else:
            end_y = layout.mouth_y - layout.radius * 0.3
        top = min(layout.top_y + throw.flavour % 50, end_y - 40, start_y - 40)
        up, down = math.sqrt(start_y - top), math.sqrt(end_y - top)
        x = start_x + (self.landing_x(throw) - start_x) * (1 - (1 - min(share, 1.0)) ** 2.2)
        return (x, top + (share * (up + down) - up) ** 2)

    def draw_plates(self) -> None:
        layout = self._layout
        self._stage.canvas.add(
            *(
                _plate(seat, throw.kind is Kind.CHILLI).at(
                    self._x(throw, seat),
                    layout.plate_y,
                    layout.food_radius * settle(self._share(throw) * 1.6),
                )
                for throw in reversed(self._round.throws)
                for seat in throw.places
            )
        )

    def draw_pointers(self, actors: Mapping[int, Actor]) -> None:
        """For each diner's next throw: a ring where their mouth should be, and an arrow until it is."""
        layout, add = self._layout, self._stage.canvas.add
        for seat, actor in actors.items():
            throw = self._round.next_for(seat)
            if not throw or throw.kind is Kind.CHILLI or actor.diner.under(throw.places[seat]):
                continue
            x, share = self._x(throw, seat), self._share(throw)
            add(_target(seat).at(x, layout.mouth_y, layout.food_radius * (1.5 - 0.5 * clamped(share))))
            if not throw.serving.in_finale:
                side = 1 if throw.places[seat] > actor.diner.place else -1
                reach = layout.radius * (1.4 + 0.06 * self._stage.wave(2))
                add(
                    _arrow(side).at(
                        actor.head.x + side * reach,
                        layout.head_y - layout.radius * 0.25,
                        layout.food_radius * 0.7,
                    )
                )

    def draw_food(self, actors: Mapping[int, Actor]) -> None:
        stage, throws = self._stage, self._round.throws
        places = [self.place(throw) for throw in throws]
        if glows := [
            glow(x, y, self.size(throw) * 1.6, food.RED)
            for throw, (x, y) in zip(throws, places, strict=True)
            if throw.kind is Kind.CHILLI
        ]:
            stage.canvas.add_round(*glows)
        for throw, (x, y) in zip(throws, places, strict=True):
            share, size = self._share(throw), self.size(throw)
            if throw.serving.waits and share > 0.7:
                stage.canvas.add(self._rigging(throw, x, y, settle((share - 0.7) / 0.3), actors))
            spin = 0.0 if stage.reduced_motion else self._side(throw) * math.tau * (1 - settle(share))
            stage.canvas.add(
                food.food_of(throw).stamp.at(x, y, size, turn=spin + 0.1 * stage.wave(0.7, x / 999))
            )

    def draw_pans(self) -> None:
        layout = self._layout
        for side in (-1, 1):
            thrown = (it.serving.thrown_at for it in self._round.throws if self._side(it) == side)
            age_s = (self._now - max(thrown, default=-math.inf)) * TICK_S
            flip = 0.0 if self._stage.reduced_motion else math.sin(math.pi * settle(age_s / _FLIP_S))
            x = layout.screen.x + side * (layout.screen.width / 2 + 60)
            self._stage.canvas.add(_pan(side).at(x, layout.pan_y, 62, turn=side * (0.55 * flip - 0.05)))

    def _rigging(self, throw: Throw, x: float, y: float, grown: float, actors: Mapping[int, Actor]) -> bytes:
        """What holds up food that waits: a balloon for each mouth that it still needs."""
        radius = self._layout.food_radius
        if throw.kind is Kind.SPAGHETTI:
            (seat,) = throw.places
            end = actors[seat].mouth if throw.bitten_by else (x, y + (self._layout.mouth_y - y) * grown)
            return self._noodle((x, y), end, radius * 0.26)
        seats = [seat for seat in throw.places if throw.wants(seat)]
        lift = self.size(throw) - radius
        return b"".join(
            food.balloon(SEAT_COLOURS[seat]).at(
                x, y - lift * 0.6, radius * grown, turn=(index - (len(seats) - 1) / 2) * 0.8
            )
            for index, seat in enumerate(seats)
        )

    def _noodle(self, start: Vector, end: Vector, thickness: float) -> bytes:
        points = [
            (
                start[0] + (end[0] - start[0]) * t + thickness * 1.2 * math.sin(t * math.pi) * sway,
                start[1] + (end[1] - start[1]) * t,
            )
            for t in (n / _NOODLE_PIECES for n in range(_NOODLE_PIECES + 1))
            for sway in [self._stage.wave(1.5, t * 1.5)]
        ]
        return b"".join(
            line(*points[n], *points[n + 1], width, colour)
            for colour, width in ((INK, thickness + 9), (food.NOODLE, thickness))
            for n in range(_NOODLE_PIECES)
        )

    def _x(self, throw: Throw, seat: int) -> float:
        return self._layout.x(self._spots[seat], throw.places[seat])

    def _share(self, throw: Throw) -> float:
        """Of its flight. It passes 1."""
        serving = throw.serving
        return max(0.0, self._now - serving.thrown_at) / (serving.arrives_at - serving.thrown_at)

    def _side(self, throw: Throw) -> int:
        """The nearer pan tosses it, so that it crosses few other heads."""
        off_centre = self._spots[next(iter(throw.places))] - (len(self._spots) - 1) / 2
        return 1 if (off_centre or throw.flavour // 64 % 2 - 0.5) > 0 else -1


@cache
def _plate(seat: int, danger: bool) -> Stamp:
    colour = food.RED if danger else SEAT_COLOURS[seat]
    cross = (line(-0.42, way * 0.17, 0.42, -way * 0.17, 0.15, food.RED) for way in (-1, 1))
    return Stamp(
        oval(0, 0, 1.35, colour, stretch=0.38, rim=0.11, rim_colour=INK),
        oval(0, 0, 0.9, WHITE, stretch=0.34),
        *(cross if danger else [mark(seat, 0, 0, 0.24)]),
    )


@cache
def _target(seat: int) -> Stamp:
    turns = (n * math.tau / 10 for n in range(10))
    return Stamp(
        *(
            oval(math.sin(it), math.cos(it), 0.22, SEAT_COLOURS[seat], rim=0.05, rim_colour=INK)
            for it in turns
        )
    )


@cache
def _arrow(side: int) -> Stamp:
    shaft = food.slab(Area(-side * 0.7, 0, 1.3, 0.8), CREAM, 0.25)
    return Stamp(shaft, arrow(0, 0, 1.1, Direction.RIGHT if side > 0 else Direction.LEFT, CREAM))


@cache
def _pan(side: int) -> Stamp:
    """It turns about the end of its handle, which is off the screen."""
    return Stamp(
        food.slab(Area(-side * 0.9, 0, 1.9, 0.44), rgb(0xB5703A), 0.22),
        food.slab(Area(-side * 2.6, 0.14, 2.1, 0.8), rgb(0x7F89B5), 0.38),
        food.slab(Area(-side * 2.6, -0.14, 2.4, 0.38), food.STEEL, 0.19),
    )
