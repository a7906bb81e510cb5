import json

from typer.testing import CliRunner

from cabinet.cli.replay import app
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Setup
from tests.games.recorded import record


def replay(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_it_prints_the_outcome(tmp_path):
    recording, round_, _ = record("chomp", Setup(8), {"round_seconds": 5})
    path = recording.save(tmp_path, round_.scores)
    assert f"Scores: {round_.scores}, as recorded." in replay(path)
    assert json.loads(replay(path, "--json")) == {
        "game": "chomp",
        "ticks": 675,
        "finished": True,
        "scores": round_.scores,
        "recorded_scores": round_.scores,
        "matches": True,
        "may_differ": False,
    }


def test_it_says_when_the_rules_or_the_scores_differ(tmp_path, monkeypatch):
    path = record("chomp", Setup(8), {}, most_ticks=60)[0].save(tmp_path, [1, 2, 3, 4])
    monkeypatch.setattr(installed_games()["chomp"], "rules_version", 99)
    printed = replay(path)
    assert "playback may differ" in printed
    assert "stops mid-round" in printed
    assert "but the recording has [1, 2, 3, 4]" in printed
