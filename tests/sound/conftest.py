import functools

import pytest

from cabinet.sound.effects import Recipe

_render_once = functools.cache(Recipe.render)


@pytest.fixture(autouse=True)
def _recipes_render_once(monkeypatch):
    """A cabinet makes one mixer, and these tests make dozens."""
    monkeypatch.setattr(Recipe, "render", _render_once)
