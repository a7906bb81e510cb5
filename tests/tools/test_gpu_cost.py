"""`tools/gpu-cost` needs a driver that CI does not build. What it counts in software is held here."""

from contextlib import closing

import pytest

from cabinet.graphics.geometry import WHITE, Area
from cabinet.graphics.shapes import box
from cabinet.graphics.window import Mode, Window
from cabinet.kit.conformance.counters import Counters
from tools.gpu_cost.screens import play_tour
from tools.gpu_cost.v3d_log import tile_bytes

PIXELS = (1920, 1080)
MOST_PAINTED = {
    "attract-demo-chomp": 3.0,
    "attract-how": 3.0,
    "attract-scores": 3.1,
    "attract-codes": 2.8,
    "attract-demo-feast": 3.2,
    "attract-demo-maze": 3.2,
    "attract-event": 2.9,
    "lobby-chomp": 3.1,
    "tutorial-chomp": 2.7,
    "count-in-chomp": 2.7,
    "round-chomp": 2.4,
    "round-over-chomp": 2.6,
    "results-chomp": 2.4,
    "gif-link-chomp": 1.8,
    "lobby-feast": 3.1,
    "count-in-feast": 3.1,
    "round-feast": 2.6,
    "round-over-feast": 2.2,
    "results-feast": 2.4,
    "gif-link-feast": 1.8,
    "lobby-maze": 3.1,
    "consent-maze": 2.8,
    "tutorial-maze": 2.8,
    "count-in-maze": 3.4,
    "round-maze": 2.3,
    "round-over-maze": 2.0,
    "results-maze": 2.4,
    "gif-link-maze": 1.8,
    "count-in-maze-level3": 3.0,
    "round-maze-level3": 1.9,
    "count-in-maze-level5": 3.3,
    "round-maze-level5": 2.3,
    "count-in-maze-level7": 3.0,
    "round-maze-level7": 1.9,
    "apology-chomp": 2.5,
}
"""How many times over each screen's worst frame may paint the screen. Run the tool before raising one."""
UNLISTED = max(MOST_PAINTED.values())
"""For a new game's screens: as much as the costliest that is listed."""


def test_no_screen_paints_more_than_a_pi_4_has_time_for_and_no_round_stalls():
    counters, painted, stalls = Counters("V3D 4.2"), {}, set()

    def watch(screen, draw):
        frame = counters.count(draw, coarseness=8)
        times = sum(it.fragments for it in frame.draws) / (PIXELS[0] * PIXELS[1])
        painted[screen] = max(painted.get(screen, 0), round(times, 2))
        stalls.update(frame.stalls if screen.startswith("round-") else ())

    play_tour(counters, PIXELS, watch, gap=240, opening_gap=30)

    assert painted.keys() >= MOST_PAINTED.keys()
    assert {
        screen: times
        for screen, times in painted.items()
        if not 0.9 < times <= MOST_PAINTED.get(screen, UNLISTED)
    } == {}
    assert not stalls


def test_the_counters_see_fragments_uploads_and_a_stall():
    counters = Counters("V3D 4.2")
    with counters.installed(), closing(Window(Mode.HEADLESS)) as window:
        canvas = window.canvas

        def draw():
            canvas.begin((1080, 1080))
            canvas.add(box(Area(540, 540, 400, 300), WHITE))
            canvas.finish()

        def overwrite_the_atlas():
            canvas.textures.images["atlas"].write(bytes(16), (4, 4), (0, 0))

        counters.count(draw)
        frames = [counters.count(draw), counters.count(draw, coarseness=4)]
        rewritten = counters.count(overwrite_the_atlas)

    assert [frame.draws[0].fragments for frame in frames] == pytest.approx([120_000] * 2, rel=0.08)
    assert not frames[0].stalls
    assert rewritten.stalls


def test_tile_traffic_is_read_from_the_drivers_command_lists():
    def transfer(verb, buffer, samples, pixel_format):
        return (
            f"{verb.upper()}\n    Buffer to {verb}: {buffer} /* x */\n    Decimate mode: {samples} /* x */\n"
            f"    Output Image Format: 1 /* {pixel_format} */\n"
        )

    size = "    Image Width (pixels): 10\n    Image Height (pixels): 5\n"
    first = (
        transfer("Load", 0, 0, "rgba8")
        + size
        + transfer("Store", 8, 0, "srgb")
        + transfer("Store", 9, 3, "d16")
    )
    second = size + transfer("Store", 0, 0, "r8")

    assert tile_bytes(f"{first}@wait_render_all_cores\n{second}@wait_render_all_cores\n") == 50 * (4 + 8 + 1)
