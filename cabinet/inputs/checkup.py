"""The check of the pins that `cabinet doctor` makes."""

from contextlib import chdir, closing
from functools import partial
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from cabinet.core.findings import Finding, Verdict
from cabinet.inputs.chip import has_header
from cabinet.inputs.gpio import Gpio
from cabinet.inputs.settings import ButtonSettings
from cabinet.inputs.switchboard import Switchboard

if TYPE_CHECKING:
    from gpiozero import Factory

_finding = partial(Finding, "pins")


def check(settings: ButtonSettings, running: bool, pin_factory: "Factory | None" = None) -> list[Finding]:
    if not settings.enabled:
        return [_finding(Verdict.NOTE, "not used, since buttons.enabled is off")]
    if pin_factory is None and not has_header():
        return [_finding(Verdict.NOTE, "none, since this is not a Raspberry Pi; pads and keys work")]
    if running:
        return [_finding(Verdict.NOTE, "held by the running cabinet, which reports their faults itself")]
    return [_try_pins(settings, pin_factory)]


def _try_pins(settings: ButtonSettings, pin_factory: "Factory | None") -> Finding:
    board = Switchboard(settings)
    # lgpio makes a pipe in the working folder, which may be read-only.
    with TemporaryDirectory() as folder, chdir(folder), closing(Gpio(board, settings, pin_factory)) as gpio:
        if gpio.fault:
            busy = "Stop the program or overlay (SPI, I2C, 1-Wire) that holds the pin, or choose another pin."
            unused = "Mend that or, if nothing is wired to the pins, set buttons.enabled to false."
            return _finding(Verdict.FAULT, gpio.fault, busy if board.bindings else unused)
        down = [board.describe(contact) for contact in board.held]
    if len(down) > len(settings.switches()) / 2:
        cure = "Move the wires to the switches' NO terminals, or change buttons.normally_closed."
        return _finding(Verdict.FAULT, f"{len(down)} switches read as pressed", cure)
    if down:
        cure = "If nobody is holding it, free the switch, or move its wire from NC to NO."
        return _finding(Verdict.FAULT, f"pressed now: {', '.join(down)}", cure)
    return _finding(Verdict.OK, f"{len(settings.switches())} switches and {len(settings.lamps())} lamps")
