"""Tells each person which chomper is theirs, and when to hunt or run."""

import math
from functools import lru_cache
from typing import NamedTuple

from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.timing import PLAY_AT
from cabinet.games.chomp.view.actor import Actor
from cabinet.games.chomp.view.layout import Layout
from cabinet.kit import TICK_S
from cabinet.kit.draw import INK, SEAT_COLOURS, Area, Stage, Stamp, arc, box, lettering, oval, pop

_YOU = "chomp.you"
_INTRODUCTION_S = 2.0
_ORDER_S = 1.6
_TEXT = 62.0
_BEAD_GAP = 44.0

Callout = tuple[int, str, float]
"""The seat, the key of the words, and how far they have faded in."""


class Callouts:
    """A speech bubble beside a chomper. For a face, a string of beads also leads there from their head."""

    def __init__(self) -> None:
        self._people: set[int] = set()
        self._shown: dict[int, tuple[str, float, float]] = {}
        """By seat: the words' key, and when they come and go."""

    def notice(self, round_: ChompRound, stage: Stage) -> None:
        if stage.players.keys() == self._people:
            return
        people = stage.players.keys() & round_.players.keys()
        for seat in people - self._people:
            count_in_left_s = max(0, PLAY_AT - round_.tick) * TICK_S
            self._shown[seat] = (_YOU, stage.time_s, stage.time_s + count_in_left_s + _INTRODUCTION_S)
        for seat in self._people - people:
            self.dismiss(seat)
        self._people = people

    def power_taken(self, hunter: int, stage: Stage) -> None:
        for seat in self._people:
            key = "chomp.hunt" if seat == hunter else "chomp.run"
            self._shown[seat] = (key, stage.time_s, stage.time_s + _ORDER_S)

    def dismiss(self, seat: int) -> None:
        self._shown.pop(seat, None)

    def showing(self, stage: Stage) -> list[Callout]:
        now = stage.time_s
        return [
            (seat, key, min(1.0, (now - from_s) * 5, (until_s - now) * 5))
            for seat, (key, from_s, until_s) in self._shown.items()
            if from_s < now < until_s
        ]

    def draw_under(self, callouts: list[Callout], actors: dict[int, Actor], stage: Stage) -> None:
        for seat, key, shown in callouts:
            if key == _YOU and (face := stage.face_of(seat)) and stage.backdrop.has_picture:
                _draw_beads(stage, seat, stage.backdrop.place_of(face), actors[seat], shown)

    def draw_over(
        self, callouts: list[Callout], actors: dict[int, Actor], stage: Stage, layout: Layout
    ) -> None:
        gap = layout.slot * 1.75 + 6 * stage.wave(1.2)
        for seat, key, shown in callouts:
            # Several people cannot all be "you", so each is called by the colour that the lobby gave them.
            text = stage.words(f"seat.{seat}" if key == _YOU and len(self._people) > 1 else key)
            _draw_bubble(stage, text, actors[seat], gap, shown)


def _draw_beads(stage: Stage, seat: int, head: Area, actor: Actor, shown: float) -> None:
    radius = max(head.width, head.height) * 0.68
    across, down = actor.place[0] - head.x, actor.place[1] - head.y
    length = math.hypot(across, down)
    stage.canvas.add(_hoop(seat, round(radius)).at(head.x, head.y, 1.0, shown))
    first = radius + _BEAD_GAP * (1.0 if stage.reduced_motion else stage.time_s * 2 % 1)
    if first < length:
        beads = _beads(seat, math.ceil((length - first) / _BEAD_GAP))
        x, y = head.x + across * first / length, head.y + down * first / length
        stage.canvas.add(beads.at(x, y, 1.0, shown, turn=math.atan2(down, across)))


@lru_cache(maxsize=32)
def _hoop(seat: int, radius: int) -> Stamp:
    return Stamp(arc(0, 0, radius, 20, INK), arc(0, 0, radius, 12, SEAT_COLOURS[seat]))


@lru_cache(maxsize=64)
def _beads(seat: int, count: int) -> Stamp:
    colour = SEAT_COLOURS[seat]
    return Stamp(*(oval(n * _BEAD_GAP, 0, 11, colour, rim=3.5, rim_colour=INK) for n in range(count)))


class _Bubble(NamedTuple):
    size: float
    """Of its letters."""
    width: float
    tail_rim: Stamp
    body: Stamp
    tail: Stamp
    words: Stamp


def _draw_bubble(stage: Stage, text: str, actor: Actor, gap: float, shown: float) -> None:
    canvas, (x, y) = stage.canvas, actor.place
    safe = canvas.safe
    size, width, tail_rim, body, tail, words = _bubble(text, actor.player.seat, safe.width * 0.35)
    scale = 1.0 if stage.reduced_motion else pop(shown)
    size, half = size * scale, width * scale / 2
    side = 1 if y < safe.y else -1
    tip_y, leeway = y + side * gap, safe.width / 2 - half
    middle = min(max(x, safe.x - leeway), safe.x + leeway)
    tail_x = min(max(x, middle - half + size * 0.8), middle + half - size * 0.8)
    at_tail = (tail_x, tip_y + side * size * 0.08, scale, shown)
    at_body = (middle, tip_y + side * size * 0.75, scale, shown)
    canvas.add(tail_rim.at(*at_tail), body.at(*at_body), tail.at(*at_tail), words.at(*at_body))


@lru_cache(maxsize=16)
def _bubble(text: str, seat: int, widest_text: float) -> _Bubble:
    ems, colour = lettering.width_of(text), SEAT_COLOURS[seat]
    size = min(_TEXT, widest_text / max(ems, 1.0))
    body, tail = Area(0, 0, size * (ems + 0.9), size * 1.5), Area(0, 0, size * 0.62, size * 0.62)
    return _Bubble(
        size,
        body.width,
        Stamp(box(tail.inset(-6), INK, 12, angle=math.pi / 4)),
        Stamp(box(body.inset(-6), INK, size * 0.5 + 6), box(body, colour, size * 0.5)),
        Stamp(box(tail, colour, 6, angle=math.pi / 4)),
        Stamp(lettering.packed(text, 0, 0, size, INK)),
    )
