"""What is wrong with a translation, as far as can be told without laying out a screen."""

from collections.abc import Mapping
from pathlib import Path

from cabinet.graphics.shaping import missing_letters, width_of
from cabinet.play.phrases import FALLBACK, built_in_languages
from cabinet.play.plurals import wanted_phrases
from cabinet.play.words import built_in, gaps, is_drawn, read_phrases

_MOST_WIDER = 2.0
"""Times the widest built-in translation, for which the layout has room."""
_ALWAYS_FITS_EMS = 4.0
_MOST_SHARED_WITH_ENGLISH = 0.25


def file_faults(path: Path) -> list[str]:
    """Its mistakes, and the letters that cannot be drawn."""
    phrases, mistakes = read_phrases(path)
    return [*map(str, mistakes), *undrawable(phrases)]


def undrawable(phrases: Mapping[str, str]) -> list[str]:
    """A browser has fonts of its own, so its phrases are left out."""
    return [
        f"{key}: no font has {', '.join(map(_named, letters))}"
        for key, text in phrases.items()
        if is_drawn(key) and (letters := missing_letters(text))
    ]


def missing(phrases: Mapping[str, str], code: str) -> list[str]:
    wanted = wanted_phrases(built_in(FALLBACK), code)
    return [
        f"{key} {'needs the blanks of' if key in phrases else 'is missing. In English it is'}: {wanted[key]}"
        for key in gaps(phrases, built_in(FALLBACK), code)
    ]


def left_in_english(phrases: Mapping[str, str], code: str) -> list[str]:
    """Languages share words such as Panda, so a few are no fault."""
    wanted = wanted_phrases(built_in(FALLBACK), code)
    same = [f"{key} is still in English: {text}" for key, text in wanted.items() if phrases.get(key) == text]
    is_english = code.replace("_", "-").partition("-")[0] == FALLBACK
    return same if len(same) > _MOST_SHARED_WITH_ENGLISH * len(wanted) and not is_english else []


def too_long(phrases: Mapping[str, str]) -> list[str]:
    faults = []
    for key, text in phrases.items():
        known = [width_of(it[key]) for it in map(built_in, built_in_languages()) if key in it]
        room = max(_MOST_WIDER * max(known, default=width_of(text)), _ALWAYS_FITS_EMS)
        if is_drawn(key) and width_of(text) > room:
            faults.append(
                f"{key} will not fit: shorten it to {int(len(text) * room / width_of(text))} letters"
            )
    return faults


def _named(letter: str) -> str:
    return f"{letter} ({' '.join(f'U+{ord(it):04X}' for it in letter)})"
