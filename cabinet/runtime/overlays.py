"""What the service draws over any scene."""

from cabinet.art.palette import INK, WARNING
from cabinet.art.panels import at_most, card, draw_veil
from cabinet.art.stage import Stage
from cabinet.graphics import lettering
from cabinet.graphics.geometry import faded
from cabinet.graphics.shapes import star


def draw_fault_mark(stage: Stage) -> None:
    """Staff know to look for it, and visitors will not notice it."""
    x, y = stage.canvas.safe.left - 4, stage.canvas.safe.bottom + 4
    sign = star(x, y, 17, faded(WARNING, 0.8), points=3, waist=1, rounding=0.3)
    stage.canvas.add(sign, lettering.packed("!", x, y, 18, INK))


def draw_banner(stage: Stage, key: str) -> None:
    area = at_most(stage.canvas.safe, 640, 200)
    stage.canvas.add(card(area, stage.palette.accent, 1.0, stage.palette))
    stage.say(key, area.inset(30), 90)


def draw_black(stage: Stage) -> None:
    draw_veil(stage, (0.0, 0.0, 0.0, 1.0))
