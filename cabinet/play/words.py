"""Everything that visitors read, in the cabinet's language."""

import difflib
import re
import string
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from cabinet.core.errors import CabinetError
from cabinet.core.toml_lines import Entry, read_document
from cabinet.play.direction import directed, letter_directions
from cabinet.play.phrases import FALLBACK, built_in_languages, cabinet_phrases
from cabinet.play.plurals import OTHER, counted_phrase, form_for, wanted_phrases, without_forms_in
from cabinet.play.registry import registry

LONGEST_PHRASE = 200
_MOST_SUGGESTIONS = 20
_LETTERS_WITHOUT_INK = "\u115f\u1160\u2800\u3164\uffa0"
_JOINERS_AND_DIRECTION_MARKS = "\u200c\u200d\u200e\u200f\u061c"
_BREAKING_SPACES = re.compile(r"[^\S\u00a0\u202f]+")
_IN_A_BROWSER = ("phone.", "staff.")
_FOR_STAFF = ("menu.",)
_NAMES = {
    "ar": "العربية",
    "de": "Deutsch",
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "ja": "日本語",
    "nl": "Nederlands",
    "uk": "Українська",
}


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
        own_file = own_file_of(own_folder, language) if own_folder else None
        own, self.mistakes = read_phrases(own_file) if own_file else ({}, [])
        if not own_file and language not in built_in_languages():
            known, wanted = ", ".join(built_in_languages()), Path(own_folder or "", f"{language}.toml")
            raise CabinetError(f"there is no language {language!r}: choose from {known}, or add {wanted}")
        if self.mistakes and not own and language not in built_in_languages():
            raise UnusableFileError(self.mistakes)
        self.translated = translated = {**built_in(language), **own}
        self.phrases: Mapping[str, str] = {**without_forms_in(built_in(FALLBACK), translated), **translated}

    @cached_property
    def direction(self) -> str:
        """As HTML spells it. The names of buttons and blanks are in Latin letters in any language."""
        letters = letter_directions(" ".join(self.translated.values()))
        return "rtl" if sum(letters) > len(letters) / 3 else "ltr"

    def __call__(self, key: str, **values: object) -> str:
        """A phrase with plural forms is named without its form, and is given a `count`."""
        if key not in self.phrases and isinstance(count := values.get("count"), int):
            form = f"{key}.{form_for(self.language, count)}"
            key = form if form in self.phrases else f"{key}.{OTHER}"
        phrase = self.phrases[key]
        return self._directed(phrase.format_map(values) if values else phrase)

    def for_visitors(self) -> list[str]:
        """The phrases that a visitor may see on the cabinet's screen."""
        return [
            text for key, text in self.phrases.items() if is_drawn(key) and not key.startswith(_FOR_STAFF)
        ]

    def table(self, name: str) -> dict[str, str]:
        """The phrases under one table, by the rest of their keys."""
        prefix = f"{name}."
        return {
            key.removeprefix(prefix): self._directed(text)
            for key, text in self.phrases.items()
            if key.startswith(prefix)
        }

    def _directed(self, text: str) -> str:
        # An Arabic phrase may start with the name of a button.
        right_to_left = not text.isascii() and self.direction == "rtl" and any(letter_directions(text))
        return directed(text, True) if right_to_left else text


def is_drawn(key: str) -> bool:
    """By the cabinet, in its own fonts."""
    return not key.startswith(_IN_A_BROWSER)


def available_languages(own_folder: Path) -> list[str]:
    own = (file.stem.lower() for file in own_folder.glob("*.[tT][oO][mM][lL]"))
    return sorted({*built_in_languages(), *own})


def language_name(code: str) -> str:
    """As its speakers write it, if it is built in."""
    return _NAMES.get(code, code)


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


def gaps(phrases: Mapping[str, str], english: Mapping[str, str], language: str) -> list[str]:
    """The keys that a translation lacks, or gives other blanks. A plural form may spell its count out."""
    return [
        key
        for key, text in wanted_phrases(english, language).items()
        if key not in phrases
        or (blanks(phrases[key]) ^ blanks(text)) - ({"count"} if counted_phrase(key, english) else set())
    ]


def read_phrases(path: Path) -> tuple[dict[str, str], list[Mistake]]:
    """The usable phrases of an operator's file, and each mistake with its place."""
    document = read_document(path)
    phrases, mistakes = {}, list[Mistake]()
    for entry in document.entries:
        try:
            phrases[entry.name] = _checked(entry, suggest=len(mistakes) < _MOST_SUGGESTIONS)
        except ValueError as error:
            mistakes.append(Mistake(document.place(entry.line), str(error)))
    return phrases, mistakes if document.entries else [Mistake(document.place(0), "it has no phrases")]


@cache
def _every_phrase() -> Mapping[str, str]:
    return wanted_phrases(built_in(FALLBACK), None)


def own_file_of(folder: Path, language: str) -> Path | None:
    with suppress(OSError):
        return max((it for it in folder.iterdir() if it.name.lower() == f"{language}.toml"), default=None)
    return None


def _is_kept(letter: str) -> bool:
    # Persian and Indic scripts are spelt with joiners.
    return letter in _JOINERS_AND_DIRECTION_MARKS or (
        unicodedata.category(letter) not in ("Cc", "Cf") and letter not in _LETTERS_WITHOUT_INK
    )


def _checked(entry: Entry, suggest: bool) -> str:
    key, text, english = entry.name, entry.value, _every_phrase()
    if entry.flaw:
        raise ValueError(entry.flaw)
    if key not in english:
        close = difflib.get_close_matches(key[:80], english, 1) if suggest else []
        raise ValueError(
            f"there is no phrase {key[:80]!r}" + (f". Did you mean {close[0]}?" if close else "")
        )
    if not isinstance(text, str) or entry.unquoted or len(text) > LONGEST_PHRASE:
        raise ValueError(f"{key} must be text in quotes, of at most {LONGEST_PHRASE} letters")
    spaced = _BREAKING_SPACES.sub(" ", unicodedata.normalize("NFC", text))
    text = "".join(filter(_is_kept, spaced)).strip()
    if all(unicodedata.category(letter)[0] in "CMZ" for letter in text):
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
