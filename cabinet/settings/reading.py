"""What a settings file says. A mistake costs only the keys that it touches, and is reported with its line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from cabinet.core.errors import CabinetError
from cabinet.core.toml_lines import Document, Entry, read_document, scan
from cabinet.play.registry import registry
from cabinet.play.words import UnusableFileError, Words
from cabinet.settings.keys import keys, tables, unknown
from cabinet.settings.model import Settings
from cabinet.settings.privacy_switches import in_doubt, off_values, switched_off
from cabinet.settings.spelling import VERBATIM_KEYS
from cabinet.settings.template import VERSION, migrated
from cabinet.settings.values import Problem, Values, build, salvaged, values_of

LANGUAGE_KEYS = ("look.language", "look.second_language")
MOST_SUGGESTIONS = 20
_NEED_QUOTES = ("look.title", *VERBATIM_KEYS)
"""Without them, a # in the text would cut it short."""


@dataclass(frozen=True, slots=True)
class Reading:
    document: Document
    settings: Settings
    obeyed: Values
    """The file's own values that are in force, as typed."""
    overruled: set[str]
    """The keys that have another value than the file may have meant."""
    problems: list[Problem]

    @property
    def is_good(self) -> bool:
        return all(problem.harmless for problem in self.problems)


def read_file(path: Path) -> Document:
    document = read_document(path)
    text = migrated(document)
    return document if text == document.text else scan(text, path)


def interpret(document: Document, languages: Path, fallback: Values, beneath: Values) -> Reading:
    """A wrong value gives way to its `fallback`. A key that is left out has its value from `beneath`."""
    problems = list(_line_problems(document))
    spoilt = {problem.key for problem in problems} & keys().keys()
    said = {it.name: it.value for it in document.entries if it.name in keys() and it.name not in spoilt}
    if gone := _absent_games(said.get("play.games")):
        said["play.games"] = [name for name in cast(list[str], said["play.games"]) if name not in gone]
        cause = f"play.games: there is no game {gone[0]!r:.40}, so only the others are on offer"
        problems.append(_placed(Problem("play.games", cause, harmless=True), document))
    values = {**beneath, **{name: fallback[name] for name in spoilt if name in fallback}, **said}
    settings, wrong, replaced = salvaged(values, fallback)
    obeyed = {name: value for name, value in said.items() if name not in replaced}
    doubted = in_doubt(document.entries, obeyed)
    obeyed = {name: value for name, value in obeyed.items() if name not in doubted}
    absent = list(_absent_languages(settings, languages))
    instead = {it.key: keys()[it.key].default for it in absent} | off_values(doubted | switched_off(said))
    settings = build(values_of(settings) | instead)
    problems += (_placed(it, document) for it in (*wrong, *absent, *_ambiguous_hours(settings, obeyed)))
    if doubted:
        problems = [replace(it, harmless=False) for it in problems]
    return Reading(
        document, settings, obeyed, spoilt | replaced | doubted | {it.key for it in absent}, problems
    )


def load(path: Path, languages: Path) -> Settings:
    """One file by itself. One that is not there is all defaults. Raises with a line for each mistake."""
    reading = interpret(read_file(path) if path.exists() else Document(path), languages, {}, {})
    if mistakes := [*map(str, reading.problems), *phrase_mistakes(reading.settings, languages)]:
        raise CabinetError("\n".join(mistakes))
    return reading.settings


def phrase_mistakes(settings: Settings, languages: Path) -> list[str]:
    """In the operator's files for the languages on show."""
    codes = dict.fromkeys(filter(None, [settings.look.language, settings.look.second_language]))
    try:
        return [str(mistake) for code in codes for mistake in Words(code, languages).mistakes]
    except CabinetError as error:  # The file has gone just now.
        return [str(error)]


def _line_problems(document: Document) -> Iterator[Problem]:
    strangers = 0
    for entry in document.entries:
        name, place = entry.name, document.place(entry.line)
        if entry.flaw:
            yield Problem(name, entry.flaw, place)
        elif name in _NEED_QUOTES and entry.unquoted:
            yield Problem(name, f'{name} needs quotes, as in name = "text"', place)
        elif name == "version":
            if str(entry.value).strip() not in map(str, range(1, VERSION + 1)):
                cause = f"this Facecade reads version {VERSION} of the settings, not {entry.value!r:.20}"
                yield Problem(name, f"{cause}. The keys that it knows are obeyed", place, harmless=True)
        elif _is_stranger(entry):
            strangers += 1
            cause = unknown(name) if strangers <= MOST_SUGGESTIONS else f"there is no setting {name[:80]!r}."
            cure = (
                "" if name in tables() else f" It is ignored: `cabinet config reset {name[:80]}` removes it"
            )
            yield Problem(name, cause + cure, place, harmless=True)


def _is_stranger(entry: Entry) -> bool:
    return entry.name not in keys() and not (entry.name in tables() and entry.value == {})


def _absent_games(names: object) -> list[str]:
    """Beside at least one that is there, as after an outside game has been removed."""
    if not isinstance(names, list):
        return []
    known = {*registry().games, *registry().faults}
    absent = [name for name in names if isinstance(name, str) and name.strip().lower() not in known]
    return absent if len(absent) < len(names) else []


def _absent_languages(settings: Settings, languages: Path) -> Iterator[Problem]:
    for name in LANGUAGE_KEYS:
        if code := keys()[name].value_in(settings):
            try:
                Words(code, languages)
            except UnusableFileError as error:
                yield from (Problem(name, cause, place, harmless=True) for place, cause in error.mistakes)
            except CabinetError as error:
                yield Problem(name, f"{name}: {error}", harmless=True)


def _ambiguous_hours(settings: Settings, obeyed: Values) -> Iterator[Problem]:
    for leaf in ("opens", "closes"):
        name, time = f"hours.{leaf}", getattr(settings.hours, leaf)
        typed = obeyed.get(name, "")
        if later := settings.hours.afternoon_reading(leaf, str(typed)):
            cause = f"{name}: does {typed} mean {time} or {later}? Write {later} or {time} am"
            yield Problem(name, cause, harmless=True)


def _placed(problem: Problem, document: Document) -> Problem:
    blamed = problem.blamed
    lines = (it.line for it in document.entries if it.name in blamed)
    return replace(problem, place=problem.place or document.place(next(lines, 0)))
