"""Everything that visitors read, in the cabinet's language."""

import difflib
import string
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cabinet.core.errors import CabinetError
from cabinet.core.toml_lines import Entry, read_document
from cabinet.play.phrases import FALLBACK, built_in_languages, cabinet_phrases
from cabinet.play.registry import registry

LONGEST_PHRASE = 200
_MOST_SUGGESTIONS = 20
_LETTERS_WITHOUT_INK = "\u115f\u1160\u2800\u3164\uffa0"


class Mistake(NamedTuple):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class UnusableFileError(CabinetError):
    """Not one phrase of an added language can be used."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__(str(mistakes[0]))
        self.mistakes = mistakes


class Words:
    """One language. A file `CODE.toml` in `own_folder` adds a language, or rewords one of ours.

    Whatever that file leaves out, leaves blank or gets wrong is shown as if the file were not there.
    """

    def __init__(self, language: str = FALLBACK, own_folder: Path | None = None) -> None:
        self.language = language
        own_file = _find_own(own_folder, language) if own_folder else None
        own, self.mistakes = read_phrases(own_file) if own_file else ({}, [])
        if not own_file and language not in built_in_languages():
            known, wanted = ", ".join(built_in_languages()), Path(own_folder or "", f"{language}.toml")
            raise CabinetError(f"there is no language {language!r}: choose from {known}, or add {wanted}")
        if self.mistakes and not own and language not in built_in_languages():
            raise UnusableFileError(self.mistakes)
        self.phrases: Mapping[str, str] = {**built_in(FALLBACK), **built_in(language), **own}

    def __call__(self, key: str, **values: object) -> str:
        phrase = self.phrases[key]
        return phrase.format_map(values) if values else phrase

    def table(self, name: str) -> dict[str, str]:
        """The phrases under one table, by the rest of their keys."""
        prefix = f"{name}."
        return {
            key.removeprefix(prefix): text for key, text in self.phrases.items() if key.startswith(prefix)
        }


@cache
def built_in(language: str) -> Mapping[str, str]:
    return {**cabinet_phrases(language), **registry().phrases.get(language, {})}


def blanks(phrase: str) -> set[str]:
    """Each `{blank}` in a phrase, with any conversion or format that it asks for."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
        for _, name, form, conversion in string.Formatter().parse(phrase)
        if name is not None
    }


def read_phrases(path: Path) -> tuple[dict[str, str], list[Mistake]]:
    """The usable phrases of an operator's file, and each mistake with its place."""
    document = read_document(path)
    phrases, mistakes = {}, list[Mistake]()
    for entry in document.entries:
        try:
            phrases[entry.name] = _checked(entry, suggest=len(mistakes) < _MOST_SUGGESTIONS)
        except ValueError as error:
            mistakes.append(Mistake(document.place(entry.line), str(error)))
    return phrases, mistakes


def _find_own(folder: Path, language: str) -> Path | None:
    with suppress(OSError):
        return max((it for it in folder.iterdir() if it.name.lower() == f"{language}.toml"), default=None)
    return None


def _checked(entry: Entry, suggest: bool) -> str:
    key, text, english = entry.name, entry.value, built_in(FALLBACK)
    if entry.flaw:
        raise ValueError(entry.flaw)
    if key not in english:
        close = difflib.get_close_matches(key[:80], english, 1) if suggest else []
        raise ValueError(
            f"there is no phrase {key[:80]!r}" + (f". Did you mean {close[0]}?" if close else "")
        )
    if not isinstance(text, str) or entry.unquoted or len(text) > LONGEST_PHRASE:
        raise ValueError(f"{key} must be text in quotes, of at most {LONGEST_PHRASE} letters")
    # The font would draw a soft hyphen or a zero-width space as a question mark.
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    text = "".join(it for it in spaced if it.isprintable() and it not in _LETTERS_WITHOUT_INK).strip()
    if all(unicodedata.category(letter)[0] in "MZ" for letter in text):
        raise ValueError(f"{key} is blank, so the built-in phrase is shown. In English it is: {english[key]}")
    try:
        unknown = blanks(text) - blanks(english[key])
    except ValueError:
        raise ValueError(
            f"{key} has a {{ or }} without its partner. In English it is: {english[key]}"
        ) from None
    if unknown:
        raise ValueError(f"{key} cannot have the blank {{{min(unknown)}}}. In English it is: {english[key]}")
    return text
