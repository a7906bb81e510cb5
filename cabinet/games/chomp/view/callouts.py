"""Tells each person which chomper is theirs, and when to hunt or run."""

import math

from cabinet.art.easing import clamped, pop
from cabinet.art.palette import INK, SEAT_COLOURS
from cabinet.art.stage import Stage
from cabinet.core.command import TICK_S
from cabinet.core.controls import InputKind
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.games.chomp.rules.timing import PLAY_AT
from cabinet.games.chomp.view.actor import Actor
from cabinet.games.chomp.view.layout import Layout
from cabinet.graphics import lettering, shapes
from cabinet.graphics.geometry import Area, faded

_YOU = "chomp.you"
_INTRODUCTION_S = 2.0
_ORDER_S = 1.6
_TEXT = 62.0
_BEAD_GAP = 44.0


class Callouts:
    """A speech bubble beside a chomper. For a face, a string of beads also leads there from their head."""

    def __init__(self) -> None:
        self._people: set[int] = set()
        self._shown: dict[int, tuple[str, float, float]] = {}
        """By seat: the words' key, and when they come and go."""

    def notice(self, round_: ChompRound, stage: Stage) -> None:
        people = {seat for seat in round_.players if stage.kind_of(seat) is not InputKind.BOT}
        for seat in people - self._people:
            count_in_left_s = max(0, PLAY_AT - round_.tick) * TICK_S
            self._shown[seat] = (_YOU, stage.time_s, stage.time_s + count_in_left_s + _INTRODUCTION_S)
        for seat in self._people - people:
            self.hush(seat)
        self._people = people

    def power_taken(self, hunter: int, stage: Stage) -> None:
        for seat in self._people:
            key = "chomp.hunt" if seat == hunter else "chomp.run"
            self._shown[seat] = (key, stage.time_s, stage.time_s + _ORDER_S)

    def hush(self, seat: int) -> None:
        self._shown.pop(seat, None)

    def draw_under(self, actors: dict[int, Actor], stage: Stage) -> None:
        for seat, key, shown in self._showing(stage):
            face = stage.face_of(seat)
            if key == _YOU and face and stage.backdrop.has_picture:
                _draw_beads(stage, seat, stage.backdrop.place_of(face), actors[seat], shown)

    def draw_over(self, actors: dict[int, Actor], stage: Stage, layout: Layout) -> None:
        for seat, key, shown in self._showing(stage):
            # Several people cannot all be "you", so each is called by the colour that the lobby gave them.
            text = stage.words(f"seat.{seat}" if key == _YOU and len(self._people) > 1 else key)
            _draw_bubble(stage, text, actors[seat], layout.slot, shown)

    def _showing(self, stage: Stage) -> list[tuple[int, str, float]]:
        return [
            (seat, key, shown)
            for seat, (key, from_s, until_s) in self._shown.items()
            if (shown := clamped(min(stage.time_s - from_s, until_s - stage.time_s) * 5)) > 0
        ]


def _draw_beads(stage: Stage, seat: int, head: Area, actor: Actor, shown: float) -> None:
    colour, ink = faded(SEAT_COLOURS[seat], shown), faded(INK, shown)
    radius = max(head.width, head.height) * 0.68
    across, down = actor.place[0] - head.x, actor.place[1] - head.y
    length = math.hypot(across, down)
    stage.canvas.add(
        shapes.arc(head.x, head.y, radius, 20, ink), shapes.arc(head.x, head.y, radius, 12, colour)
    )
    along = radius + _BEAD_GAP * (1.0 if stage.reduced_motion else stage.time_s * 2 % 1)
    while along < length:
        x, y = head.x + across * along / length, head.y + down * along / length
        stage.canvas.add(shapes.oval(x, y, 11, colour, rim=3.5, rim_colour=ink))
        along += _BEAD_GAP


def _draw_bubble(stage: Stage, text: str, actor: Actor, slot: float, shown: float) -> None:
    canvas, (x, y) = stage.canvas, actor.place
    size = min(_TEXT, canvas.safe.width * 0.35 / max(lettering.width_of(text), 1.0))
    size *= 1.0 if stage.reduced_motion else pop(shown)
    width, height = size * (lettering.width_of(text) + 0.9), size * 1.5
    side = 1 if y < canvas.screen.y else -1
    tip_y = y + side * (slot * 1.75 + 6 * stage.wave(1.2))
    middle = min(max(x, canvas.safe.left + width / 2), canvas.safe.right - width / 2)
    bubble = Area(middle, tip_y + side * height / 2, width, height)
    tail_x = min(max(x, bubble.left + size * 0.8), bubble.right - size * 0.8)
    tail = Area(tail_x, tip_y + side * size * 0.08, size * 0.62, size * 0.62)
    colour, ink = faded(SEAT_COLOURS[actor.player.seat], shown), faded(INK, shown)
    canvas.add(
        shapes.box(tail.inset(-6), ink, 12, angle=math.pi / 4),
        shapes.box(bubble.inset(-6), ink, size * 0.5 + 6),
        shapes.box(tail, colour, 6, angle=math.pi / 4),
        shapes.box(bubble, colour, size * 0.5),
    )
    canvas.text(text, bubble.x, bubble.y, size, ink, fleeting=True)
