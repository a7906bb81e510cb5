"""Finds the font for a letter: the venue's own, then Fredoka One, then the system's Noto."""

import struct
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import font_fredoka_one
import uharfbuzz

from cabinet.core.errors import CabinetError

F = TypeVar("F", bound=Callable[..., Any])

FINE_EM = 224
"""Pixels to the em, at which letters are placed and their outlines are filled."""
LARGEST_FILE = 32 << 20
_SYSTEM = Path("/usr/share/fonts")
_CORE, _CJK = "fonts-noto-core", "fonts-noto-cjk"
_FILE_OF = {_CORE: "truetype/noto/NotoSans-Bold.ttf", _CJK: "opentype/noto/NotoSansCJK-Bold.ttc"}
"""By Debian's package."""
_NOTO = (
    *(_FILE_OF[_CORE], "truetype/noto/NotoSansArabic-Bold.ttf"),
    *(_FILE_OF[_CJK], "truetype/noto/NotoSans*-Bold.ttf"),
    *("truetype/noto/NotoSerif*-Bold.ttf", "truetype/noto/NotoSans*-Regular.ttf"),
)
_NOTO_THICKENING = 0.012
"""In ems. It brings Noto nearer to Fredoka One's weight, and rounds its corners."""
_caches: list[Any] = []


class FontChoice(NamedTuple):
    own_file: Path | None = None
    language: str = "en"
    """It picks among a letter's regional forms, such as the Chinese and the Japanese."""


class Font:
    """Lengths are in ems."""

    def __init__(self, blob: uharfbuzz.Blob, *, thickening: float = 0.0, kerned: bool = True) -> None:
        self.shaper = uharfbuzz.Font(uharfbuzz.Face(blob))
        self.shaper.scale = (FINE_EM, FINE_EM)
        self.shaper.set_variations({"wght": 700})
        self.thickening = thickening
        self.features = {} if kerned else {"kern": False, "liga": False}

    def has(self, letters: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(letter)) for letter in letters)


_chosen = FontChoice()


def chosen() -> FontChoice:
    return _chosen


def choose(choice: FontChoice) -> None:
    """For all text from now on. An own file that cannot be used is passed over: `read_own` says why."""
    global _chosen
    if choice != _chosen:
        _chosen = choice
        empty_caches()


def empty_caches() -> None:
    for known in _caches:
        known.cache_clear()


def cached_by_font(size: int) -> Callable[[F], F]:
    """An `lru_cache` that is emptied when other fonts are chosen, or the atlas starts afresh."""

    def decorate(function: F) -> F:
        _caches.append(lru_cache(size)(function))
        return cast(F, _caches[-1])

    return decorate


def read_own(path: Path) -> Font:
    # It is read, not mapped, as the operator may overwrite it.
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise CabinetError(f"{path} is not a file of at most {LARGEST_FILE >> 20} MB")
        data = path.read_bytes()
    except OSError as error:
        raise CabinetError(f"{path} cannot be read: {error.strerror}") from error
    font = Font(uharfbuzz.Blob(data))
    face = font.shaper.face
    if not (face.unicodes and {"glyf", "CFF ", "CFF2"} & set(face.table_tags) and _is_whole(data)):
        raise CabinetError(f"{path} is not a whole TrueType or OpenType font. Convert a WOFF font first")
    return font


def _is_whole(data: bytes) -> bool:
    """HarfBuzz would leave out, without a word, the letters that a file which is cut short has lost."""
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    tables = data[start + 12 :][: 16 * int.from_bytes(data[start + 4 : start + 6])]
    return all(offset + length <= len(data) for offset, length in struct.iter_unpack(">8x2I", tables))


@cached_by_font(4096)
def font_for(letters: str) -> Font | None:
    """The first that has them all."""
    return next((font for font in _in_order() if font.has(letters)), None)


def missing_packages(texts: Iterable[str], own_file: Path | None) -> list[str]:
    """The Noto packages that these texts need, and that are not installed."""
    absent = {package for package, file in _FILE_OF.items() if not _installed(file)}
    if not absent:
        return []
    others = list(filter(None, (_own(own_file), fredoka())))
    needed = {
        _CJK if unicodedata.east_asian_width(letter) in ("W", "F", "H") else _CORE
        for letter in set().union(*texts)
        if letter.isalpha() and not any(font.has(letter) for font in others)
    }
    return sorted(absent & needed)


@cached_by_font(1)
def capital_height() -> float:
    shaper = (font_for("H") or fredoka()).shaper
    return float(shaper.get_glyph_extents(shaper.get_nominal_glyph(ord("H"))).y_bearing / FINE_EM)


@cache
def fredoka() -> Font:
    return Font(uharfbuzz.Blob.from_file_path(font_fredoka_one.FredokaOne), kerned=False)


def _in_order() -> Iterator[Font]:
    if own := _own(_chosen.own_file):
        yield own
    yield fredoka()
    for pattern in _NOTO:
        yield from map(_noto, _installed(pattern))


@lru_cache(maxsize=1)
def _own(path: Path | None) -> Font | None:
    with suppress(CabinetError):
        return read_own(path) if path else None
    return None


@cache
def _installed(pattern: str) -> list[Path]:
    return sorted(_SYSTEM.glob(pattern))


@cache
def _noto(path: Path) -> Font:
    return Font(uharfbuzz.Blob.from_file_path(path), thickening=_NOTO_THICKENING)
