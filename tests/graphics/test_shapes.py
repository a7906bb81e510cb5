"""Shapes are drawn in pieces and by several shaders. None of that may show."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.backdrop import CAMERA
from cabinet.graphics import lettering, shapes
from cabinet.graphics.atlas import Atlas
from cabinet.graphics.geometry import WHITE, Area, faded, uncovered
from cabinet.play.faces import Face, Picture
from tests.pictures import render

SQUARE = (1080, 1080)
GREY, RED = (0.4, 0.4, 0.4, 1.0), (1.0, 0.0, 0.0, 1.0)
ACROSS, DOWN = np.meshgrid(np.arange(1080) - 539.5, np.arange(1080) - 539.5)


def drawn(stage, draw, size=SQUARE):
    return render(stage, draw, size).astype(int)


@pytest.mark.parametrize(("start", "sweep"), [(0, math.tau), (1, math.tau), (0.3, 2.0), (4, 5.5), (2, 0.01)])
def test_an_arc_has_no_crack_or_overlap_between_its_pieces(stage, start, sweep):
    arc = shapes.arc(540, 540, 400, 40, faded(WHITE, 0.5), start=start, sweep=sweep)
    bearings = np.linspace(start, start + sweep, 2)
    on_curve = (np.arctan2(ACROSS, -DOWN) - start) % math.tau <= sweep
    to_ends = [np.hypot(ACROSS - 400 * math.sin(it), DOWN + 400 * math.cos(it)) for it in bearings]
    outside = np.where(on_curve, np.abs(np.hypot(ACROSS, DOWN) - 400), np.minimum(*to_ends)) - 20

    red = drawn(stage, lambda: stage.canvas.add(arc))[..., 0]

    assert np.abs(red[outside < -1] - 128).max() <= 1
    assert not red[outside > 1].any()


@pytest.mark.parametrize("size", [(1920, 1080), (480, 800), (333, 211)], ids=str)
@pytest.mark.parametrize("on_background", [False, True])
def test_a_panel_looks_like_its_box_and_leaves_no_hole_in_the_backdrop(stage, size, on_background):
    look = {"colour": GREY, "radius": 44, "rim": 7, "rim_colour": RED, "shade": 0.2}
    areas = [Area(400.3, 300.7, 610, 333), Area(1000, 1000, 500, 400)]

    def as_panels():
        stage.draw_backdrop()
        for area in areas:
            stage.canvas.add_panels(shapes.panel(area, **look), on_background=on_background)

    def as_boxes():
        stage.draw_backdrop()
        stage.canvas.add(*(shapes.box(area, **look) for area in areas))

    assert np.abs(drawn(stage, as_panels, size) - drawn(stage, as_boxes, size)).max() <= 2


@pytest.mark.parametrize(
    ("adder", "shape"),
    [
        ("add_flat", shapes.box(Area(500, 500, 300, 200), faded(RED, 0.7), shade=0.3)),
        ("add_flat", shapes.halo(Area(500, 500, 300, 200), RED, 40, 60, drop=9)),
        ("add_round", shapes.glow(500, 500, 300, faded(RED, 0.7))),
        ("add_round", shapes.oval(500, 500, 300, faded(RED, 0.7))),
    ],
    ids=["box", "halo", "glow", "disc"],
)
def test_the_cheap_shaders_draw_what_the_general_one_does(stage, adder, shape):
    cheap = drawn(stage, lambda: getattr(stage.canvas, adder)(shape))
    differs = np.abs(cheap - drawn(stage, lambda: stage.canvas.add(shape))).max(axis=2) > 2

    assert cheap.max() > 150
    # All but a smoothed edge.
    assert differs.sum() < 0.01 * cheap.any(axis=2).sum()


def test_large_text_looks_the_same_on_its_own_shader(stage):
    own = drawn(stage, lambda: stage.canvas.text("Wig", 540, 540, 400, WHITE, rim=0.07, rim_colour=RED))
    general = drawn(stage, lambda: stage.canvas.add(lettering.packed("Wig", 540, 540, 400, WHITE, 0.07, RED)))

    assert own.max() == 255
    assert np.abs(own - general).max() <= 1


@pytest.mark.parametrize("rim", [0, 60])
def test_a_star_reaches_its_radius_at_the_top_and_its_waist_at_the_bottom(stage, rim):
    star = shapes.star(540, 540, 400, WHITE, waist=0.5, rounding=0.2, rim=rim, rim_colour=RED)
    red, green, _ = drawn(stage, lambda: stage.canvas.add(star))[:, 540].T > 128

    assert np.nonzero(red)[0][0] == pytest.approx(140, abs=2)
    assert np.nonzero(green)[0][0] == pytest.approx(140 + rim, abs=4)
    assert 540 + 240 < np.nonzero(red)[0][-1] < 540 + 260


def test_endless_kinds_of_star_leave_room_for_letters():
    atlas = Atlas()
    cells = [atlas.star((5, waist / 200, 0.2, 0.3)) for waist in range(20, 180)]

    assert cells[-1] == cells[31] != cells[0]
    assert not atlas.pixels[512:].any()


@given(st.lists(st.tuples(*[st.integers(-3, 15)] * 2, *[st.integers(1, 9)] * 2), max_size=5))
def test_holes_and_what_they_leave_uncovered_fill_the_screen_once(sketches):
    holes = [(x, y, x + width, y + height) for x, y, width, height in sketches]
    painted, hidden = np.zeros((10, 12), int), np.zeros((10, 12), bool)
    for left, top, right, bottom in uncovered((12, 10), holes):
        painted[top:bottom, left:right] += 1
    for left, top, right, bottom in np.maximum(holes, 0):
        hidden[top:bottom, left:right] = True

    assert (painted == ~hidden).all()


def test_only_the_rows_that_show_are_uploaded_and_both_textures_are_wiped(stage):
    def show(number, colour, *heights):
        faces = [Face(0, (0.5, y), (0.1, 0.1)) for y in heights]
        chompers = [Chomper(0, 540, 540, 400, face=face, tint=0) for face in faces]
        picture = Picture(number, np.full((200, 300, 4), colour, np.uint8), 0.0)
        return render(stage, lambda: draw_chompers(stage, chompers), (54, 54), picture)[27, 27, 1]

    def rows_with(colour):
        ring = stage.canvas.textures.rings[CAMERA]
        return [image.read().count(bytes([colour]) * 1200) for image in ring]

    assert show(1, 200, 0.2) == 200
    assert show(2, 210) == 0
    assert 25 <= max(rows_with(200)) <= 30
    assert rows_with(210) == [0, 0]
    assert show(2, 210, 0.2) == show(2, 210, 0.9) == show(2, 210, 1.4) == 210
    assert min(rows_with(210)) > 0

    stage.backdrop.update(None, [], True, 1)

    assert not any(image.read().strip(b"\0") for image in stage.canvas.textures.rings[CAMERA])
