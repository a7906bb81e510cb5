from contextlib import closing

import pytest

from tests.admin.staff.served import Served


@pytest.fixture
def invited():
    with closing(Served()) as served:
        yield served


@pytest.fixture
def page(invited):
    assert invited.pair() == 200
    return invited
