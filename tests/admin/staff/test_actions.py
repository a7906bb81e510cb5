"""Uploads, scores, events, the report and the card."""

import io
import wave

import pytest
from PIL import Image

from cabinet.admin.staff import routes
from cabinet.admin.staff.forms import offered
from cabinet.admin.staff.messages import Signal
from cabinet.play.words import Words
from cabinet.settings.live import in_force
from cabinet.storage import database, queries
from cabinet.storage.scores import Board, Name, Score
from tests.operating import cabinet

MARKUP = "<img src=x onerror=alert(1)>"


def test_every_field_has_a_label_in_the_cabinets_language():
    assert {name for name in offered() if f"staff.setting.{name}" not in Words().phrases} == {
        f"faces.zone_{edge}" for edge in ("left", "top", "right", "bottom")
    }


def test_a_logo_is_kept_in_the_home_whatever_its_name_and_a_bad_one_changes_nothing(page):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")

    assert page.upload("look.logo", f"../../{MARKUP}.PNG", picture.getvalue())[0] == 200
    status, refusal = page.upload("look.logo", "logo.svg", b"<svg/>")

    assert status == 422
    assert refusal["cause"].startswith("logo.svg is not a PNG")
    (kept,) = page.home.uploads.iterdir()
    assert kept == page.home.settings_dir / in_force(page.home).look.logo
    assert kept.read_bytes() == picture.getvalue()
    page.act("remove_file", slot="look.logo")
    assert not in_force(page.home).look.logo


def test_a_theme_takes_the_place_of_the_last_which_is_kept(page):
    themes, sound = page.home.data_dir / "themes", io.BytesIO()
    themes.mkdir()
    (themes / "Attract.m4a").write_bytes(b"theirs")
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"\1\2" * 8000)

    assert page.upload("attract.theme", "song.wav", sound.getvalue())[0] == 200

    assert [it.name for it in themes.iterdir()] == ["attract.wav"]
    assert [it.read_bytes() for it in (page.home.uploads / "replaced").iterdir()] == [b"theirs"]


@pytest.mark.parametrize("name", ["../settings.toml", "settings.toml", "polish", ""])
def test_a_language_must_be_named_by_its_code(page, name):
    assert "named after its language" in page.upload("language", name, b'round.go = "x"')[1]["cause"]


def test_uploads_are_limited_in_size_kind_and_number(page, monkeypatch):
    monkeypatch.setattr(routes, "MOST_UPLOADS", 1)

    assert page.ask("/api/upload/look.logo", b"", **{"Content-Length": str(1 << 30)})[0] == 413
    assert page.upload("look.font", "a.ttf", b"")[0] == 404
    assert page.upload("language", "pl.toml", b"")[0] == 429


def test_a_score_is_listed_under_its_event_and_removed(page):
    assert page.act("start_event", name=MARKUP)[0] == 200
    with database.opened(page.home.database) as db, database.transaction(db):
        queries.add_scores(db, [Score(Board("chomp", True, "1"), 12, Name(0, 0), "2020-01-01")])

    event, ever = page.ask("/api/scores")[1]["boards"]
    assert event["title"] == f"{MARKUP} · Chomp · By face"
    assert ever["scores"] == [{"id": 1, "name": "Blue Walrus", "score": "12", "day": "2020-01-01"}]
    assert page.act("remove_score", score_id=1)[0] == page.act("end_event")[0] == 200
    assert page.ask("/api/scores")[1]["boards"] == []
    assert "no score has the id 1" in page.act("remove_score", score_id=1)[1]["cause"]


def test_a_restart_is_passed_to_the_game(page):
    page.act("restart")

    assert page.signals == [Signal.RESTART]


def test_the_report_and_card_keep_markup_as_text(page, capsys, tmp_path):
    page.set({"look.title": MARKUP, "look.language": "de"})
    cabinet(capsys, "staff", "--card", tmp_path / "card.html")

    card, report = page.act("card")[1]["html"], page.act("report", since="2026-01-01")[1]["html"]

    assert card == (tmp_path / "card.html").read_text()
    assert Words("de")("staff.cure.heat") in card
    for text in card, report:
        assert "&lt;img" in text
        assert "<img" not in text
