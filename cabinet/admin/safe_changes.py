"""Changes that floor staff may make. Every form, preset and upload passes the one check on privacy here."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.core.files import write_atomically
from cabinet.core.paths import Home
from cabinet.play.phrases import FALLBACK
from cabinet.play.registry import installed_games
from cabinet.play.words import Words
from cabinet.settings import editing
from cabinet.settings.model import Settings
from cabinet.settings.privacy_switches import switched_off
from cabinet.settings.values import Values, values_of

_NOTICE_AND_OFFERS = ("sign.camera", "join.renew", "results.ask_gif")


class PrivacyError(CabinetError):
    pass


def change_safely(home: Home, values: Values, languages: Mapping[str, bytes] = {}) -> dict[str, Any]:
    """Write settings, and language files by their codes, unless the result would be less private.

    Any language can be chosen later, so each keeps its privacy phrases whether it is on show or not.
    """
    with tempfile.TemporaryDirectory() as trial:
        for code, data in languages.items():
            Path(trial, f"{code}.toml").write_bytes(data)
        reworded = {
            key
            for code in languages
            for key, _ in privacy_phrases(code, Path(trial)).items()
            ^ privacy_phrases(code, home.languages).items()
        }

    def approve(before: Settings, after: Settings) -> None:
        turned_on = switched_off(values_of(before)) - switched_off(values_of(after))
        if loosened := sorted(turned_on | reworded):
            raise PrivacyError(
                f"nothing was changed, as only an operator may turn on or reword {', '.join(loosened)}"
            )

    written = editing.change(home, values, approve=approve)
    for code, data in languages.items():
        write_atomically(home.languages / f"{code}.toml", data)
    return written


def privacy_phrases(language: str, folder: Path) -> dict[str, str]:
    """The camera notice, and all that asks for consent or answers it. A new language has the English."""
    try:
        words = Words(language, folder)
    except CabinetError:
        words = Words(FALLBACK, folder)
    named = {*_NOTICE_AND_OFFERS, *(game.consent_phrase for game in installed_games().values())}
    return {key: text for key, text in words.phrases.items() if key in named or key.startswith("consent.")}
