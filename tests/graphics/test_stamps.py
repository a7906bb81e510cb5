import math

import numpy as np
import pytest

from cabinet.graphics import lettering, shapes
from cabinet.graphics.geometry import WHITE, Area, faded
from cabinet.graphics.stamps import Stamp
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
        ({"spread": 2}, plank(1100, 500)),
        ({"spin": 1}, plank(1000, 500, angle=1)),
        ({"turn": math.pi / 2}, plank(900, 600, angle=math.pi / 2)),
    ],
    ids=["place", "scale", "opacity", "spread", "spin", "turn"],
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
