"""How one player looks: their chomper, and the light and signs around it."""

import math
from functools import lru_cache

from cabinet.games.chomp.rules.field import PLAYER_RADIUS
from cabinet.games.chomp.rules.player import Player
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.timing import GLIDE_HOME, SAFE_AT_HOME, ticks
from cabinet.games.chomp.view.food import BERRY
from cabinet.games.chomp.view.layout import Layout
from cabinet.kit import TICK_S, ZERO, Phase, Vector
from cabinet.kit.draw import (
    BLUE,
    CREAM,
    GOLD,
    GREY,
    INK,
    SEAT_COLOURS,
    SKY,
    YELLOW,
    Chomper,
    Colour,
    Face,
    Stage,
    Stamp,
    arc,
    clamped,
    faded,
    glow,
    mixed,
    oval,
    settle,
    smooth,
    star,
    towards,
)

_PREY_BLUE = mixed(BLUE, SKY, 0.25)
_BLINK = ticks(0.4)
_LONGEST_WARNING = ticks(2.55)
_WOBBLE_S = 0.7
_FADE_OUT = 0.55
"""A chomper fades over its last slots on the field, since the screen may go on past the edge."""
_HALO = Stamp(arc(0, 0, 1.17, 0.09, faded(CREAM, 0.95)))
"""People keep one, since a stick player's drawn face is otherwise just like a bot's."""
_SPIKES = Stamp(
    star(0, 0, 1.42, GOLD, points=12, waist=0.72, rounding=0.06, rim=0.06, rim_colour=INK),
    oval(0, 0, 1.07, INK),
)


class Actor:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.place: Vector = ZERO
        """On the screen."""
        self._slots: Vector = ZERO
        self._heading = 0.0
        self._face: Face | None = None
        self._eaten = False
        self._mouth = 0.0
        self._size = 1.0
        self._bumped_s = -math.inf
        self._bump = 0.0

    def bump(self, stage: Stage, strength: float) -> None:
        """Start a wobble."""
        self._bumped_s, self._bump = stage.time_s, strength

    def move(self, round_: ChompRound, stage: Stage, layout: Layout, seconds: float) -> None:
        """Catch up with this frame, `seconds` after the last."""
        player, behind = self.player, 1 - stage.blend
        self._slots = (
            (player.x - player.moved[0] * behind) % round_.field.width,
            (player.y - player.moved[1] * behind) % round_.field.height,
        )
        self.place = layout.place(*self._slots)
        self._ease(round_, stage, seconds)

    def pose(self, round_: ChompRound, stage: Stage, layout: Layout) -> list[Chomper]:
        """Draw this player's glow, and return a chomper for each side of any edge they cross."""
        player, field = self.player, round_.field
        chompers: list[Chomper] = []
        for column, row in field.copies(*self._slots):
            x, y = layout.place(column, row)
            chomper = Chomper(player.seat, x, y, layout.slot * self._size)
            if chompers:
                # The first copy is the one inside the field.
                outside = max(-column, column - field.width, -row, row - field.height)
                chomper.opacity = smooth((PLAYER_RADIUS - outside) / _FADE_OUT)
            self._style(chomper, round_, stage)
            if not stage.late:
                glow = _glow(chomper.colour or SEAT_COLOURS[player.seat])
                stage.canvas.add_round(glow.at(x, y, chomper.radius, chomper.opacity))
            chompers.append(chomper)
        return chompers

    def _ease(self, round_: ChompRound, stage: Stage, seconds: float) -> None:
        player = self.player
        face = self._face = stage.face_of(player.seat)
        self._eaten = player.glide is not None and round_.phase is not Phase.COUNT_IN
        if (goal := math.atan2(player.direction[1], player.direction[0])) != self._heading:
            turn = math.remainder(self._heading - goal, math.tau)
            # An about-turn is instant: swinging round would point at where they are not going.
            self._heading = goal + (towards(turn, 0.0, 32.0, seconds) if 0.01 < abs(turn) < 2.4 else 0.0)
        gape = 1.0 if player.mouth_open else clamped(face.mouth) * 0.5 if face else 0.0
        self._mouth = towards(self._mouth, gape, 30.0, seconds)
        size = 1.12 if player is round_.hunter else 0.7 if self._eaten else 1.0
        self._size = towards(self._size, size, 12.0, seconds)

    def _style(self, chomper: Chomper, round_: ChompRound, stage: Stage) -> None:
        player = self.player
        chomper.face, chomper.mouth = self._face, self._mouth
        chomper.heading = None if player.direction == ZERO else self._heading
        if not stage.reduced_motion:
            wobble = -0.04 * self._mouth
            if (age := stage.time_s - self._bumped_s) < _WOBBLE_S:
                wobble += self._bump * math.exp(-8 * age) * math.cos(17 * age)
            chomper.squash = wobble * math.cos(2 * self._heading)
        if self._eaten:
            chomper.colour, chomper.heading, chomper.smile, chomper.tint = GREY, None, -1.0, 0.9
            if not stage.reduced_motion:
                chomper.tilt = math.tau * settle(
                    1 - (player.safe_until - SAFE_AT_HOME - round_.tick) / GLIDE_HOME
                )
        elif player is round_.hunter:
            chomper.colour, chomper.rim_colour = BERRY, YELLOW
        elif round_.hunter and not _blinks(round_):
            # The rim keeps their own colour, so that prey can still find themselves.
            chomper.colour, chomper.rim_colour = _PREY_BLUE, SEAT_COLOURS[player.seat]
            chomper.smile, chomper.tint = -1.0, 0.8

    def draw_signs(self, chomper: Chomper, round_: ChompRound, stage: Stage) -> None:
        x, y, radius, opacity = chomper.x, chomper.y, chomper.radius, chomper.opacity
        add = stage.canvas.add
        hunting = self.player is round_.hunter
        safe = not self.player.glide and round_.tick < self.player.safe_until
        if hunting:
            left = clamped((round_.power_ends_at - round_.tick + 1 - stage.blend) / round_.power_length)
            spin = 0.0 if stage.reduced_motion else round_.tick * TICK_S * 0.9
            add(
                _SPIKES.at(x, y, radius, opacity, spin),
                arc(x, y, radius * 1.58, radius * 0.11, faded(CREAM, opacity), sweep=math.tau * left),
            )
        elif safe:
            bubble = clamped((self.player.safe_until - round_.tick) / SAFE_AT_HOME * 3) * opacity
            add(oval(x, y, radius * 1.42, faded(SKY, 0.25 * bubble), rim=5, rim_colour=faded(SKY, bubble)))
        elif chomper.seat in stage.players:
            add(_HALO.at(x, y, radius, opacity))


@lru_cache(maxsize=16)
def _glow(colour: Colour) -> Stamp:
    return Stamp(glow(0, 0, 1.9, faded(colour, 0.85)))


def _blinks(round_: ChompRound) -> bool:
    """As the power runs out, prey show their own colour on and off."""
    left = round_.power_ends_at - round_.tick
    return left < min(_LONGEST_WARNING, round_.power_length / 2) and left // _BLINK % 2 == 1
