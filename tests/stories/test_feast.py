"""A recorded face plays Feast, through the real tracker."""

import math

import numpy as np

from cabinet.games.feast.rules.diner import CATCH
from cabinet.games.feast.rules.menu import Kind
from cabinet.lab.stock_portrait import RATE, place_portrait
from cabinet.vision.footage import Footage

JOINED_S, SWING_S = 2.4, 1.6


def write_leaning_video(path):
    """She stands and chomps to join. Then she leans to each side in turn, and chomps there."""
    with Footage(path, RATE) as footage:
        for number in range(round((JOINED_S + 8 * SWING_S) * RATE)):
            since_s = number / RATE - JOINED_S
            lean = math.sin(math.tau * max(0.0, since_s) / SWING_S)
            bgr = np.full((360, 640, 3), 110, np.uint8)
            place_portrait(bgr, 320 + 85 * lean, 360, chomping=-1.2 < since_s < -0.2 or abs(lean) > 0.7)
            footage.add(bgr)
    return path


def test_a_face_that_leans_and_chomps_eats_food_that_lands_to_one_side(start, tmp_path):
    video = write_leaning_video(tmp_path / "visitor.mp4")
    cabinet = start(camera=str(video), play__games=["feast"], play__lobby_s=3, privacy__gifs=False)
    cabinet.eventually(lambda: cabinet.scene == "round")
    assert cabinet.inputs == ["face"]
    round_, aside = cabinet.match.round, set()

    def has_eaten_aside():
        assert cabinet.scene == "round", "the round ended first"
        aside.update(it for it in round_.throws if it.kind is Kind.SNACK and abs(it.places[0]) > CATCH + 0.15)
        return any(throw.bitten_by for throw in aside)

    cabinet.eventually(has_eaten_aside)

    assert round_.scores[0] > 0, "a stand-in's catches score nothing"
