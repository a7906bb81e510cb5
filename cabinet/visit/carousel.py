"""The lobby's row of games. It wraps round, with the chosen one large in the middle."""

import math
from collections.abc import Mapping, Sequence

from cabinet.art.controls import arrow
from cabinet.art.palette import CREAM, GOLD, MIST
from cabinet.art.panels import at_most, cut_bottom, draw_card, picture_and_words, ring
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import oval
from cabinet.play.command import Direction
from cabinet.play.registry import installed_games

_ARROW_ROOM = 96.0
_CHOSEN_WIDTH = 2.6
"""In widths of a neighbour."""
_NARROWEST = 110.0
_DOTS_HEIGHT = 26.0


def draw_carousel(
    stage: Stage, area: Area, games: Sequence[str], position: float, held: Mapping[Direction, float]
) -> None:
    """`position` counts cards, and slides past either end. `held` is how much of a turn each way is done."""
    count = len(games)
    if count > 2:
        first = math.floor(position) - 1
        distances = {
            slot: abs(slot - position) for slot in range(first, first + 4) if abs(slot - position) < 1.9
        }
    else:
        # Both are in sight already, so they keep their places and only the light moves.
        distances = {slot: abs((slot - position + 1) % 2 - 1) for slot in range(count)}
    widths = [2 - far if far > 1 else _CHOSEN_WIDTH - (_CHOSEN_WIDTH - 1) * far for far in distances.values()]
    width = 900 * sum(widths) / _CHOSEN_WIDTH
    if count > 1:
        area = at_most(area, 1800 if count > 2 else width + 2 * _ARROW_ROOM, 680)
        dots, area = cut_bottom(area, _DOTS_HEIGHT, gap=8)
        _draw_dots(stage, dots, count, round(position) % count)
        for way in (Direction.LEFT, Direction.RIGHT):
            x = area.x + way.value[0] * (area.width / 2 - 42)
            nudge = way.value[0] * 3 * stage.wave(1.0)
            stage.canvas.add(ring(x, area.y, 38, 8, held.get(way, 0.0)), arrow(x + nudge, area.y, 28, way))
        width = area.width - 2 * _ARROW_ROOM
    area = at_most(area, width, 640)
    for (slot, far), place in zip(distances.items(), area.columns(*widths, gap=20), strict=True):
        if place.width >= _NARROWEST:
            lit, small = max(0.0, 1 - far), min(place.height * 0.72, place.width * 1.5)
            _draw_game(
                stage, games[slot % count], place._replace(height=small + (place.height - small) * lit), lit
            )


def _draw_game(stage: Stage, game: str, place: Area, lit: float) -> None:
    chosen = lit > 0.5
    draw_card(stage, place, GOLD if chosen else None, glow=round(lit, 1))
    if chosen:
        picture, words = picture_and_words(place)
        goal, title = cut_bottom(at_most(words, words.width, 250), min(words.height, 250) * 0.54, gap=0)
        stage.write(stage.words_in_turn(f"{game}.goal"), goal, 44, CREAM)
    else:
        title, picture = cut_bottom(place.inset(14), place.height * 0.22, gap=4)
    stage.write(stage.words(f"{game}.title"), title, 96 if chosen else 52, GOLD if chosen else MIST)
    installed_games()[game].draw_emblem(stage, picture.square())


def _draw_dots(stage: Stage, area: Area, count: int, chosen: int) -> None:
    apart = min(area.height * 1.4, area.width / count)
    for index in range(count):
        size, colour = (
            (0.34, stage.palette.accent) if index == chosen else (0.22, faded(stage.palette.muted, 0.5))
        )
        stage.canvas.add(oval(area.x + (index - (count - 1) / 2) * apart, area.y, apart * size, colour))
