import pytest

from cabinet.core.errors import CabinetError
from cabinet.core.words import LARGEST_FILE, Words


def own(folder, text, code="nl"):
    (folder / f"{code}.toml").write_bytes(text.encode())
    return Words(code, folder)


@pytest.mark.parametrize(
    "text",
    [
        '[lobby]\npick = "Kies één"',
        '\ufeff[Lobby]\r\nPICK = "  Kies   één "\r\n',
        'lobby.pick = "Kies e\u0301e\u0301n"',
    ],
)
def test_a_file_as_people_save_it_adds_a_language_with_english_behind_it(tmp_path, text):
    words = own(tmp_path, text)

    assert (words("lobby.pick"), words("lobby.ready")) == ("Kies één", "Get ready!")


def test_a_file_rewords_one_of_ours(tmp_path):
    words = own(tmp_path, 'round.go = "Auf geht’s!"', "de")

    assert (words("round.go"), words("lobby.pick")) == ("Auf geht’s!", "Wähl ein Spiel")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('lobby.pik = "x"', "no phrase 'lobby.pik'"),
        ("lobby.pick = 3", "must be text"),
        ('lobby.pick = "x', "nl.toml"),
        ('results.wins = "{name.__class__}"', "cannot have the blank"),
        ('results.wins = "{name:>999999999}"', "cannot have the blank"),
        ('results.wins = "{name"', "nl.toml"),
        pytest.param("#" * (LARGEST_FILE + 1), "larger than", id="huge"),
    ],
)
def test_a_mistake_names_its_cause(tmp_path, text, cause):
    with pytest.raises(CabinetError, match=cause):
        own(tmp_path, text)


def test_an_unknown_language_lists_the_known_ones(tmp_path):
    with pytest.raises(CabinetError, match="de, en, es, fr"):
        Words("xx", tmp_path)
