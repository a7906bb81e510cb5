"""The cabinet in the guest, as its operator sees it."""

import json
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from tools.emulation.guest import Guest, Screen
from tools.emulation.waiting import wait_for
from tools.host.errors import ToolError
from tools.host.machine import say
from tools.installer import layout

# A text console has 16 at most.
FEWEST_COLOURS = 500
_SOCKET = "UNIX-CONNECT:/run/facecade/control.sock"


def expect(claim: object, otherwise: str) -> None:
    if not claim:
        raise ToolError(otherwise)


class Exhibit:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest

    def status(self) -> Any:
        """What `cabinet status --json` prints, without the cost of starting Python."""
        request = shlex.quote(json.dumps({"command": "status"}))
        reply = json.loads(self.guest.run(f"echo {request} | socat -t 20 - {_SOCKET}") or "{}")
        expect("result" in reply, f"the cabinet's answer is {reply}")
        return reply["result"]

    def scores(self) -> Any:
        return json.loads(self.guest.run("cabinet scores --json"))["scores"]

    def set(self, key: str, value: str) -> None:
        self.guest.run(shlex.join(["cabinet", "config", "set", key, value]))

    def unit(self, name: str) -> str:
        return self.guest.run(f"systemctl show --value --property={name} {layout.SERVICE}")

    def wait_until(self, what: str, holds: Callable[[Any], object]) -> Any:
        """The first status of which it holds."""
        return wait_for(what, lambda: state if holds(state := self.status()) else None)

    def wait_for_picture(self, name: str) -> Screen:
        self.wait_until("frames", lambda state: state["display"] == "ok" and state["frames"] > 1)

        def drawn() -> Screen | None:
            screen = self.guest.screen(name)
            return screen if screen.colours >= FEWEST_COLOURS else None

        return wait_for("the game's picture", drawn)

    def answers(self, expected: dict[str, str]) -> None:
        """Each command prints what it is paired with."""
        for question, answer in expected.items():
            found = self.guest.run(question)
            expect(found == answer, f"`{question}` gave “{found}”, not “{answer}”")

    def refuses(self, command: str, reason: str) -> None:
        answer = self.guest.run(f"if {command} 2>&1; then echo It went through; exit 1; fi")
        expect(reason in answer, f"`{command}` said: {answer}")

    def reboot(self) -> None:
        self.guest.run("sync")
        self.guest.cut_power()
        self.guest.power_on()


AnyExhibit = TypeVar("AnyExhibit", bound=Exhibit)


def passes(trial: Callable[[AnyExhibit], None], exhibit: AnyExhibit) -> bool:
    name, began, guest = trial.__name__, time.monotonic(), exhibit.guest
    try:
        trial(exhibit)
    except (ToolError, OSError) as error:
        say(f"FAILED: {name}: {error}")
        with suppress(ToolError, OSError):
            guest.screen(name)
            (guest.folder / f"{name}.log").write_text(guest.run("journalctl --lines=300"), "utf-8")
        return False
    say(f"ok: {name} ({time.monotonic() - began:.0f} s)")
    return True
