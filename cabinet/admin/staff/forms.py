"""The settings that the staff page offers, as fields made from their declarations."""

from typing import Any

from cabinet.core.paths import Home
from cabinet.play.registry import installed_games
from cabinet.play.words import Words, available_languages, language_name
from cabinet.settings.keys import Key, keys
from cabinet.settings.model import Settings
from cabinet.settings.privacy_switches import OFF_IF_UNKNOWN
from cabinet.settings.reading import LANGUAGE_KEYS

FORMS = {
    "sound": ("sound.volume", "sound.attract_volume", "sound.muted"),
    "games": ("play.games", "play.pace", "play.bots", "play.tutorial"),
    "look": (*LANGUAGE_KEYS, "look.title", "look.palette", "look.reduced_motion"),
    "hours": (
        "hours.enabled",
        "hours.opens",
        "hours.closes",
        "hours.closed_days",
        "hours.by_day",
        "hours.closed_dates",
    ),
    "aim": ("faces.smallest_face", "camera.exposure"),
    "privacy": OFF_IF_UNKNOWN,
}
_DRAGGED = tuple(f"faces.zone_{edge}" for edge in ("left", "top", "right", "bottom"))


def offered() -> set[str]:
    return set(_DRAGGED).union(*FORMS.values())


def in_presets() -> list[str]:
    """What a saved preset holds."""
    return [name for form in ("sound", "games", "look") for name in FORMS[form]]


def forms(home: Home, settings: Settings, words: Words) -> dict[str, list[dict[str, Any]]]:
    return {
        form: [_field(keys()[it], home, settings, words) for it in names] for form, names in FORMS.items()
    }


def _field(key: Key, home: Home, settings: Settings, words: Words) -> dict[str, Any]:
    limits = {
        end: getattr(rule, end) for rule in key.field.metadata for end in ("ge", "le") if hasattr(rule, end)
    }
    return {
        "key": key.name,
        "label": words.phrases.get(f"staff.setting.{key.name}", key.field.description),
        "value": key.value_in(settings),
        "unit": key.unit,
        "whole": int in key.kinds,
        "low": limits.get("ge"),
        "high": limits.get("le"),
        "choices": _choices(key, home, words),
        "only_off": key.name in OFF_IF_UNKNOWN,
    }


def _choices(key: Key, home: Home, words: Words) -> list[tuple[str | int, str | None]]:
    """Each with its label. Without one the browser names it, as it does days."""
    if key.name == "play.games":
        return [(game, words(f"{game}.title")) for game in installed_games()]
    if key.name in LANGUAGE_KEYS:
        none: list[tuple[str | int, str | None]] = [] if key.default else [("", words("staff.choice.none"))]
        return [*none, *((code, language_name(code)) for code in available_languages(home.languages))]
    return [(choice, words.phrases.get(f"staff.choice.{choice}")) for choice in key.choices]
