"""The settings file as it is first written, with every default and its description."""

import textwrap

from cabinet.core.section import Applies
from cabinet.settings.keys import Key, keys, spelt, tables

VERSION = 1

_HEAD = f"""\
# Facecade's settings. None of them needs changing.
# Edit this file, or run `cabinet config set sound.volume 60`. A running cabinet follows within two seconds.
# A line that you delete goes back to its default, except that a privacy switch that is off stays off.
# `cabinet config check` finds mistakes.

version = {VERSION}
"""
_FIRST_METRICS_ADDRESS = """\
# The IP address to listen on. "0.0.0.0" is every network.
# (text; default "0.0.0.0")
address = "0.0.0.0"
"""


def template() -> str:
    parts = [_HEAD]
    for table in tables().values():
        parts.append(f"\n[{table.name}]\n{_comment(table.about)}")
        parts += map(_default_lines, table.keys)
    return "\n".join(parts)


def migrated(text: str) -> str:
    """The first release wrote its default address, every network, into each file. No operator chose that."""
    return text.replace(_FIRST_METRICS_ADDRESS, _default_lines(keys()["metrics.address"]))


def about(key: Key) -> str:
    """The comment above a key."""
    when = "" if key.applies is Applies.NOW else f"applies {key.applies}"
    facts = [key.allowed, key.unit, f"default {spelt(key.default)}", when]
    return _comment(key.field.description or "") + _comment(f"({'; '.join(filter(None, facts))})")


def _default_lines(key: Key) -> str:
    return f"{about(key)}{key.leaf} = {spelt(key.default)}\n"


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 98))
