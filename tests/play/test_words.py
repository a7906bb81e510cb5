import pytest

from cabinet.core.errors import CabinetError
from cabinet.core.toml_lines import LARGEST_FILE
from cabinet.play.words import Words


def own(folder, text, code="sv"):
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
        ("", "sv.toml: it has no phrases"),
        ("# Swedish\n[lobby]\n", "it has no phrases"),
        ("lobby.pick = 3", "must be text"),
        ('lobby.pick = "x', "sv.toml"),
        ('results.wins = "{name.__class__}"', "cannot have the blank"),
        ('results.wins = "{name:>999999999}"', "cannot have the blank"),
        ('results.wins = "{nam:e}"', "cannot have the blank {nam:e}"),
        ('results.wins = "{nam!e}"', "cannot have the blank {nam!e}"),
        ('results.wins = "{}"', "cannot have the blank {}"),
        ('results.wins = "{name"', "without its partner"),
        pytest.param("#" * (LARGEST_FILE + 1), "larger than", id="huge"),
    ],
)
def test_a_mistake_names_its_cause(tmp_path, text, cause):
    with pytest.raises(CabinetError, match=cause):
        own(tmp_path, text)


def test_each_mistake_has_its_line_and_costs_only_its_phrase(tmp_path):
    words = own(
        tmp_path, '[lobby]\npick = "Kies\npik = "x"\nready = "Klaar!"\n[results]\nwins = "{naam} wint"'
    )

    assert [it.place for it in words.mistakes] == [f"{tmp_path}/sv.toml, line {line}" for line in (2, 3, 6)]
    assert (words("lobby.ready"), words("lobby.pick")) == ("Klaar!", Words()("lobby.pick"))
    assert words("results.wins", name="Ann") == Words()("results.wins", name="Ann")


@pytest.mark.parametrize("blank", ["", " \\t", "\u00a0", "\u200b\u00ad", "\u3164", "\u2800 \ufe0f"])
@pytest.mark.parametrize(("code", "shown"), [("sv", "en"), ("de", "de")])
def test_a_blank_phrase_cannot_take_the_camera_notice_away(tmp_path, blank, code, shown):
    words = own(tmp_path, f'round.go = "Los"\n[sign]\ncamera = "{blank}"', code)

    assert words("sign.camera") == Words(shown)("sign.camera")
    assert "line 3: sign.camera is blank" in str(*words.mistakes)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_told_how_to_save(tmp_path, encoding):
    (tmp_path / "SV.toml").write_text('lobby.pick = "Kies één"', encoding)

    with pytest.raises(CabinetError, match=r"SV\.toml.*save it as UTF-8"):
        Words("sv", tmp_path)


def test_an_unknown_language_lists_the_known_ones(tmp_path):
    with pytest.raises(CabinetError, match="de, en, es, fr"):
        Words("xx", tmp_path)
