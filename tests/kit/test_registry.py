from importlib.metadata import EntryPoint

import pytest

from cabinet.play.registry import GROUP, RESERVED, Registry, installed_games
from cabinet.settings.model import Settings

WORDS = '[{0}]\ntitle = "a"\ngoal = "b"\nhow.face = "c"\nhow.hands = "d"\n'
GAME = """
from cabinet.kit import Game
class Outside(Game):
    name = "{0}"
    new_round = bot = pilot = view = draw_emblem = None
GAME = Outside()
"""
WRONG_DEFAULT = """
from cabinet.kit import Section, setting
class Limits(Section):
    lives: int = setting(0, "Lives.", low=1, high=9)
Outside.settings_type = Limits
"""


@pytest.mark.parametrize(
    ("name", "code", "words", "fault"),
    [
        ("good", GAME, WORDS, None),
        ("unimportable", "import a_missing_library", WORDS, "a_missing_library"),
        ("quitter", "raise SystemExit(3)", WORDS, "SystemExit"),
        ("camera", GAME, WORDS, "the name is taken"),
        ("model_dump", GAME, WORDS, "the name is taken"),
        ("chomp", GAME, WORDS, "the name is taken"),
        ("thief", GAME, WORDS + '[round]\ngo = "Mine"', "round.go is not its own"),
        ("careless", GAME + WRONG_DEFAULT, WORDS, "lives"),
        ("wordless", GAME, "", "lacks wordless.goal"),
    ],
)
def test_a_game_that_cannot_be_used_is_set_aside_alone(name, code, words, fault, tmp_path, monkeypatch):
    package = tmp_path / f"outside_{name}"
    (package / "words").mkdir(parents=True)
    (package / "__init__.py").write_text(code.format(name))
    (package / "words/en.toml").write_text(words.format(name))
    monkeypatch.syspath_prepend(tmp_path)
    found = Registry(dict(installed_games()))

    found.load(EntryPoint(name, f"{package.name}:GAME", GROUP))

    assert found.games.items() >= installed_games().items()
    assert (len(found.games) > len(installed_games())) == bool(found.phrases) == (not fault)
    assert fault in found.faults[name] if fault else not found.faults


def test_every_table_of_the_cabinets_own_is_reserved():
    assert Settings.model_fields.keys() - installed_games().keys() <= RESERVED
