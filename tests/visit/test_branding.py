"""A venue's colours and pictures, from the settings to the screen."""

import numpy as np
import pytest
from PIL import Image

from cabinet.art.contrast import contrast, luminances
from cabinet.art.venue_palette import DIMMEST_TEXT
from cabinet.play.rounds import Phase
from tests.pictures import text_faults
from tests.visit.visitors import STICK

CYAN = (0, 255, 255)


def count(picture, colour):
    return (np.abs(picture.astype(int) - colour).max(axis=2) < 12).sum()


def backdrop(play, brightness):
    canvas = play.stage.canvas
    play.draw()
    canvas.begin(canvas.pixels)
    play.stage.draw_backdrop(brightness)
    canvas.finish()
    return canvas.read()[..., :3]


def test_a_bright_background_is_drawn_upright_dim_and_in_place_of_the_camera(rehearse, tmp_path):
    picture = Image.new("RGB", (64, 64), "white")
    picture.paste("red", (0, 0, 32, 32))
    picture.save(tmp_path / "hall.png")
    play = rehearse((160, 90), look__background=str(tmp_path / "hall.png"), look__main_colour="white")
    play.wait(1)
    play.flow.end_visit()
    for brightness in (0.25, 0.4, 1.0):
        drawn = backdrop(play, brightness)
        assert contrast(luminances(drawn), DIMMEST_TEXT).min() >= 3
    assert drawn[20, 40, 0] > 50 > drawn[20, 40, 1]
    assert min(drawn[70, 40, 1], drawn[20, 120, 1]) > 50


@pytest.mark.parametrize("size", [(320, 180), (180, 320)], ids=str)
def test_the_results_have_the_logo_and_the_accent_and_room_for_their_words(rehearse, tmp_path, size):
    Image.new("RGB", (400, 100), "magenta").save(tmp_path / "logo.png")
    chosen = {"look__logo": str(tmp_path / "logo.png"), "look__accent_colour": "cyan"}
    play = rehearse(size, play__games=["chomp"], play__tutorial="off", chomp__round_seconds=10, **chosen)
    play.camera = False
    play.join(STICK)
    play.until(lambda: play.scene == "round" and play.flow.scene.match.round.phase is Phase.PLAY)
    play.until(lambda: play.scene == "results", play.play_well)
    play.rest()
    play.wait(3)
    drawn = play.draw()
    assert count(drawn, (255, 0, 255)) > 500
    assert count(drawn, CYAN) > 10
    assert not text_faults(play.stage.canvas)
