"""Text in any script, with the system's real fonts."""

import shutil
from pathlib import Path

import font_fredoka_one
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.core.errors import CabinetError
from cabinet.graphics import fonts, glyphs, lettering
from cabinet.graphics.atlas import Atlas
from cabinet.graphics.fonts import FontChoice
from cabinet.graphics.rasters import line_mask
from cabinet.graphics.shaping import letters_stand_alone, missing_letters, shaped, width_of
from cabinet.graphics.wrapping import pieces_of
from tests.pictures import render

SERIF = Path("/usr/share/fonts/truetype/noto/NotoSerifThai-Bold.ttf")


@pytest.fixture(autouse=True)
def usual_fonts():
    fonts.choose(FontChoice())
    yield
    fonts.choose(FontChoice())


def from_the_left(text):
    return [(it.font, it.glyph) for it in shaped(text).glyphs]


@pytest.mark.parametrize(
    "text", ["Łódź", "Їжак", "科学館", "과학관", "متحف", "מדע", "विज्ञान", "น้ำ", "ሳይንስ", "Ἀθῆναι"]
)
def test_every_script_has_its_letters(text):
    assert not missing_letters(text)
    assert from_the_left("?")[0] not in from_the_left(text)
    assert all(glyph for _, glyph in from_the_left(text))


def test_a_letter_that_no_font_has_is_a_question_mark():
    assert missing_letters("a\ue000 \u200d\n") == ["\ue000"]
    assert shaped("a\ue000") == shaped("a?")


def test_hebrew_runs_leftwards_round_a_number_and_mirrors_its_brackets():
    assert from_the_left("אב (12) ג") == [from_the_left(letter)[0] for letter in "ג (12) בא"]


def test_arabic_letters_join():
    assert width_of("سسس") < 2.6 * width_of("س")
    assert len(set(from_the_left("سسس"))) == 3


def test_a_devanagari_vowel_sign_goes_before_its_consonant():
    assert from_the_left("कि")[1:] == from_the_left("क")


def test_a_line_does_not_mix_two_fonts_for_one_script():
    assert len({font for font, _ in from_the_left("Kręci")}) == 1
    assert {font for font, _ in from_the_left("Kreci")} == {fonts.fredoka()}


def test_the_language_picks_the_form_of_a_chinese_character():
    japanese = from_the_left("直")
    fonts.choose(FontChoice(language="zh-cn"))

    assert from_the_left("直") != japanese


@pytest.mark.parametrize(
    "pieces",
    ["Join |the |Wi-Fi", "Ça |va ?", "口を|開けて|遊ぼう！|カメラは", "พิพิธภัณฑ์|วิทยาศาสตร์", "张开|嘴巴。|开始"],
)
def test_lines_break_between_words(pieces):
    assert pieces_of(pieces.replace("|", "")) == pieces.split("|")


def test_a_wrapped_line_keeps_the_direction_of_its_sentence():
    lines, _ = lettering.fit("אבגדהוזח Start טי", 300, 300, 100)

    assert lines[1] == "\u200fStart טי"
    assert from_the_left(lines[1])[:2] == from_the_left("טי")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from(" \u200d\u202eسא語ि\udc80"), max_size=20))
def test_any_text_is_wrapped_inside_its_box(text):
    lines, size = lettering.fit(text, 300, 200, 100)

    assert max(map(width_of, lines)) * size <= 300.01
    assert line_mask(text, 12).ndim == 2


def test_a_title_bounces_letter_by_letter_only_where_letters_stand_alone():
    assert [letters_stand_alone(it) for it in ("Łódź 24", "科学ミュージアム", "متحف", "מדע")] == [1, 1, 0, 0]


def test_letters_that_are_added_frame_by_frame_reach_both_textures(stage):
    def drawn(text):
        return render(stage, lambda: stage.canvas.text(text, 960, 540, 300), (192, 108)).copy()

    first = {letter: drawn(letter) for letter in "鬱薔薇"}

    for letter, picture in first.items():
        assert (picture != drawn(" ")).any(axis=2).sum() > 200
        assert np.array_equal(drawn(letter), picture)


def test_a_crowded_atlas_takes_coarser_glyphs_of_the_same_size(monkeypatch):
    (font, glyph), atlas = from_the_left("語")[0], Atlas()
    fine = glyphs.cell_of(font, glyph)
    for rows in 1600, 1:
        atlas.add(np.zeros((rows, 2048), np.uint8))
    monkeypatch.setattr(glyphs, "ATLAS", atlas)
    monkeypatch.setattr(glyphs, "_cells", {})

    coarse = glyphs.cell_of(font, glyph)

    assert coarse[:4] == pytest.approx(fine[:4], abs=0.03)
    assert coarse.corners[2] - coarse.corners[0] < 0.55 * (fine.corners[2] - fine.corners[0])


def test_glyphs_are_made_ahead_one_at_a_time(monkeypatch):
    monkeypatch.setattr(glyphs, "_cells", made := {})

    assert [len(made) for _ in glyphs.make_ahead(["سسس"])] == [0, 1, 2, 3]


def test_the_venues_font_comes_first_and_the_others_fill_in(tmp_path):
    before = line_mask("ก", 40)
    fonts.choose(FontChoice(Path(shutil.copy(SERIF, tmp_path))))

    assert not np.array_equal(line_mask("ก", 40), before)
    assert from_the_left("A")[0][0] is fonts.fredoka()


@pytest.mark.parametrize("length", [0, 3, 400, 6000, -20])
def test_a_font_that_is_cut_short_is_named_and_passed_over(tmp_path, length):
    (path := tmp_path / "own.ttf").write_bytes(Path(font_fredoka_one.FredokaOne).read_bytes()[:length])
    fonts.choose(FontChoice(path))

    assert from_the_left("A")[0][0] is fonts.fredoka()
    with pytest.raises(CabinetError, match=r"own\.ttf is not a whole"):
        fonts.read_own(path)
