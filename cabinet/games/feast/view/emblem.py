"""Feast in one small picture: a chomper leans under one snack after another."""

import math

from cabinet.games.feast.view import costumes, food
from cabinet.games.feast.view.layout import MOUTH
from cabinet.kit.draw import GOLD, Area, Chomper, Stage, draw_chompers, faded, glow, pop, smooth

_SNACKS_PER_S = 0.8


def draw_emblem(stage: Stage, area: Area) -> None:
    thrown = 0.55 if stage.reduced_motion else stage.time_s * _SNACKS_PER_S
    count, share, side = int(thrown), thrown % 1, area.width
    way = 1 if count % 2 else -1
    lean = way * (2 * smooth(share * 2) - 1)
    radius = side * 0.27
    head = Chomper(0, area.x + lean * side * 0.14, area.y + side * 0.19, radius, tilt=lean * 0.2)
    mouth_x, mouth_y = head.x - lean * 0.2 * radius * MOUTH, head.y + radius * MOUTH
    stage.canvas.add(glow(area.x, area.y, side * 0.5, faded(GOLD, 0.4)))
    draw_chompers(stage, [head])
    if share > 0.3:
        stage.canvas.add(
            costumes.jaws().at(mouth_x, mouth_y, radius * pop((share - 0.3) * 5), turn=head.tilt)
        )
    for ahead in (0, 1):
        if (flown := (share - ahead + 0.6) / 1.6) > 0:
            stage.canvas.add(_snack(count + ahead, flown, area))


def _snack(number: int, flown: float, area: Area) -> bytes:
    side, way = area.width, 1 if number % 2 else -1
    x = area.x + way * side * (0.12 - 0.46 * (1 - flown) ** 2)
    y = area.y + side * (max(0.0, flown * 1.7 - 0.9) ** 2 - 0.33)
    size = side * 0.16 * min(pop(flown * 5), smooth((1 - flown) * 10))
    stamp = food.snacks()[number % len(food.snacks())].stamp
    return stamp.at(x, y, size, turn=way * math.sin(flown * 3) * 0.5)
