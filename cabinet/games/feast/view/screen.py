"""The whole screen of a round of Feast."""

import math
from collections.abc import Sequence

from cabinet.games.feast.rules.diner import STREAK
from cabinet.games.feast.rules.round import FeastRound
from cabinet.games.feast.rules.throws import Event, Filled
from cabinet.games.feast.view import costumes
from cabinet.games.feast.view.actor import Actor, keep_apart
from cabinet.games.feast.view.effects import Effects
from cabinet.games.feast.view.flights import Flights
from cabinet.games.feast.view.layout import Layout, layout_for
from cabinet.games.feast.view.meter import Meter
from cabinet.games.feast.view.signs import draw_signs
from cabinet.games.feast.view.table import draw_table
from cabinet.kit import View
from cabinet.kit.draw import Stage, draw_chompers

_BRIGHTNESS = 0.32


class FeastView(View[FeastRound]):
    def __init__(self) -> None:
        self._actors: dict[int, Actor] = {}
        self._effects = Effects()
        self._meter = Meter()
        self._drawn_s = self._filled_s = -math.inf

    def notice(self, round_: FeastRound, events: Sequence[Event], stage: Stage) -> None:
        if not events:
            return
        layout = self._lay_table(round_, stage)
        flights = Flights(round_, stage, layout)
        for event in events:
            self._effects.notice(event, stage, layout, flights, self._actors)
            if isinstance(event, Filled):
                self._filled_s = stage.time_s

    def draw(self, round_: FeastRound, stage: Stage) -> None:
        seconds, self._drawn_s = max(0.0, stage.time_s - self._drawn_s), stage.time_s
        canvas, layout = stage.canvas, self._lay_table(round_, stage)
        flights, actors = Flights(round_, stage, layout), [self._actors[seat] for seat in round_.diners]
        for spot, actor in enumerate(actors):
            actor.pose(round_, stage, layout, spot, seconds)
        keep_apart(actors)
        stage.draw_backdrop(_BRIGHTNESS)
        flights.draw_pans()
        canvas.add(*(actor.body() for actor in actors))
        draw_chompers(stage, sorted((actor.head for actor in actors), key=lambda head: head.face is None))
        draw_table(stage, layout)
        flights.draw_plates()
        canvas.add(*(actor.hands(layout) + actor.costume(stage) for actor in actors))
        flights.draw_pointers(self._actors)
        if not stage.demo:
            self._draw_streaks(stage, layout)
            self._meter.draw(round_, stage, layout.meter, seconds)
            self._effects.meter_end = self._meter.end
        flights.draw_food(self._actors)
        self._effects.draw(stage)
        if not stage.demo:
            draw_signs(round_, stage, layout, stage.time_s - self._filled_s)

    def _lay_table(self, round_: FeastRound, stage: Stage) -> Layout:
        layout = layout_for(stage.canvas.screen, stage.canvas.safe, len(round_.diners), stage.demo)
        for spot, (seat, diner) in enumerate(round_.diners.items()):
            if seat not in self._actors:
                self._actors[seat] = Actor(diner, layout.x(spot))
        return layout

    def _draw_streaks(self, stage: Stage, layout: Layout) -> None:
        """Marks on a bib count up to the hat."""
        for actor in self._actors.values():
            if 0 < actor.diner.streak < STREAK:
                head, marks = actor.head, costumes.streak_marks(actor.diner.seat, actor.diner.streak, STREAK)
                stage.canvas.add(marks.at(head.x, layout.table_y - head.radius * 0.1, head.radius * 0.7))
