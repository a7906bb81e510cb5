import pytest

from tests.vision.puppets import Room
from tests.vision.ribbon import Ribbon


@pytest.fixture
def ribbon(monkeypatch, tmp_path):
    return Ribbon(monkeypatch, tmp_path)


@pytest.fixture
def room():
    return Room()
