"""The reference page, docs/operators/settings.md."""

import sys
from pathlib import Path

from cabinet.core.section import Applies
from cabinet.settings.keys import Key, spelt, tables

_HEAD = """\
# Settings

Every setting, with its default. `tools/build-settings-page` writes this page from the code.
[Operating](operating.md#change-a-setting) explains the file and `cabinet config`.

A change reaches a running cabinet within two seconds, unless its row says otherwise.
"""


def page() -> str:
    lines = [_HEAD, " · ".join(f"[{name}](#{name.replace('.', '')})" for name in tables())]
    for table in tables().values():
        lines += ["", f"## {table.name}", "", table.about, ""]
        lines += ["| Key | Default | Allowed | Unit | Meaning |", "| --- | --- | --- | --- | --- |"]
        lines += map(_row, table.keys)
    return "\n".join(lines) + "\n"


def _row(key: Key) -> str:
    when = "" if key.applies is Applies.NOW else f" Applies {key.applies}."
    cells = [
        f"`{key.name}`",
        f"`{spelt(key.default)}`",
        key.allowed,
        key.unit,
        f"{key.field.description}{when}",
    ]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")
