"""Finds the secrets that have been copied out of their settings: into comments and presets."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cabinet.admin.backups.archive import APPLIED_PRESET
from cabinet.core.toml_lines import read_document
from cabinet.settings.editing import edited
from cabinet.settings.keys import keys
from cabinet.settings.values import Values


def without_comments_on(secrets: Values, text: str) -> str:
    """A comment may hold a secret, or an earlier one in a line that was commented out."""
    leaves = [rf"\b{re.escape(key.leaf)}\s*=" for key in keys().values() if key.is_secret]
    telling = re.compile("|".join([*leaves, *(re.escape(str(it)) for it in secrets.values())]), re.IGNORECASE)
    comment = re.compile(r"""((?:[^#"']|"(?:\\.|[^"\\])*"|'[^']*')*)(#.*)""")
    lines = ((line, comment.fullmatch(line)) for line in text.split("\n"))
    return "\n".join(it[1].rstrip() if it and telling.search(it[2]) else line for line, it in lines)


def presets_without_secrets(files: Mapping[str, Path], secrets: Values) -> dict[str, str]:
    """New texts for the files that need one, by their names in the zip."""
    names, texts = {name for name, key in keys().items() if key.is_secret}, {}
    for name, path in files.items():
        if name == APPLIED_PRESET:
            texts[name] = "{}"
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                applied = json.loads(path.read_bytes())
                usual = {key: it for key, it in applied["usual"].items() if key not in names}
                texts[name] = json.dumps(applied | {"usual": usual})
        elif name.startswith("presets/"):
            document = read_document(path)
            held = names & {entry.name for entry in document.entries}
            text = without_comments_on(secrets, edited(document, {}, held) if held else document.text)
            if text != document.text:
                texts[name] = text
    return texts
