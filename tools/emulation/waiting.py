"""Waiting for an emulated computer."""

import time
from collections.abc import Callable
from typing import TypeVar

from tools.host.errors import ToolError

PATIENCE_S = 1200
"""Emulation is tens of times slower than hardware."""

T = TypeVar("T")


def wait_for(what: str, probe: Callable[[], T | None], every_s: float = 5) -> T:
    """The probe's first true result."""
    deadline = time.monotonic() + PATIENCE_S
    trouble = ""
    while time.monotonic() < deadline:
        try:
            if result := probe():
                return result
        except (ToolError, OSError) as error:
            trouble = f" ({error})"
        time.sleep(every_s)
    raise ToolError(f"gave up waiting for {what}{trouble}")
