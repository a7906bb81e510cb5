"""The settings file as it is first written, with every default and its description."""

import textwrap

from cabinet.core.section import Applies
from cabinet.settings.keys import Key, spelt, tables
from cabinet.settings.reading import VERSION

_HEAD = f"""\
# Facecade's settings. None of them needs changing.
# Edit this file, or run `cabinet config set sound.volume 60`. A running cabinet follows within two seconds.
# A line that you delete goes back to its default. `cabinet config check` finds mistakes.

version = {VERSION}
"""


def template() -> str:
    parts = [_HEAD]
    for table in tables().values():
        parts.append(f"\n[{table.name}]\n{_comment(table.about)}")
        parts += (f"{about(key)}{key.leaf} = {spelt(key.default)}\n" for key in table.keys)
    return "\n".join(parts)


def about(key: Key) -> str:
    """The comment above a key."""
    when = "" if key.applies is Applies.NOW else f"applies {key.applies}"
    facts = [key.allowed, key.unit, f"default {spelt(key.default)}", when]
    return _comment(key.field.description or "") + _comment(f"({'; '.join(filter(None, facts))})")


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 98))
