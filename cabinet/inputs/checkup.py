"""The check of the pins that `cabinet doctor` makes when no running cabinet holds them."""

from contextlib import chdir, closing
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from cabinet.core.errors import CabinetError
from cabinet.inputs.gpio import Gpio
from cabinet.inputs.router import InputRouter
from cabinet.inputs.settings import ButtonSettings

if TYPE_CHECKING:
    from gpiozero import Factory


def check_pins(settings: ButtonSettings, pin_factory: "Factory | None" = None) -> str:
    """Say what works, or raise the cause and the cure."""
    router = InputRouter(settings)
    # lgpio makes a pipe in the working folder, which may be read-only.
    with TemporaryDirectory() as folder, chdir(folder), closing(Gpio(router, settings, pin_factory)) as gpio:
        if gpio.state == "off":
            return "not used, since buttons.enabled is off"
        if gpio.state == "absent":
            return "none, since this is not a Raspberry Pi; pads and keys need none"
        if gpio.fault:
            busy = "Stop the program or overlay (SPI, I2C, 1-Wire) that holds it, or choose another pin."
            unused = "If nothing is wired to the pins, set buttons.enabled to false."
            raise CabinetError(f"{gpio.fault}. {busy if router.bindings else unused}")
        down = [router.describe(contact) for contact in router.held]
    if len(down) > 2:
        raise CabinetError(
            f"pressed now: {', '.join(down)}. "
            "Move their wires to the switches' NO terminals, or change buttons.normally_closed."
        )
    if down:
        raise CabinetError(
            f"pressed now: {', '.join(down)}. Free the switch, or move its wire from NC to NO."
        )
    return (
        f"{len(settings.switches())} switches and {len(settings.lamps())} lamps are set up, and none is down"
    )
