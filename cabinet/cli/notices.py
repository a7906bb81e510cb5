"""What a command says about the settings before it goes on with them."""

import sys
from collections.abc import Iterable

from cabinet.core.paths import Home
from cabinet.settings.effective import effective
from cabinet.settings.model import Settings


def warn(lines: Iterable[str]) -> None:
    for line in lines:
        print(f"cabinet: {line}", file=sys.stderr)


def settings_in_force(home: Home) -> Settings:
    """Those that the cabinet would run on. Mistakes go to standard error."""
    found = effective(home)
    warn([*found.mistakes, *found.instead])
    return found.settings
