"""Waiting for an emulated computer."""

import time
from collections.abc import Callable
from typing import TypeVar

from tools.host.errors import ToolError

PATIENCE_S = 600
"""Emulation is tens of times slower than hardware."""

T = TypeVar("T")


def wait_for(what: str, probe: Callable[[], T | None], limit_s: float = PATIENCE_S, every_s: float = 2) -> T:
    """The probe's first true result."""
    deadline = time.monotonic() + limit_s
    trouble = ""
    while time.monotonic() < deadline:
        try:
            if result := probe():
                return result
        except (ToolError, OSError) as error:
            trouble = f" ({error})"
        time.sleep(every_s)
    raise ToolError(f"gave up waiting for {what}{trouble}")
