import json

import pytest
from typer.testing import CliRunner

from cabinet.cli.simulate import app
from cabinet.core.errors import CabinetError


def simulate(arguments):
    return CliRunner().invoke(app, arguments.split(), catch_exceptions=False)


def test_the_same_seed_gives_the_same_lines_and_another_seed_shares_none():
    first, again, other = (simulate(f"chomp --rounds 2 --seed {seed} --json").stdout for seed in (1, 1, 2))
    assert first == again
    assert [len(json.loads(line)["scores"]) for line in first.splitlines()] == [4, 4]
    assert not set(first.splitlines()) & set(other.splitlines())


@pytest.mark.parametrize(("game", "lines"), [("Chomp", ["scores", "wins"]), ("maze", ["won", "seconds"])])
def test_without_json_it_prints_statistics(game, lines):
    assert [line.split(":")[0] for line in simulate(f"{game} --rounds 1").stdout.splitlines()[1:]] == lines


def test_an_unknown_game_is_told_the_choices():
    with pytest.raises(CabinetError, match="no game 'tennis': choose from chomp"):
        simulate("tennis")


@pytest.mark.parametrize("arguments", ["--rounds 0", "--rounds many", "--seed 1.5"])
def test_a_bad_number_is_refused(arguments):
    result = simulate(f"chomp {arguments}")
    assert result.exit_code == 2
    assert "Invalid value" in result.output
