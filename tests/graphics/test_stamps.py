import math

import numpy as np
import pytest

from cabinet.art.easing import pop, settle
from cabinet.graphics import lettering, shapes
from cabinet.graphics.geometry import WHITE, Area, faded
from cabinet.graphics.stamps import CLOCK_PERIOD_S, Life, Stamp
from tests.pictures import render

RED = (1.0, 0.0, 0.0, 1.0)


def plank(x, y, scale=1, angle=0, opacity=1):
    area = Area(x, y, 100 * scale, 40 * scale)
    return shapes.box(
        area, faded(RED, opacity), 9 * scale, angle=angle, rim=5 * scale, rim_colour=faded(WHITE, opacity)
    )


def on_black(stage, drawing):
    black = shapes.box(stage.canvas.screen.inset(-9), (0, 0, 0, 1))
    return render(stage, lambda: stage.canvas.add(black, drawing)).astype(int)


@pytest.mark.parametrize(
    ("placing", "by_hand"),
    [
        ({}, plank(1000, 500)),
        ({"scale": 3}, plank(1200, 500, scale=3)),
        ({"opacity": 0.5}, plank(1000, 500, opacity=0.5)),
        ({"spin": 1}, plank(1000, 500, angle=1)),
        ({"turn": math.pi / 2}, plank(900, 600, angle=math.pi / 2)),
    ],
    ids=["place", "scale", "opacity", "spin", "turn"],
)
def test_a_stamp_looks_like_its_shapes_drawn_there(stage, placing, by_hand):
    stamped = on_black(stage, Stamp(plank(100, 0)).at(900, 500, **placing))

    assert stamped.max() > 100
    assert np.abs(stamped - on_black(stage, by_hand)).max() <= 3


def test_stamped_letters_are_as_sharp_as_written_ones(stage):
    stamped = on_black(stage, Stamp(lettering.packed("+25", 0, 0, 1, WHITE, 0.07, RED)).at(900, 500, 300))

    assert stamped.max() == 255
    assert (
        np.abs(stamped - on_black(stage, lettering.packed("+25", 900, 500, 300, WHITE, 0.07, RED))).max() <= 3
    )


def aged(stage, life, age_s, born_s=10.0, **more):
    """A plank whose life is 2 s long."""
    living = Stamp(plank(100, 0)).living(life, born_s, 2.0, 900, 500, 3, **more)
    stage.time_s = born_s + age_s
    stage.add_living()
    return on_black(stage, living)


@pytest.mark.parametrize("born_s", [10.0, CLOCK_PERIOD_S - 0.2, 365 * 86400.3])
@pytest.mark.parametrize(("life", "curve"), [(Life.POP_IN, pop), (Life.EASE_IN, settle)])
def test_what_pops_in_follows_its_curve_and_stays_however_long_the_cabinet_has_run(
    stage, life, curve, born_s
):
    assert not aged(stage, life, -0.1, born_s).any()
    for age_s in (0.5, 1.2, 300):
        scale = 3 * curve(age_s / 2)
        by_hand = on_black(stage, plank(900 + 100 * scale, 500, scale))
        assert np.abs(aged(stage, life, age_s, born_s) - by_hand).max() <= 20


def test_a_throb_shrinks_to_its_size_and_stays(stage):
    for age_s, scale in ((0.0, 3.48), (1.0, 3.06), (300, 3.0)):
        by_hand = on_black(stage, plank(900 + 100 * scale, 500, scale))
        assert np.abs(aged(stage, Life.THROB, age_s) - by_hand).max() <= 3


@pytest.mark.parametrize(
    ("life", "age_s", "by_hand"),
    [
        (Life.PUFF, 1.0, plank(1068, 500, 1.68, opacity=0.5)),
        (Life.BURST, 1.0, plank(900 + 300 * (1 - math.exp(-4)), 520, 2.685, angle=0.5)),
        (Life.DRIFT, 1.0, plank(1200, 570, 3)),
        (Life.LINGER, 1.75, plank(1200, 500, 3, opacity=0.5)),
    ],
    ids=["puff", "burst", "drift", "linger"],
)
def test_a_passing_stamp_plays_out_by_itself_and_leaves_nothing(stage, life, age_s, by_hand):
    assert np.abs(aged(stage, life, age_s, drop=80, spin=0.5) - on_black(stage, by_hand)).max() <= 3
    assert not aged(stage, life, -0.1).any()
    assert not aged(stage, life, 2.1).any()
