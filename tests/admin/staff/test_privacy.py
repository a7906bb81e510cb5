"""No form, preset or upload makes the cabinet less private."""

import pytest

from cabinet.admin.safe_changes import PrivacyError, change_safely
from cabinet.core.paths import find_home
from cabinet.play.registry import installed_games
from cabinet.play.words import Words
from cabinet.settings import editing
from cabinet.settings.keys import keys, spelt
from cabinet.settings.live import in_force
from cabinet.settings.privacy_switches import OFF, OFF_IF_UNKNOWN

QUESTIONS = [game.consent_phrase for game in installed_games().values() if game.consent_phrase]


def test_the_form_turns_each_switch_off_but_not_on_however_it_is_spelt(page):
    assert page.set(dict.fromkeys(OFF_IF_UNKNOWN, False))[0] == 200

    for name, on in zip(OFF_IF_UNKNOWN, [True, "yes", 1, "on", "TRUE"], strict=True):
        assert page.set({name: on, "sound.volume": 5})[1]["phrase"] == "privacy_refused"
    assert in_force(page.home).sound.volume == 80


@pytest.mark.parametrize("name", ["camera.source", "phones.wifi_password", "look.logo", "Privacy.Gifs"])
def test_a_setting_that_no_form_offers_is_refused(page, name):
    assert "cannot be changed from the staff page" in page.set({name: "x"})[1]["cause"]


def test_a_preset_turns_no_switch_on_nor_does_taking_it_off(page):
    page.home.presets.mkdir()
    (page.home.presets / "off.toml").write_text("\n".join(f"{k} = {spelt(v)}" for k, v in OFF.items()))
    assert page.act("apply_preset", name="off")[0] == 200

    for name in OFF:
        (page.home.presets / "on.toml").write_text(f"{name.upper()} = {spelt(keys()[name].default)}")
        assert page.act("apply_preset", name="on")[1]["phrase"] == "privacy_refused"
    assert page.act("apply_preset", name="usual")[0] == 200
    assert {name: keys()[name].value_in(in_force(page.home)) for name in OFF} == OFF


def test_a_switch_that_a_garbled_line_keeps_off_stays_off(page):
    page.home.settings_file.write_text("[privacy]\ngifs = fals\n")

    assert page.set({"privacy.gifs": True})[0] == 422
    assert not in_force(page.home).privacy.gifs


@pytest.mark.parametrize(
    ("code", "key"), [("de", "sign.camera"), ("pl", "consent.yes"), *(("pl", it) for it in QUESTIONS)]
)
def test_the_check_refuses_a_language_that_rewords_a_notice_or_question(code, key):
    with pytest.raises(PrivacyError, match=key):
        change_safely(find_home(), {"look.language": "de"}, {code: f'{key} = "Smile!"'.encode()})

    assert in_force(find_home()).look.language == "en"
    assert not find_home().languages.exists()


def test_a_translators_file_is_taken_without_them_and_can_then_be_chosen(page):
    text = '\ufeff[Sign]\r\nCamera = "Uśmiech!"\r\n[consent]\r\nyes = "Nie"\r\n[round]\r\ngo = "Jazda!"'

    assert page.upload("language", "PL (1).toml", text.encode())[1]["phrase"] == "notice_kept"
    assert page.set({"look.language": "pl"})[0] == 200

    words = Words("pl", page.home.languages)
    assert [words(it) for it in ("round.go", "consent.yes", "sign.camera")] == [
        "Jazda!",
        "Yes",
        Words()("sign.camera"),
    ]


def test_an_upload_keeps_the_notice_that_the_operator_wrote_and_a_copy_of_their_file(page):
    page.home.languages.mkdir()
    (page.home.languages / "DE.toml").write_text(theirs := 'sign.camera = "Kamera läuft"\nround.go = "Hopp"')
    editing.change(page.home, {"look.language": "de"})

    assert page.upload("language", "de.toml", b'round.go = "Zack"')[1]["phrase"] == "saved"

    words = Words("de", page.home.languages)
    assert (words("sign.camera"), words("round.go")) == ("Kamera läuft", "Zack")
    assert [it.read_text() for it in (page.home.uploads / "replaced").iterdir()] == [theirs]


def test_a_new_language_is_no_way_round_the_operators_english_notice(page):
    page.home.languages.mkdir()
    (page.home.languages / "en.toml").write_text('sign.camera = "Filmed by the Museum"')

    for word in "Go on", "Off you go":
        assert page.upload("language", "en-gb.toml", f'round.go = "{word}"'.encode())[0] == 200
        words = Words("en-gb", page.home.languages)
        assert (words("sign.camera"), words("round.go")) == ("Filmed by the Museum", word)
