"""Where the hints over a round go."""

import pytest

from cabinet.games.feast.view.layout import layout_for
from tests.pictures import SIZES, text_faults
from tests.visit.visitors import ANNA, BEN, CARA, EVE, STICK, start_round


@pytest.mark.parametrize("second_language", ["", "de"])
def test_latecomers_hints_keep_clear_of_feasts_meter_and_of_each_other(rehearse, second_language):
    play = rehearse(play__games=["feast"], privacy__gifs=False, look__second_language=second_language)
    canvas = play.stage.canvas
    start_round(play, ANNA)
    play.wait(1)
    for latecomer in BEN, STICK, CARA, EVE:
        play.join(latecomer)

    for width, height in SIZES:
        canvas.aim((width // 4, height // 4))
        play.draw()

        layout = layout_for(canvas.screen, canvas.safe, 4, False)
        hints = [area for text, area in canvas.written if text.endswith(("to eat", "turn: 1"))]
        assert len(hints) == 4
        assert all(layout.meter.bottom < it.top and it.bottom < layout.head_y - layout.radius for it in hints)
        assert not list(text_faults(canvas))
