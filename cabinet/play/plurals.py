"""Phrases that count things have a key for each of their language's forms, such as `faults.one`."""

from collections.abc import Mapping
from functools import lru_cache

from icu4py.messageformat import MessageFormat

OTHER = "other"
_FORMS = ("zero", "one", "two", "few", "many", OTHER)
_NAME_THE_FORM = "{count, plural, " + " ".join(f"{form} {{{form}}}" for form in _FORMS) + "}"


@lru_cache(maxsize=256)
def form_for(language: str, count: int) -> str:
    """By Unicode's rules for the language. One that Unicode does not know has only `other`."""
    return MessageFormat(_NAME_THE_FORM, language[:8]).format({"count": count})


def examples(language: str) -> dict[str, list[int]]:
    """By form, the smallest counts that take it."""
    taken = {form: [count for count in range(112) if form_for(language, count) == form] for form in _FORMS}
    return {form: counts[:3] for form, counts in taken.items() if counts or form == OTHER}


def counted_phrase(key: str, phrases: Mapping[str, str]) -> str | None:
    """The phrase of which this key is a form."""
    name, _, form = key.rpartition(".")
    return name if form in _FORMS and "{count}" in phrases.get(f"{name}.{OTHER}", "") else None


def wanted_phrases(english: Mapping[str, str], language: str | None) -> dict[str, str]:
    """The English for each key that a language needs, or with None, that any language may have."""
    forms, wanted = examples(language) if language else _FORMS, dict[str, str]()
    for key, text in english.items():
        if name := counted_phrase(key, english):
            wanted |= {
                f"{name}.{it}": english.get(f"{name}.{it}", english[f"{name}.{OTHER}"]) for it in forms
            }
        else:
            wanted[key] = text
    return wanted


def without_forms_in(english: Mapping[str, str], translated: Mapping[str, str]) -> dict[str, str]:
    """A form that a translation leaves out is better served by its own `other` than by English."""
    return {
        key: text
        for key, text in english.items()
        if not ((name := counted_phrase(key, english)) and f"{name}.{OTHER}" in translated)
    }
