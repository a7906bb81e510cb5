"""Finding the chip behind the Pi's 40-pin header."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from cabinet.core.errors import CabinetError

if TYPE_CHECKING:
    from gpiozero import Factory

BOARD_MODEL = Path("/proc/device-tree/model")
DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def has_header() -> bool:
    """PCs have GPIO chips too, but no pins to wire a button to."""
    return BOARD_MODEL.exists() and b"Raspberry Pi" in BOARD_MODEL.read_bytes()


def open_header() -> "Factory":
    """Name the back end and the chip: left alone, gpiozero tries one back end after another."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise CabinetError(f"lgpio did not load ({error}): install python3-lgpio with apt") from error
    except OSError as error:
        raise CabinetError(
            f"lgpio did not start ({error}): run from a folder that you can write to"
        ) from error
    return LGPIOFactory(chip=_find_chip(lgpio))


def _find_chip(lgpio: Any) -> int:
    """Go by the label, since the number has changed between kernels."""
    cure = "check that /dev/gpiochip* exist"
    for path in sorted(DEVICES.glob("gpiochip[0-9]*")):
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            cure = f"{path} would not open, so add this user to the group gpio"
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    raise CabinetError(f"the header's GPIO chip was not found: {cure}")
