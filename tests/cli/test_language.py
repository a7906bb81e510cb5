import pytest

from cabinet.core.paths import find_home
from cabinet.play.words import Words, built_in, read_phrases
from tests.operating import cabinet


@pytest.fixture
def language(capsys, monkeypatch):
    def first_screen(play):
        play.wait(0.5)
        yield "attract"

    monkeypatch.setattr("cabinet.cli.language.tour", first_screen)
    return lambda *words: cabinet(capsys, "language", *words)


def reword(text, code="de"):
    find_home().languages.mkdir(exist_ok=True)
    (path := find_home().languages / f"{code}.toml").write_text(text)
    return path


@pytest.mark.parametrize("code", ["fr", "ar"])
def test_an_export_reads_back_whole(language, code):
    assert language("export", code).code == 0
    phrases, mistakes = read_phrases(find_home().languages / f"{code}.toml")

    assert not mistakes
    assert phrases.items() >= {key: it.replace("  ", " ") for key, it in built_in(code).items()}.items()


def test_a_new_language_starts_in_english_with_its_own_plural_forms(language):
    language("export", " PL ")
    text = (find_home().languages / "pl.toml").read_text()

    assert '# Pick a game\npick = "Pick a game"' in text
    assert "# {count} faults  (for 2, 3, 4)\nstatus.faults.few = " in text
    ran = language("check", "pl")
    assert (ran.code, "lobby.pick is still in English" in ran.out) == (1, True)


def test_an_export_keeps_what_is_translated_and_overwrites_nothing(language):
    own = reword('lobby.pick = "Wybierz \\"grę\\""', "pl")

    assert "is there already" in language("export", "pl").err
    assert own.read_text() == 'lobby.pick = "Wybierz \\"grę\\""'
    assert '# Pick a game\npick = "Wybierz \\"grę\\""' in language("export", "pl", "-o", "-").out


@pytest.mark.parametrize("code", ["../pl", " "])
def test_a_code_is_a_plain_name(language, code):
    assert "such as" in language("export", code).err


def test_a_built_in_language_passes(language):
    assert language("check", "de").code == 0


def test_a_letter_that_cannot_be_drawn_fails_the_check(language):
    reword('round.go = "Los \ue000"')

    ran = language("check", "de")

    assert (ran.code, ran.out) == (1, "round.go: no font has \ue000 (U+E000)\n")


def test_the_check_names_what_is_missing_or_will_not_fit(language):
    camera, leave = "Kamera " * 9, "Wyjdź " * 9
    reword(f'results.wins = "Hura!"\nsign.camera = "{camera}"\nmenu.leave.title = "{leave}"', "pl")

    told = language("check", "pl").out

    assert "results.wins needs the blanks of: {name} wins!" in told
    assert "sign.camera will not fit in attract" in told
    assert "menu.leave.title will not fit: shorten" in told
    assert "lobby.pick is missing. In English it is: Pick a game" in told


def test_config_check_reports_emptied_languages_and_a_font_that_cannot_be_used(capsys):
    find_home().settings_file.write_text('[look]\nlanguage = "pl"\nsecond_language = "de"\nfont = "gone.ttf"')
    reword("", "pl")
    reword("\n", "de")

    told = cabinet(capsys, "config", "check").err

    assert all(
        it in told for it in ("pl.toml: it has no phrases", "de.toml: it has no phrases", "look.font: ")
    )


def test_a_count_takes_its_languages_form_or_else_its_other():
    own = reword('[menu.status.faults]\nfew = "{count} usterki"\nother = "{count} usterek"', "pl")
    polish = Words("pl", own.parent)

    assert [polish("menu.status.faults", count=it) for it in (1, 22, 5)] == [
        "1 usterek",
        "22 usterki",
        "5 usterek",
    ]
    assert [Words()("menu.status.faults", count=it) for it in (1, 2)] == ["1 fault", "2 faults"]


def test_a_right_to_left_phrase_may_start_with_a_latin_word_and_keeps_its_joiners():
    own = reword('attract.hands = "Start را می\u200cزنیم"', "fa")
    persian = Words("fa", own.parent)

    assert (persian.direction, persian("attract.hands")) == ("rtl", "\u200fStart را می\u200cزنیم")
    assert persian("lobby.pick") == "Pick a game"
