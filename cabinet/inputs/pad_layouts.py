"""What a pad's buttons do before the operator has said anything."""

import re
from collections.abc import Mapping

from cabinet.inputs.binding_syntax import PadLayout, read_layout
from cabinet.inputs.roles import Control, Role

HAT_BITS = {"1": "up", "2": "right", "4": "down", "8": "left"}
ENCODER_LAYOUT = read_layout(
    "up=axis1-,hat0up down=axis1+,hat0down left=axis0-,hat0left right=axis0+,hat0right "
    "a=button0,button2 b=button1,button3 start=button7,button9"
)
_SDL_BUTTONS = {
    "a": Role.A,
    "x": Role.A,
    "b": Role.B,
    "y": Role.B,
    "start": Role.START,
    "dpup": Role.UP,
    "dpdown": Role.DOWN,
    "dpleft": Role.LEFT,
    "dpright": Role.RIGHT,
    "-leftx": Role.LEFT,
    "+leftx": Role.RIGHT,
    "-lefty": Role.UP,
    "+lefty": Role.DOWN,
}
_SDL_AXES = {
    "leftx": (Role.LEFT, Role.RIGHT),
    "lefty": (Role.UP, Role.DOWN),
    "rightx": (Role.LOOK_LEFT, Role.LOOK_RIGHT),
    "righty": (Role.LOOK_UP, Role.LOOK_DOWN),
}


def known_layout(mapping: Mapping[str, str]) -> PadLayout:
    """Translate a pad's entry in SDL's database, such as `{"a": "b0", "dpup": "h0.1", "lefty": "a1~"}`."""
    layout: PadLayout = {}
    for name, source in mapping.items():
        if name in _SDL_AXES and (axis := re.fullmatch(r"a(\d+)(~?)", source)):
            for sign, role in zip("+-" if axis[2] else "-+", _SDL_AXES[name], strict=True):
                layout[f"axis{axis[1]}{sign}"] = Control(0, role)
        elif name in _SDL_BUTTONS and (wire := _wire(source)):
            layout[wire] = Control(0, _SDL_BUTTONS[name])
    return layout


def changed_layout(layout: PadLayout, changes: PadLayout) -> PadLayout:
    """A control that the operator names has only the wires that they gave it."""
    return {wire: control for wire, control in layout.items() if control not in changes.values()} | changes


def _wire(source: str) -> str | None:
    if found := re.fullmatch(r"b(\d+)", source):
        return f"button{found[1]}"
    if found := re.fullmatch(r"h(\d+)\.([1248])", source):
        return f"hat{found[1]}{HAT_BITS[found[2]]}"
    if found := re.fullmatch(r"([+-]?)a(\d+)", source):
        return f"axis{found[2]}{found[1] or '+'}"
    return None
