"""By default every game is on offer, also to a file that names the two of the first release."""

from pathlib import Path

import pytest

from cabinet.core.paths import find_home
from cabinet.play.registry import installed_games
from cabinet.settings.live import in_force
from tests.operating import cabinet

# What the first release's `cabinet config set sound.volume 35` wrote.
FIRST = Path(__file__).with_name("written-by-v1.toml").read_text()
LINE = 'games = ["chomp", "maze"]'
EVERY = tuple(installed_games())


def home_with(text):
    home = find_home()
    home.settings_dir.mkdir(parents=True, exist_ok=True)
    home.settings_file.write_bytes(text.encode())
    return home


def names_games(home):
    return any(line.startswith("games") for line in home.settings_file.read_text().splitlines())


@pytest.mark.parametrize(
    "text",
    [
        FIRST,
        "\ufeff" + FIRST.replace("\n", "\r\n"),
        FIRST.replace(LINE, "games = [\n  'chomp',\n  'maze',\n]"),
        'version = 1\nplay.games = ["chomp","maze"]  # both\nsound.volume = 35\n',
    ],
    ids=["as written", "from Notepad", "reformatted", "short"],
)
def test_the_first_releases_list_becomes_every_game(text, capsys):
    home = home_with(text)
    assert "feast" in EVERY
    assert (in_force(home).play.games, in_force(home).sound.volume) == (EVERY, 35)
    assert cabinet(capsys, "config", "check").code == 0

    assert cabinet(capsys, "config", "set", "play.pace", "0.7").code == 0
    assert (in_force(home).play.games, names_games(home)) == (EVERY, False)


@pytest.mark.parametrize("games", [("chomp",), ("maze",), ("maze", "chomp")])
def test_any_other_list_stays(games):
    assert in_force(home_with(FIRST.replace(LINE, f"games = {list(games)}"))).play.games == games


@pytest.mark.parametrize("line", [LINE, 'games = ["maze"]'])
def test_those_two_can_be_chosen_again_and_a_reset_names_none(line, capsys):
    home = home_with(FIRST.replace(LINE, line))
    assert cabinet(capsys, "config", "set", "play.games", "chomp,maze").code == 0
    assert in_force(home).play.games == ("chomp", "maze")

    assert cabinet(capsys, "config", "reset", "play.games").code == 0
    assert (in_force(home).play.games, names_games(home)) == (EVERY, False)


def test_a_new_file_names_no_games_so_that_one_added_later_is_offered(capsys):
    assert cabinet(capsys, "config", "set", "sound.volume", "35").code == 0
    assert (in_force(find_home()).play.games, names_games(find_home())) == (EVERY, False)
