"""Helpers for tests that look at what was drawn."""

from cabinet.kit.conformance.measures import SIZES, text_faults

__all__ = ["LANGUAGES", "SIZES", "render", "text_faults"]
LANGUAGES = ["en", "de", "fr", "es"]


def render(stage, draw, size=(1280, 720), picture=None):
    """Call `draw()` inside one frame, and return the frame's RGB rows."""
    stage.canvas.begin(size)
    stage.canvas.written = []
    stage.backdrop.update(picture, [], shown=True, seconds=10)
    draw()
    stage.canvas.finish()
    return stage.canvas.read()[..., :3]
