"""Every picture of the gallery, checked as it is drawn."""

import cv2
import numpy as np
import pytest
from PIL import Image

from cabinet.graphics.shaping import missing_letters
from cabinet.kit.conformance.measures import flashes
from cabinet.lab.gallery.rehearsal import START
from cabinet.lab.gallery.tour import tour
from cabinet.phones.codes import JoinCodes, wifi_code
from cabinet.play.controls import AT_REST
from cabinet.play.plurals import wanted_phrases
from cabinet.play.registry import installed_games
from cabinet.play.words import built_in, gaps
from tests.pictures import LANGUAGES, SIZES, language_pairs, text_faults
from tests.visit.instant_gifs import with_instant_gifs
from tests.visit.visitors import ANNA, STICK, do_as_told, said


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_text_is_cut_off_or_overlaps_in_any_language(rehearse, size):
    # The layout depends on the screen's shape alone, and small pictures are quick to draw.
    play = with_instant_gifs(rehearse((size[0] // 4, size[1] // 4), chomp__round_seconds=10))
    wifi = JoinCodes(play.phones.join_codes.url, wifi_code("Museum", "a long password"))
    faults, pairs = set(), language_pairs(size)
    for name in tour(play):
        codes = play.phones.join_codes
        for index, pair in enumerate(pairs):
            play.stage.words, play.stage.second_words = pair
            play.phones.join_codes = wifi if index % 2 else codes
            play.draw()
            faults |= {f"{name}: {fault}" for fault in text_faults(play.stage.canvas)}
            assert play.stage.canvas.draw_calls <= (
                25 if name.endswith(tuple(installed_games().keys() - {"chomp"})) else 20
            ), name
        play.phones.join_codes = codes

    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_phrase_with_the_same_blanks_and_only_letters_of_the_font(language):
    english, phrases = built_in("en"), built_in(language)

    assert not gaps(phrases, english, language)
    assert phrases.keys() <= wanted_phrases(english, language).keys()
    assert not missing_letters(" ".join(phrases.values()))


def test_the_flash_measure_sees_a_strobe():
    strobe = [np.full((36, 60, 3), 200 * (index // 2 % 2)) for index in range(40)]

    assert flashes(strobe, 20) == 5


@pytest.mark.parametrize(
    ("per_second", "depth", "seen"), [(1, 0.45, 1), (4, 0.45, 4), (4, 0.06, 4), (4, 0.04, 0)]
)
def test_the_flash_measure_counts_a_swell_once_however_deep(per_second, depth, seen):
    luminances = 0.5 + depth * np.cos(np.arange(120) / 40 * per_second * 2 * np.pi)

    assert flashes([np.full((6, 6, 3), 255 * each ** (1 / 2.2)) for each in luminances], 40) == seen


@pytest.mark.parametrize("mashing", [False, True])
def test_nothing_in_a_visit_flashes_more_than_three_times_a_second(rehearse, mashing):
    play = rehearse(
        (96, 54), play__games=["chomp"], play__lobby_s=3, play__results_s=8, chomp__round_seconds=5
    )
    frames = []

    def act():
        play.play_well() if play.scene == "round" else do_as_told(play)
        if mashing and play.ticks % 6 < 3:
            play.controllers[STICK] = START
        if play.ticks % 3 == 0:
            frames.append(play.draw().copy())

    play.join(STICK if mashing else ANNA)
    play.until(lambda: play.scene == "results", act)
    play.until(lambda: play.scene != "results", act)
    end = play.ticks + 120
    play.until(lambda: play.ticks > end, act)

    assert flashes(frames, 20) <= 3


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_both_join_codes_scan_at_every_size(rehearse, size):
    play = rehearse(size)
    codes = play.phones.join_codes = JoinCodes(
        "http://192.168.100.200:8420/abcd2345", wifi_code("Museum", "chompchomp")
    )
    play.wait(1)

    found = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(np.ascontiguousarray(play.draw()))[1]

    assert set(found) == set(codes)


def test_a_passer_by_sees_their_own_face_in_a_chomper_with_the_background_off(rehearse):
    def skin(play):
        play.wait(1)
        red, green, blue = play.draw()[100:230, 170:310].astype(int).transpose(2, 0, 1)
        return ((red > green + 12) & (green > blue + 30) & (red > 130)).sum()

    empty, seen = (rehearse(privacy__camera_background=False) for _ in range(2))
    seen.controllers[ANNA] = AT_REST

    assert skin(seen) > skin(empty) + 1500


def test_an_installer_sets_the_title_the_logo_and_a_language_without_code(rehearse, tmp_path):
    Image.new("RGB", (300, 200), (255, 0, 255)).save(tmp_path / "logo.png")
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages/nl.toml").write_text('\ufeff[attract]\r\nface = "Mond open"\r\n', newline="")
    title = "Science {Museum} of Somewhere"
    play = rehearse(look__title=title, look__logo="logo.png", look__language="nl")
    play.wait(1)

    assert title in said(play)
    assert "Mond open" in said(play)
    assert (play.draw() == (255, 0, 255)).all(axis=2).sum() > 2000
    assert text_faults(play.stage.canvas) == []


def test_with_reduced_motion_a_menu_holds_still_but_for_its_countdown(rehearse):
    def changed(**settings):
        play = rehearse(**settings)
        play.join(STICK)
        play.wait(1.5)
        before = play.draw().copy()
        play.wait(0.4)
        return (np.abs(play.draw().astype(int) - before)[80:] > 24).any(axis=2).sum()

    assert changed(look__reduced_motion=True) < 300 < changed()


def test_later_visits_make_nothing_new_on_the_gpu(rehearse):
    def held_after_a_tour():
        play = with_instant_gifs(rehearse((160, 90), chomp__round_seconds=10))
        for _ in tour(play):
            play.draw()
        return play.stage.canvas.gl.gc()

    assert held_after_a_tour() == held_after_a_tour()
