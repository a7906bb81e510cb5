import pytest

from tests.inputs.rig import Rig


@pytest.fixture
def make_rig():
    made = []

    def make(*arguments, **tables):
        made.append(Rig(*arguments, **tables))
        return made[-1]

    yield make
    for rig in made:
        rig.close()


@pytest.fixture
def rig(make_rig):
    return make_rig()
