"""Chomp in one small picture: a chomper eats its way along a row of food."""

import math

from cabinet.games.chomp.rules.items import Kind
from cabinet.games.chomp.view import food
from cabinet.kit.draw import PINK, Area, Chomper, Stage, draw_chompers, faded, glow, pop, smooth

_MENU = (Kind.PELLET, Kind.PELLET, Kind.FRUIT, Kind.PELLET, Kind.PELLET, Kind.POWER)
_BITES_PER_S = 1.4


def draw_emblem(stage: Stage, area: Area) -> None:
    bites = 0.5 if stage.reduced_motion else stage.time_s * _BITES_PER_S
    eaten, share = int(bites), bites % 1
    side, y = area.width * 0.92, area.y + area.height * 0.04
    x = area.x - side * 0.15
    stage.canvas.add(glow(x, y, side * 0.5, faded(PINK, 0.5)))
    for place in range(3):
        ahead = place + 1 - share
        size = min(smooth(ahead * 1.5), pop((3 - ahead) * 1.5))
        kind = _MENU[(eaten + place) % len(_MENU)]
        stage.canvas.add(food.drawn(kind, x + side * 0.21 * ahead, y, side * 0.21 * size))
    gape = math.sin(math.pi * share)
    draw_chompers(stage, [Chomper(1, x, y, side * 0.28, 0.0, gape, squash=0.04 - 0.08 * gape)])
