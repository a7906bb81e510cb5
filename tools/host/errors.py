"""How a script fails: with one message and no traceback."""

import signal
import sys
from collections.abc import Callable, Sequence


class ToolError(Exception):
    """Its text names the cause and, where there is one, the cure."""


def report(main: Callable[[Sequence[str]], None]) -> None:
    try:
        main(sys.argv[1:])
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
