import pytest

from cabinet.core.paths import Home
from cabinet.lab.gallery.rehearsal import Rehearsal
from cabinet.settings.values import build


@pytest.fixture
def rehearse(window, tmp_path):
    """Makes the real scenes on a fake clock, with settings given as in `play__bots="hard"`."""
    made = []

    def make(size=(640, 360), seed=0, kind=Rehearsal, **settings):
        window.canvas.aim(size)
        chosen = build({key.replace("__", "."): value for key, value in settings.items()})
        made.append(kind(window.canvas, chosen, Home.at(tmp_path), tmp_path / f"{len(made)}.db", seed))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def play(rehearse):
    return rehearse()
