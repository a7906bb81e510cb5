"""Asking a running cabinet.

A request is one line of JSON. So is the reply, and a screenshot's pixels follow it.
"""

import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.core.files import opened_folder
from cabinet.core.paths import Home
from cabinet.play.controls import Button

ANSWER_S = 8.0


class NotRunningError(CabinetError):
    pass


def status(home: Home) -> dict[str, Any]:
    return _ask(home, {"command": "status"})[0]


def press(home: Home, button: Button) -> None:
    _ask(home, {"command": "press", "button": button})


def screenshot(home: Home) -> tuple[int, int, bytes]:
    """Width, height, and RGBA from the top row down."""
    size, pixels = _ask(home, {"command": "screenshot"})
    if len(pixels) != size["width"] * size["height"] * 4:
        raise CabinetError("the cabinet stopped before it had sent the whole picture")
    return size["width"], size["height"], pixels


def open_staff_page(home: Home) -> str:
    """The secret of its link. The status tells when it listens, and where."""
    return str(_ask(home, {"command": "open_staff_page"})[0]["secret"])


def close_staff_page(home: Home) -> None:
    _ask(home, {"command": "close_staff_page"})


@contextmanager
def short_address(path: Path) -> Iterator[str]:
    """A socket's address holds only 107 bytes, so reach its folder through a descriptor."""
    with opened_folder(path.parent) as folder:
        yield f"/proc/self/fd/{folder}/{path.name}"


def _ask(home: Home, request: dict[str, str]) -> tuple[dict[str, Any], bytes]:
    try:
        with socket.socket(socket.AF_UNIX) as link, short_address(home.socket) as address:
            link.settimeout(ANSWER_S + 2)
            link.connect(address)
            link.sendall(json.dumps(request).encode() + b"\n")
            with link.makefile("rb") as stream:
                reply, rest = json.loads(stream.readline()), stream.read()
    except (FileNotFoundError, ConnectionRefusedError) as error:
        raise NotRunningError(f"no cabinet is running (nothing answers at {home.socket})") from error
    except PermissionError as error:
        raise CabinetError(f"you may not use {home.socket}. Use sudo, or join the cabinet's group") from error
    except (OSError, ValueError) as error:
        raise CabinetError(
            f"the cabinet did not answer at {home.socket}: it is frozen or stopping"
        ) from error
    if "error" in reply:
        raise CabinetError(reply["error"])
    return reply["result"], rest
