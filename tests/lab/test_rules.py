from cabinet.lab.bench import rules
from cabinet.play.registry import installed_games


def test_every_game_gets_a_figure(monkeypatch):
    monkeypatch.setattr(rules, "_CPU_S_PER_GAME", 0.01)
    assert [figure.name.split()[0] for figure in rules.measure() if figure.value > 0] == list(
        installed_games()
    )
