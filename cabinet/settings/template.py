"""The settings file as it is first written, with every default and its description."""

import re
import textwrap

from cabinet.core.section import Applies
from cabinet.core.toml_lines import Document
from cabinet.settings.keys import Key, keys, spelt, tables

VERSION = 2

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
_FIRST_GAMES = ["chomp", "maze"]


def template() -> str:
    parts = [_HEAD]
    for table in tables().values():
        parts.append(f"\n[{table.name}]\n{_comment(table.about)}")
        parts += map(_default_lines, table.keys)
    return "\n".join(parts)


def migrated(document: Document) -> str:
    """Version 1 wrote two defaults that have since changed into each file. No operator chose those.

    Lines keep their numbers. The next write saves the new version, after which any list of games is a choice.
    """
    entries = {entry.name: entry for entry in document.entries if not entry.flaw}
    version, games, lines = entries.get("version"), entries.get("play.games"), document.text.split("\n")
    if version and str(version.value).strip() == "1":
        lines[version.line - 1] = lines[version.line - 1].replace("1", str(VERSION), 1)
        if games and games.value == _FIRST_GAMES:
            rest = "\n".join(lines[games.line - 1 :])
            lines[games.line - 1 :] = [re.sub(r"\A[^{\]]*\]", _commented_out, rest)]
    text = "\n".join(lines).replace(f"default {spelt(_FIRST_GAMES)}", "default every game")
    return text.replace(_FIRST_METRICS_ADDRESS, _default_lines(keys()["metrics.address"]))


def about(key: Key) -> str:
    """The comment above a key."""
    when = "" if key.applies is Applies.NOW else f"applies {key.applies}"
    default = "every game" if key.is_unwritten else spelt(key.default)
    facts = [key.allowed, key.unit, f"default {default}", when]
    return _comment(key.field.description or "") + _comment(f"({'; '.join(filter(None, facts))})")


def _default_lines(key: Key) -> str:
    return f"{about(key)}{'# ' * key.is_unwritten}{key.leaf} = {spelt(key.default)}\n"


def _commented_out(found: re.Match[str]) -> str:
    return textwrap.indent(found[0], "# ")


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 98))
