"""Values as people type them: `50%`, `0,7`, `30 s`."""

import datetime
import re
import tomllib
import unicodedata
from decimal import Decimal
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.settings.keys import Key

VERBATIM_KEYS = ("phones.wifi_name", "phones.wifi_password")
"""Spaces and quotes are part of these."""
PHRASE_LISTS = ("hours.by_day", "hours.closed_dates")
"""Their items hold spaces and commas, so their models divide them."""
LONGEST_VALUE = 1000

_NUMBER = re.compile(r"([-+]?(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+))\s*(\D*)")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_SHARES = ("", "times")
"""The units of numbers for which 70% is 0.7."""
_UNIT_SPELLINGS = {
    "%": ("percent",),
    "s": ("sec", "secs", "second", "seconds"),
    "minutes": ("min", "mins", "minute"),
    "degrees": ("°", "deg"),
    "pixels": ("px", "p"),
    "times": ("x", "×"),
    "a second": ("fps", "hz"),
}


class AmbiguousError(ValueError):
    """The message gives both meanings."""


def from_command_line(key: Key, text: str) -> Any:
    """The shell has usually taken the quotes off, so text needs none."""
    if len(text) > LONGEST_VALUE:
        raise CabinetError(f"{key.name} cannot be longer than {LONGEST_VALUE} letters")
    if key.name in VERBATIM_KEYS:
        return text
    try:
        # Inside braces, nothing can follow the value as a comment.
        (value,) = tomllib.loads(f"typed = {{value = {text}}}")["typed"].values()
    except (ValueError, RecursionError):
        value = text
    if key.is_list:
        return value if isinstance(value, list | str) else text
    return text if key.kinds == [str] and not isinstance(value, str) else value


def tidy(key: Key, value: Any) -> Any:
    """The value in the form that the key's model checks. Raises `ValueError`."""
    if len(str(value)) > LONGEST_VALUE:
        raise ValueError("too long")
    if not key.is_list:
        return _tidy_item(key, value)
    if isinstance(value, str) and key.name in PHRASE_LISTS:
        value = value.strip("[] ").splitlines()
    elif isinstance(value, str):
        value = [item for item in re.split(r"[\s,;&\[\]]+", value) if item.lower() not in ("", "and")]
    return [_tidy_item(key, item) for item in (value if isinstance(value, list | tuple) else [value])]


def _tidy_item(key: Key, value: Any) -> Any:
    if isinstance(value, str) and isinstance(key.default, int | float) and bool not in key.kinds:
        value = _number(key, value)
    for choice in key.choices:
        if str(value).strip().lower() == str(choice).lower():
            return choice
    if isinstance(value, bool) and bool not in key.kinds:
        raise ValueError("pydantic would take true for 1")
    if key.kinds == [str] and isinstance(value, int | datetime.time | datetime.date):
        return str(value)
    if isinstance(value, str):
        value = value if key.name in VERBATIM_KEYS else value.strip()
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value):
            raise ValueError("control characters, or bytes that are no text")
    return value


def _number(key: Key, text: str) -> str:
    match = _NUMBER.fullmatch(re.sub("[−–]", "-", text.strip()))
    if not match:
        return text
    digits, unit = match[1].replace(",", "."), match[2].lower()
    if _THOUSANDS.fullmatch(match[1]):
        raise AmbiguousError(
            f"does {match[1]} mean {digits.replace('.', '')} or {float(digits):g}? Write it that way"
        )
    if unit in ("", key.unit.lower(), *_UNIT_SPELLINGS.get(key.unit, ())):
        return digits
    if unit == "%" and key.unit in _SHARES and float in key.kinds:
        return str(Decimal(digits) / 100)
    return text
