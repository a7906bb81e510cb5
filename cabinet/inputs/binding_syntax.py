"""How pins, keys and a pad's controls are written in the settings."""

import re
import string
from difflib import get_close_matches

from cabinet.inputs.roles import STAFF_BUTTONS, Control, named_controls

NOT_WIRED = 0
PINS = range(2, 28)
LONGEST_LIST = 500
LONGEST_LAYOUT = 1000

KEYS = {
    **{letter: letter for letter in string.ascii_lowercase + string.digits},
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
    **{f"keypad{digit}": f"KP{digit}" for digit in string.digits},
    **{
        f"{side}_{key}": f"{side[0]}{key}".upper()
        for side in ("left", "right")
        for key in ("shift", "ctrl", "alt")
    },
    **{key: key.upper() for key in ("up", "down", "left", "right", "space", "tab", "escape", "backspace")},
    **{key: key.upper() for key in ("insert", "delete", "home", "end", "pause")},
    **{key: key.upper() for key in ("comma", "period", "slash", "semicolon", "minus", "equals")},
    "enter": "RETURN",
    "keypad_enter": "KP_ENTER",
    "keypad_period": "KP_PERIOD",
    "page_up": "PAGEUP",
    "page_down": "PAGEDOWN",
}
"""Our name for each key, and the end of pygame's `K_` name. Reading settings must not load pygame."""

PadLayout = dict[str, Control]
"""What each of a pad's wires does."""

_PAD_CONTROLS = named_controls(STAFF_BUTTONS)
_PAD_WIRE = re.compile(r"button(0|[1-9]\d{0,2})|axis(0|[1-9]\d?)[+-]|hat\d(up|down|left|right)", re.ASCII)


def read_pin(value: object) -> object:
    """Also take a pin as pinout charts print it: `GPIO17` or `BCM 17`."""
    if isinstance(value, bool):
        raise ValueError(f"give a GPIO number, or {NOT_WIRED} for none")
    if isinstance(value, str):
        return value.strip().lower().removeprefix("gpio").removeprefix("bcm").strip()
    return value


def check_pin(pin: int) -> int:
    if pin != NOT_WIRED and pin not in PINS:
        raise ValueError(
            f"GPIO {pin} cannot be used: give {PINS[0]} to {PINS[-1]} (the GPIO number, "
            f"not the place on the header), or {NOT_WIRED} for none"
        )
    return pin


def tidy_keys(value: object) -> str:
    """A list of keys, as text with commas or as a TOML array, in its one spelling."""
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    _check_length(text, LONGEST_LIST)
    names = ["_".join(name.lower().split()) for name in text.split(",") if name.strip()]
    for name in names:
        if name not in KEYS:
            close = get_close_matches(name, KEYS, n=1)
            hint = f"did you mean {close[0]!r}?" if close else 'list keys with commas, as in "w, up"'
            raise ValueError(f"there is no key {name!r}: {hint}")
    return ", ".join(dict.fromkeys(names))


def read_layout(text: str) -> PadLayout:
    """Read a pad's mapping, such as `a=button0,button2 up=axis1- player2_up=axis3-`."""
    _check_length(text, LONGEST_LAYOUT)
    layout: PadLayout = {}
    control = None
    for entry in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
        name, equals, wire = entry.rpartition("=")
        if equals and name not in _PAD_CONTROLS:
            known = ", ".join(known for known, it in _PAD_CONTROLS.items() if not it.player)
            raise ValueError(f"a pad has no {name!r}: choose from {known}, or player2_up to player4_start")
        control = _PAD_CONTROLS.get(name, control)
        if control is None:
            raise ValueError(f"{entry!r} should look like a=button0")
        if not _PAD_WIRE.fullmatch(wire):
            raise ValueError(f"{wire!r} should look like button0, axis1-, axis1+ or hat0up")
        if layout.setdefault(wire, control) != control:
            raise ValueError(f"{wire} is both {layout[wire].name} and {control.name}")
    return layout


def write_layout(layout: PadLayout) -> str:
    return " ".join(
        f"{control.name}={','.join(wire for wire in layout if layout[wire] == control)}"
        for control in dict.fromkeys(layout.values())
    )


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise ValueError(f"it is longer than {most} letters")
