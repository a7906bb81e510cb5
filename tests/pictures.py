"""Helpers for tests that look at what was drawn."""

from itertools import combinations

SIZES = [(1920, 1080), (1080, 1920), (1024, 768), (800, 480)]
LANGUAGES = ["en", "de", "fr", "es"]


def render(stage, draw, size=(1280, 720), picture=None):
    """Call `draw()` inside one frame, and return the frame's RGB rows."""
    stage.canvas.begin(size)
    stage.canvas.written = []
    stage.backdrop.update(picture, [], shown=True, seconds=10)
    draw()
    stage.canvas.finish()
    return stage.canvas.read()[..., :3]


def text_faults(canvas, smallest=20):
    """Lines of the last frame that cross the 5% margin, overlap or are too small to read."""
    safe = canvas.safe.inset(-1)
    lines = [(text, area) for text, area in canvas.written if text]
    return (
        [
            f"{text!r} is outside the margin"
            for text, area in lines
            if area.left < safe.left
            or area.right > safe.right
            or area.top < safe.top
            or area.bottom > safe.bottom
        ]
        + [f"{text!r} is only {area.height:.0f} high" for text, area in lines if area.height < smallest]
        + [
            f"{a!r} overlaps {b!r}"
            for (a, here), (b, there) in combinations(lines, 2)
            if here.overlaps(there)
        ]
    )
