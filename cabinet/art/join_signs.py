"""The ring that fills as a face joins, and a picture for each piece of advice, for those who do not read."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.controls import arrow
from cabinet.art.easing import clamped
from cabinet.art.palette import CREAM, GOLD, GREY, INK, MIST, SEAT_COLOURS, WARNING
from cabinet.art.panels import card, cut_left, cut_right, opaque_card
from cabinet.art.person import person
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, Colour, faded, mixed, rgb
from cabinet.graphics.shapes import arc, box, line, oval
from cabinet.graphics.stamps import Stamp
from cabinet.play.command import SEATS, Direction, Vector
from cabinet.play.faces import Face, Obstacle

Advice = Obstacle | Literal["hold", "wider", "renew"]
BUBBLE_ROOM = 190.0
"""The height that `draw_bubbles` needs above the chompers."""
_BUBBLE_WIDTH, _NARROWEST_BUBBLE, _BUBBLE_HEIGHT = 470.0, 320.0, 156.0
_FILLED = rgb(0x5CF2A0)
_BEATS_A_SECOND = 0.8
_DRAWN_IN = Area(0, 0, 100, 100)
_POSES = 12
"""Of each moving picture. They are few, so that each is packed only once."""


class Prompt(NamedTuple):
    face: Face
    advice: Advice
    seat: int | None = None

    @property
    def key(self) -> str:
        return f"join.{self.advice}"

    @property
    def has_ring(self) -> bool:
        return self.advice in ("hold", "wider", "renew")

    @property
    def colour(self) -> Colour:
        return GOLD if self.advice in ("hold", "renew") else WARNING

    def chomper(self, x: float, y: float, radius: float) -> Chomper:
        seat = self.face.id % SEATS if self.seat is None else self.seat
        return Chomper(seat, x, y, radius, mouth=clamped(self.face.mouth), face=self.face, tint=0.18)


def join_ring(face: Face, x: float, y: float, radius: float) -> bytes:
    """Around a chomper of this radius. Draw it afterwards, so that the ears hide none of it."""
    reach, thickness = radius * 1.13, max(9.0, radius * 0.17)
    track = arc(x, y, reach, thickness * 1.45, INK) + arc(x, y, reach, thickness, mixed(INK, MIST, 0.4))
    share = clamped(face.join_progress)
    return track + arc(x, y, reach, thickness, _FILLED, sweep=math.tau * share) if share else track


def draw_advice_picture(stage: Stage, prompt: Prompt, area: Area) -> None:
    beat = 0.99 if stage.reduced_motion else stage.time_s * _BEATS_A_SECOND % 1
    moved = clamped(int(beat * _POSES) / (0.6 * _POSES))
    picture = _stamp(prompt.advice, prompt.face.way_in, moved)
    stage.canvas.add(picture.at(area.x, area.y, area.short_side / _DRAWN_IN.width))


def draw_advice(stage: Stage, prompt: Prompt, area: Area, size: float) -> None:
    """The picture, and the words beside it."""
    picture, words = cut_left(area, min(area.height, area.width * 0.36), gap=0)
    draw_advice_picture(stage, prompt, picture)
    stage.say(prompt.key, words.inset(10), size)


def draw_bubbles(stage: Stage, prompted: Sequence[tuple[Prompt, Chomper]], area: Area) -> None:
    """Rings on chompers that are drawn already, and a row of advice that points down at them."""
    advised = [pair for pair in prompted if pair[0].advice != "hold"][: int(area.width / _NARROWEST_BUBBLE)]
    if advised:
        _draw_row_of_advice(stage, advised, area)
    if rings := [join_ring(it.face, own.x, own.y, own.radius) for it, own in prompted if it.has_ring]:
        stage.canvas.add(*rings)


def _draw_row_of_advice(stage: Stage, advised: list[tuple[Prompt, Chomper]], area: Area) -> None:
    advised.sort(key=lambda pair: pair[1].x)
    width = min(_BUBBLE_WIDTH, area.width / len(advised))
    top = max(area.top, min(own.y - own.radius * 1.25 for _, own in advised) - BUBBLE_ROOM)
    left, bubbles, places = area.left, [], []
    for index, (prompt, own) in enumerate(advised):
        left = min(max(own.x - width / 2, left), area.right - width * (len(advised) - index))
        place = Area(left + width / 2, top + _BUBBLE_HEIGHT / 2, width - 12, _BUBBLE_HEIGHT)
        tail_x = min(max(own.x, place.left + 60), place.right - 60)
        tail = arrow(tail_x, place.bottom + 8, 34, Direction.DOWN, prompt.colour)
        bubble = opaque_card(place, prompt.colour, stage.palette)
        bubbles.append(bubble._replace(edge=tail + bubble.edge))
        places.append(place)
        left += width
    stage.canvas.add_panels(*bubbles)
    for (prompt, _), place in zip(advised, places, strict=True):
        draw_advice(stage, prompt, place.inset(14), 64)


def draw_plates(stage: Stage, placed: Sequence[tuple[Prompt, Area]]) -> None:
    """For scenes that have no other room for them. Each has the face that it is meant for."""
    chompers, rings = [], []
    for prompt, area in placed:
        stage.canvas.add(
            card(
                area, prompt.colour if prompt.seat is None else SEAT_COLOURS[prompt.seat], 0.95, stage.palette
            )
        )
        disc, rest = cut_left(area.inset(8), area.height - 16, gap=10)
        chompers.append(prompt.chomper(disc.x, disc.y, disc.height * 0.4))
        if prompt.has_ring:
            rings.append(join_ring(prompt.face, disc.x, disc.y, disc.height * 0.4))
        picture, words = cut_right(rest._replace(x=rest.x - 8, width=rest.width - 16), rest.height, gap=6)
        draw_advice_picture(stage, prompt, picture)
        stage.say(prompt.key, words, area.height * 0.42)
    draw_chompers(stage, chompers)
    if rings:
        stage.canvas.add(*rings)


@lru_cache(maxsize=64)
def _stamp(advice: Advice, way_in: Vector, moved: float) -> Stamp:
    return Stamp(_picture(advice, way_in, _DRAWN_IN, moved))


def _picture(advice: Advice, way_in: Vector, area: Area, moved: float) -> bytes:
    """`moved` runs from 0, as things are, to 1, as they should be."""
    if advice == "too_far":
        return _coming_closer(area, moved)
    if advice == "outside_zone":
        return _stepping_in(area, way_in, moved)
    if advice == "too_dark":
        return _unlit_bulb(area)
    return _opening_mouth(area, 1.0 if advice == "hold" else moved)


def _opening_mouth(area: Area, moved: float) -> bytes:
    x, y, side, _ = area
    apart = side * (0.11 + 0.15 * moved)
    return (
        person(x - side * 0.11, y - side * 0.04, side * 0.27, mouth=0.3 + 0.95 * moved)
        + arrow(x + side * 0.36, y - apart, side * 0.13, Direction.UP)
        + arrow(x + side * 0.36, y + apart, side * 0.13, Direction.DOWN)
    )


def _coming_closer(area: Area, moved: float) -> bytes:
    """A small figure grows into the outline of a large one."""
    x, y, side, _ = area
    full = side * 0.27
    radius, ghost = full * (0.4 + 0.6 * moved), faded(CREAM, 0.3)
    return (
        oval(x + side * 0.1, y - side * 0.07, full * 1.15, ghost)
        + box(Area(x + side * 0.1, y + side * 0.35, full * 2.1, full * 0.76), ghost, full * 0.38)
        + person(x + side * (0.1 - 0.4 * (1 - moved)), y - side * (0.06 + 0.24 * (1 - moved)), radius)
        + arrow(x - side * 0.34, y + side * 0.2, side * 0.15, Direction.DOWN)
    )


def _stepping_in(area: Area, way_in: Vector, moved: float) -> bytes:
    """A figure follows an arrow. Where both are needed, the step aside comes first."""
    x, y, side, _ = area
    across, down = (way_in[0], 0.0) if way_in[0] else (0.0, way_in[1] or 1.0)
    back, radius = side * (0.26 - 0.12 * moved), side * (0.2 if across else 0.16)
    return person(x - across * back, y - down * back - radius * 0.2, radius, (across, down)) + arrow(
        x + across * side * 0.27, y + down * side * 0.3, side * 0.23, Direction((across, down))
    )


def _unlit_bulb(area: Area) -> bytes:
    x, y, side, _ = area
    rim, reach = side * 0.03, side * 0.33
    return b"".join(
        (
            box(
                Area(x, y + side * 0.27, side * 0.26, side * 0.3), GREY, side * 0.07, rim=rim, rim_colour=INK
            ),
            oval(x, y - side * 0.1, side * 0.3, GOLD, rim=rim, rim_colour=INK, shade=0.3),
            line(x - side * 0.1, y + side * 0.29, x + side * 0.1, y + side * 0.29, rim, INK),
            line(x - reach, y + reach, x + reach, y - reach * 1.2, side * 0.16, INK),
            line(x - reach, y + reach, x + reach, y - reach * 1.2, side * 0.09, WARNING),
        )
    )
