import json

from cabinet.core.paths import find_home
from tests.operating import cabinet, running

PLAYER = {"id": 1, "x": 0.5, "y": 0.5, "size": 0.25, "light": 0.6, "may_play": True, "reason": None}
FAR_AWAY = PLAYER | {"id": 2, "x": 0.1, "size": 0.01, "may_play": False, "reason": "outside_zone"}


def test_it_draws_the_zone_and_even_the_smallest_face(capsys):
    vision = {"state": "ok", "size": "640x480", "zone": [0.25, 0, 1, 1], "people": [PLAYER, FAR_AWAY]}
    with running(find_home(), vision=vision):
        text, seen = cabinet(capsys, "aim").out, json.loads(cabinet(capsys, "aim", "--json").out)

    assert "|...xx......       #######                  |" in text
    assert "light 0.60, outside the zone" in text
    assert (seen["aspect"], seen["zone"]["left"], seen["faces"]) == (1.333, 0.25, [PLAYER, FAR_AWAY])
