"""What the staff page shows. There is no picture in it, and no setting but those of its forms."""

from contextlib import suppress
from datetime import date, datetime
from typing import Any

from cabinet.admin import presets
from cabinet.admin.doctor.checks import run_checks
from cabinet.admin.doctor.finding import Verdict
from cabinet.admin.staff.forms import forms
from cabinet.admin.staff.uploads import slots
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.play.registry import installed_games
from cabinet.play.words import Words
from cabinet.settings.live import in_force
from cabinet.settings.model import Settings
from cabinet.storage import database, events, queries
from cabinet.storage.scores import Board, Score

TROUBLES = {
    "screen": ("display",),
    "camera": ("camera",),
    "sound": ("sound",),
    "buttons": ("pins",),
    "phones": ("network",),
    "heat": ("temperature",),
    "power": ("power",),
    "clock": ("clock",),
    "files": ("files", "settings", "boot"),
    "other": (),
}
"""The doctor's topics, by the trouble that has a cure for people with no keyboard."""
_UNSEEN_TROUBLES = {"backup": ("backup",), "hotspot": ("hotspot",)}
"""Staff learn of these from the page, so the printed card needs no row for them."""


def own_words(home: Home, settings: Settings) -> Words:
    with suppress(CabinetError):  # The language's file has gone just now.
        return Words(settings.look.language, home.languages)
    return Words()


def page_words(words: Words) -> dict[str, str]:
    camera = words.table("menu.camera") | {
        "too_dark": words("join.too_dark"),
        "outside_zone": words("menu.camera.outside"),
    }
    return words.table("staff") | {f"camera.{key}": text for key, text in camera.items()}


def overview(home: Home) -> dict[str, Any]:
    settings, now, applied = in_force(home), datetime.now().astimezone(), presets.current(home)
    words = own_words(home, settings)
    return {
        "title": settings.look.title,
        "language": words.language,
        "direction": words.direction,
        "words": page_words(words),
        "forms": forms(home, settings, words),
        "presets": [
            {"name": name, "label": words.phrases.get(f"staff.preset.{name}", name), "on": name == applied}
            for name in presets.names(home)
        ],
        "slots": [
            {
                "name": name,
                "label": slot.label(words),
                "accept": slot.accept,
                "largest": slot.largest,
                "in_use": slot.in_use(home, settings),
            }
            for name, slot in slots().items()
        ],
        "clock": {"local": f"{now:%Y-%m-%dT%H:%M:%S}", "zone": f"UTC{now:%z}"},
    }


def health(home: Home) -> dict[str, Any]:
    """The doctor's faults. Of its notes only the clock's is one that staff can cure."""
    troubles = {topic: name for name, topics in (TROUBLES | _UNSEEN_TROUBLES).items() for topic in topics}
    return {
        "findings": [
            {
                "trouble": troubles.get(topic, "other"),
                "verdict": finding.verdict,
                "detail": f"{topic}: {finding.text}",
            }
            for topic, finding in run_checks(home, probing=False).items()
            if finding.verdict is Verdict.FAULT or (topic, finding.verdict) == ("clock", Verdict.NOTE)
        ]
    }


def event(home: Home) -> dict[str, Any]:
    running = events.running(home.database)
    return {"name": running and running.name, "longest_name": events.LONGEST_NAME}


def scores(home: Home) -> dict[str, Any]:
    """Every board that the screen may show."""
    words = own_words(home, in_force(home))
    with database.reading(home.database) as db:
        periods = [
            (words("attract.best_today"), queries.best(db, date.today().isoformat())),
            (words("attract.best_ever"), {it: best for it, best in queries.best(db).items() if not it.daily}),
        ]
        if running := events.current(db):
            periods.insert(0, (running.name, queries.best(db, event=running)))
    return {
        "boards": [
            {"title": f"{period} · {_title(board, words)}", "scores": [_score(it, words) for it in best]}
            for period, boards in periods
            for board, best in boards.items()
            if board.game in installed_games()
        ]
    }


def _title(board: Board, words: Words) -> str:
    level = [words("staff.level", level=board.level)] if board.daily else []
    played = words("attract.by_face" if board.faces else "attract.by_hand")
    return " · ".join([words(f"{board.game}.title"), *level, played])


def _score(score: Score, words: Words) -> dict[str, object]:
    written = installed_games()[score.board.game].write_score(words, score.points)
    return {"id": score.id, "name": score.name.spelt(words), "score": written, "day": score.day}
