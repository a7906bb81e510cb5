from typing import get_args

import numpy as np
import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from cabinet.art.brand_pictures import dimmed_background, visible_logo
from cabinet.art.contrast import contrast, luminance, luminances
from cabinet.art.palette import CREAM, GOLD, INK, MIST, SEAT_COLOURS, SEAT_TEXT_COLOURS, SKY, WARNING
from cabinet.art.panels import card_fill
from cabinet.art.venue_palette import DEFAULT_PALETTE, DIMMEST_TEXT, PaletteName, make_palette
from cabinet.graphics.geometry import WHITE, faded, rgb
from cabinet.settings.values import InvalidError, build

LIT_FROM_ABOVE = 0.035
channel = st.sampled_from([0, 255]) | st.integers(0, 255)
colours = st.none() | st.builds(lambda *parts: (*(it / 255 for it in parts), 1.0), channel, channel, channel)


def ratio(one, other):
    return contrast(luminance(one), luminance(other))


def test_contrast_is_wcags():
    assert ratio(WHITE, rgb(0)) == pytest.approx(21)
    assert ratio(WHITE, rgb(0x767676)) == pytest.approx(4.54, abs=0.005)
    assert ratio(WHITE, rgb(0x0000FF)) == pytest.approx(8.59, abs=0.005)


@seed(1)
@settings(max_examples=150, deadline=None)
@given(st.sampled_from(get_args(PaletteName)), colours, colours, colours)
@example("night", WHITE, WHITE, WHITE)
@example("night", rgb(0), rgb(0), rgb(0))
def test_text_and_seats_stand_out_whatever_is_chosen(name, main, accent, card):
    palette = make_palette(name, main, accent, card)
    fills = (card_fill(palette, edge) for edge in (None, palette.accent, SKY, *SEAT_COLOURS))
    cards = [tuple(value + LIT_FROM_ABOVE for value in fill) for fill in fills]
    texts = (CREAM, SKY, WARNING, palette.accent, palette.muted, *SEAT_TEXT_COLOURS)
    assert min(map(luminance, texts)) >= DIMMEST_TEXT
    for ground in (palette.sky_top, palette.sky_bottom, palette.ink, INK, *cards):
        assert min(ratio(text, ground) for text in texts) >= 4.5
        assert min(ratio(it, ground) for it in (*SEAT_COLOURS, *palette.title)) >= 3


def test_only_gold_and_mist_give_way_and_only_to_a_choice():
    assert build({}).look.chosen_palette() is DEFAULT_PALETTE
    palette = make_palette("night", accent=rgb(0x00FFFF))
    assert palette.instead_of(faded(GOLD, 0.5)) == (0, 1, 1, 0.5)
    assert [palette.instead_of(it) for it in (MIST, *SEAT_COLOURS)] == [MIST, *SEAT_COLOURS]


@pytest.mark.parametrize("typed", ["#000080", "000080", " #00 00 80", "Navy", "rgb(0, 0, 128)", "0, 0, 128"])
def test_a_colour_as_a_style_guide_gives_it(typed):
    assert build({"look.main_colour": typed}).look.main_colour == "#000080"


@pytest.mark.parametrize("typed", ["#00008", "Pantone 286", "300, 0, 0", "0, 50, 100, 0"])
def test_what_is_no_colour_is_refused(typed):
    with pytest.raises(InvalidError, match=r"look\.accent_colour: must be a colour"):
        build({"look.accent_colour": typed})


@seed(1)
@settings(max_examples=25, deadline=None)
@given(st.integers(0, 2**32), channel, st.floats(0, 1))
@example(0, 255, 0)
@example(0, 0, 0.01)
def test_text_stands_out_from_every_pixel_of_any_background(number, ground, busy):
    random = np.random.default_rng(number)
    pixels = np.full((36, 64, 4), (ground, ground, ground, 255), np.uint8)
    specks = random.random((36, 64)) < busy
    pixels[specks] = random.integers(0, 256, (specks.sum(), 4))
    dimmed = np.asarray(dimmed_background(Image.fromarray(pixels)))
    assert contrast(luminances(dimmed), DIMMEST_TEXT).min() >= 3
    assert dimmed[..., 3].min() == 255


def test_a_dark_background_is_left_as_it_is():
    picture = Image.new("RGBA", (16, 9), "#203060")
    assert dimmed_background(picture).tobytes() == picture.tobytes()


@pytest.mark.parametrize(
    ("inks", "plated"),
    [(["black"], True), (["navy"], True), (["black", "white"], True), (["white", "gold"], False)],
)
def test_every_part_of_a_logo_shows(inks, plated):
    logo = Image.new("RGBA", (200, 60))
    for index, ink in enumerate(inks):
        ImageDraw.Draw(logo).ellipse((index * 100, 0, index * 100 + 59, 59), fill=ink)
    shown = visible_logo(logo)
    assert (shown is not logo) == plated
    on_sky = Image.alpha_composite(Image.new("RGBA", shown.size, "#3a1f6e"), shown)
    ground = luminances(np.array(on_sky.getpixel((shown.width // 2, 2))))
    for ink in inks:
        assert contrast(luminances(np.asarray(Image.new("RGB", (1, 1), ink))), ground) >= 3


@pytest.mark.parametrize("colour", ["black", (0, 0, 0, 0)])
def test_a_logo_with_no_outline_gets_no_plate(colour):
    logo = Image.new("RGBA", (1, 20), colour)
    assert visible_logo(logo) is logo
