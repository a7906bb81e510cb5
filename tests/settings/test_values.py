from dataclasses import replace

import pytest

from cabinet.settings.keys import keys
from cabinet.settings.values import InvalidError, salvaged


def test_a_wrong_default_is_an_error_that_names_it(monkeypatch):
    monkeypatch.setitem(keys(), "play.pace", replace(keys()["play.pace"], default=9))

    with pytest.raises(InvalidError, match=r"play\.pace must be"):
        salvaged({"play.bots": "hard"}, {})
