"""The whole screen of a round of Chomp."""

import math
from collections.abc import Sequence
from functools import lru_cache

from cabinet.games.chomp.rules.events import Chomped, Event, ItemEaten, PlayerEaten
from cabinet.games.chomp.rules.items import Kind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.view import hud
from cabinet.games.chomp.view.actor import Actor
from cabinet.games.chomp.view.callouts import Callouts
from cabinet.games.chomp.view.effects import Effects
from cabinet.games.chomp.view.food import Food
from cabinet.games.chomp.view.layout import Layout, layout_for
from cabinet.kit import SEATS, Phase, View
from cabinet.kit.draw import INK, Area, Stage, box, draw_chompers, faded, halo, towards

_BRIGHTNESS = 0.55
_BRIGHTNESS_IN_A_HUNT = 0.36


class ChompView(View[ChompRound]):
    def __init__(self) -> None:
        self._actors: dict[int, Actor] = {}
        self._food = Food()
        self._effects = Effects()
        self._callouts = Callouts()
        self._scored_s: list[float | None] = [None] * SEATS
        self._drawn_s = -math.inf
        self._brightness = _BRIGHTNESS

    def notice(self, round_: ChompRound, events: Sequence[Event], stage: Stage) -> None:
        layout, actors = layout_for(round_.field, stage.canvas.screen), self._actors_of(round_)
        self._effects.leave_trails(round_, stage, layout)
        self._callouts.notice(round_, stage)
        for event in events:
            if isinstance(event, Chomped):
                actors[event.seat].bump(stage, 0.09)
            elif isinstance(event, ItemEaten):
                self._scored_s[event.seat] = stage.time_s
                self._effects.item_eaten(event, round_.players[event.seat], stage, layout)
                if event.item.kind is Kind.POWER:
                    self._callouts.power_taken(event.seat, stage)
            elif isinstance(event, PlayerEaten):
                self._scored_s[event.seat] = stage.time_s
                self._effects.player_eaten(event, round_.players[event.prey], stage, layout)
                self._callouts.dismiss(event.prey)
                actors[event.seat].bump(stage, 0.24)

    def draw(self, round_: ChompRound, stage: Stage) -> None:
        seconds, self._drawn_s = max(0.0, stage.time_s - self._drawn_s), stage.time_s
        layout, actors = layout_for(round_.field, stage.canvas.screen), self._actors_of(round_)
        for actor in actors.values():
            actor.move(round_, stage, layout, seconds)
        self._draw_ground(round_, stage, layout, seconds)
        # The hunter is in front of everyone, and people are in front of bots.
        order = sorted(actors, key=lambda seat: (actors[seat].player is round_.hunter, seat in stage.players))
        # Trails and all the glows are one draw call, under everything that has an edge.
        self._effects.draw_trails(stage)
        chompers = [each for seat in order for each in actors[seat].pose(round_, stage, layout)]
        self._food.draw_glows(round_, stage, layout)
        if not stage.demo:
            hud.draw_clock(round_, stage)
        self._food.draw(round_, stage, layout)
        self._effects.draw_under(stage, layout)
        if round_.phase is Phase.PLAY and not stage.demo:
            hud.draw_scores(round_, stage, layout, self._scored_s)
        callouts = self._callouts.showing(stage)
        self._callouts.draw_under(callouts, actors, stage)
        for chomper in chompers:
            actors[chomper.seat].draw_signs(chomper, round_, stage)
        draw_chompers(stage, chompers)
        self._effects.draw_over(stage)
        if stage.demo:
            return
        self._callouts.draw_over(callouts, actors, stage, layout)
        hud.draw_message(round_, stage)
        if round_.phase in (Phase.ENDING, Phase.OVER):
            # Only now may the scores cover a player.
            hud.draw_scores(round_, stage, layout, self._scored_s)

    def _actors_of(self, round_: ChompRound) -> dict[int, Actor]:
        if not self._actors:
            self._actors = {seat: Actor(player) for seat, player in round_.players.items()}
        return self._actors

    def _draw_ground(self, round_: ChompRound, stage: Stage, layout: Layout, seconds: float) -> None:
        goal = _BRIGHTNESS_IN_A_HUNT if round_.hunter else _BRIGHTNESS
        self._brightness = towards(self._brightness, goal, 4.0, seconds)
        stage.draw_backdrop(self._brightness)
        if margins := _margins(layout, stage.canvas.screen):
            stage.canvas.add_flat(margins)


@lru_cache(maxsize=2)
def _margins(layout: Layout, screen: Area) -> bytes:
    colour = faded(INK, 0.55)
    strips = (
        strip.inset(min(14, strip.short_side / 4)) for strip in layout.margins(screen) if strip.short_side > 4
    )
    return b"".join(box(strip, colour) + halo(strip, colour, 0, 14) for strip in strips)
