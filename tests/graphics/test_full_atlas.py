"""An atlas that has filled up starts afresh, and nothing that was packed before is spoilt."""

import numpy as np
import pytest

from cabinet.graphics import canvas, fonts, glyphs, lettering, shapes
from cabinet.graphics.atlas import SIDE, Atlas
from cabinet.graphics.geometry import Area
from tests.pictures import render

WHITE = (1.0, 1.0, 1.0, 1.0)
SIZE = (320, 180)


@pytest.fixture
def atlas(monkeypatch, stage):
    atlas = Atlas()
    for module in canvas, glyphs, shapes:
        monkeypatch.setattr(module, "ATLAS", atlas)
    monkeypatch.setattr(glyphs, "_cells", {})
    monkeypatch.setattr(glyphs, "_WORTH_FREEING", 2)
    fonts.empty_caches()
    yield atlas
    fonts.empty_caches()


def fill(atlas, share):
    while atlas.used < share and atlas.add(np.full((8, SIDE), 255, np.uint8)):
        pass


def test_dropped_letters_come_back_and_what_a_game_holds_stays_good(atlas, stage):
    def drawn(*parts):
        return render(stage, lambda: [part() for part in parts], SIZE)

    def said():
        stage.write("old", Area(400, 200, 600, 300), 300)
        stage.canvas.text("ink", 1300, 200, 300)

    def held():
        stage.canvas.add(*packed)

    def new():
        stage.write("鬱", Area(900, 500, 600, 600), 500)

    nothing, first_said = drawn(), drawn(said)
    packed = [lettering.packed("+25", 400, 800, 300, WHITE), shapes.star(900, 800, 150, WHITE)]
    fill(atlas, 0.5)
    packed.append(lettering.label(b"", "Wo", 1400, 800, 300, WHITE, 900).shapes)
    first_held = drawn(held)
    fill(atlas, 1)
    assert np.array_equal(drawn(new), nothing)

    assert glyphs.make_room(idle=True)

    assert np.array_equal(drawn(held), first_held)
    assert (drawn(new) != nothing).any(axis=2).sum() > 1000
    assert np.abs(drawn(said).astype(int) - first_said).max() <= 2
    fill(atlas, 1)
    assert np.array_equal(drawn(held), first_held)


@pytest.mark.parametrize(
    ("share", "idle", "freed"),
    [(0.8, True, False), (0.91, True, True), (0.91, False, False), (1, False, True)],
)
def test_a_visit_is_held_up_only_as_a_last_resort(atlas, share, idle, freed):
    list(glyphs.make_ahead(["abc"]))
    fill(atlas, share)

    assert glyphs.make_room(idle) is freed
    assert not glyphs.make_room(idle)


def test_letters_that_are_made_ahead_never_fill_it(atlas):
    fill(atlas, 0.84)

    list(glyphs.make_ahead(["".join(map(chr, range(0x4E00, 0x4F00)))]))

    assert 0.85 <= atlas.used < 0.9
