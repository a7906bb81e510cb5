"""Helpers for tests that look at what was drawn."""

from functools import cache

from cabinet.kit.conformance.measures import SIZES, text_faults
from cabinet.play.words import Words

__all__ = ["LANGUAGES", "SIZES", "language_pairs", "render", "text_faults"]
LANGUAGES = ["en", "de", "fr", "es", "nl", "uk", "ja", "ar"]


@cache
def language_pairs(size):
    """Each language, on every other size with a second one under it."""
    words = [Words(code) for code in LANGUAGES]
    turn = SIZES.index(size)
    return [(it, words[index - 1] if (index + turn) % 2 else None) for index, it in enumerate(words)]


def render(stage, draw, size=(1280, 720), picture=None):
    """Call `draw()` inside one frame, and return the frame's RGB rows."""
    stage.canvas.begin(size)
    stage.canvas.written = []
    stage.backdrop.update(picture, [], shown=True, seconds=10)
    draw()
    stage.canvas.finish()
    return stage.canvas.read()[..., :3]
