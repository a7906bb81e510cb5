"""The goal, the count and the go signal with which a round opens."""

from cabinet.art.easing import clamped, pop
from cabinet.art.palette import CREAM, GOLD, INK
from cabinet.art.stage import RIM, Stage
from cabinet.graphics.geometry import Area, faded
from cabinet.play.rounds import COUNTS, Phase, Round

_GO_S, POP_S = 0.8, 0.3


def popped_in(stage: Stage, age_s: float) -> float:
    """The scale of words that appeared this long ago."""
    return 1.0 if stage.reduced_motion else 0.4 + 0.6 * pop(age_s / POP_S)


def line_under(banner: Area) -> Area:
    return Area(banner.x, banner.bottom + 50, banner.width, 100)


def draw_count_in(stage: Stage, round_: Round, banner: Area, goal: str) -> bool:
    """`goal` is a phrase's key, which goes under `banner` during the count. Returns whether it drew."""
    age_s = round_.phase_s
    if stage.demo or not (round_.count or (round_.phase is Phase.PLAY and age_s < _GO_S)):
        return False
    if round_.count > COUNTS:
        stage.say(goal, banner, 110 * popped_in(stage, age_s), GOLD)
    elif round_.count:
        size = banner.height * popped_in(stage, age_s % 1)
        stage.canvas.text(str(round_.count), banner.x, banner.y, size, CREAM, rim=RIM, rim_colour=INK)
        stage.say(goal, line_under(banner), 72, GOLD)
    else:
        stage.say(
            "round.go", banner, 150 * popped_in(stage, age_s), faded(GOLD, clamped((_GO_S - age_s) / POP_S))
        )
    return True
