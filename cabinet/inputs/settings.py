"""The operator's choices about pins, keys and pads."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from cabinet.core.section import Section, setting
from cabinet.inputs.binding_syntax import (
    NOT_WIRED,
    PINS,
    PadLayout,
    check_pin,
    read_layout,
    read_pin,
    tidy_keys,
    write_layout,
)
from cabinet.inputs.mame_keys import mame_keys
from cabinet.inputs.roles import (
    HEADER,
    PANEL_ROLES,
    STAFF_BUTTONS,
    Binding,
    Request,
    device_name,
    named_controls,
)
from cabinet.play.command import SEATS
from cabinet.play.controls import Controller, InputKind

Pin = Annotated[int, BeforeValidator(read_pin), AfterValidator(check_pin)]
Keys = Annotated[str, BeforeValidator(tidy_keys)]
Layout = Annotated[str, AfterValidator(lambda text: write_layout(read_layout(text)))]

PANELS = tuple(Controller(InputKind.BUTTONS, number) for number in range(SEATS))
PIN_SETTINGS = {
    **{f"{device_name(panel)}_{role}": Binding(panel, role) for panel in PANELS for role in PANEL_ROLES},
    **{request.value: Binding(HEADER, request) for request in STAFF_BUTTONS},
}
LAMP_SETTINGS = {f"{device_name(panel)}_lamp": panel for panel in PANELS}
KEY_SETTINGS = named_controls(Request)
_ALWAYS_PULLED_UP = (2, 3)


def _pin(default: int, description: str) -> int:
    # The range is in the unit, as `check_pin` has a more helpful message than a plain limit would.
    return setting(default, description, unit=f"GPIO {PINS[0]} to {PINS[-1]}, or {NOT_WIRED}")


def _layout(number: int) -> str:
    return setting(
        "", f"Changes to pad {number}'s layout, such as a=button2 player2_up=axis3-. Empty for its own."
    )


def _refuse_clashes(table: str, uses: Iterable[tuple[str, str]], cure: str) -> None:
    users: dict[str, str] = {}
    for wire, name in uses:
        if users.setdefault(wire, name) != name:
            raise ValueError(f"{wire} is both {table}.{users[wire]} and {table}.{name}: {cure}")


class ButtonSettings(Section):
    """Sticks, buttons and lamps on the Pi's pins. Pins go by GPIO number, and 0 means not wired."""

    all_local = True

    enabled: bool = setting(True, "Use the pins. Turn this off if a HAT needs them.")
    active_low: bool = setting(
        True, "Switches join their pin to ground. Turn this off if they join it to 3.3 V."
    )
    normally_closed: bool = setting(False, "Switches open when pressed, as on a microswitch's NC terminal.")
    lamps_active_low: bool = setting(False, "A lamp lights when its pin is low.")
    debounce_ms: int = setting(5, "How long a pin must be steady to count.", unit="ms", low=0, high=50)
    stuck_s: float = setting(
        30.0,
        "A button or key held this long is ignored until it is let go. A stick gets twice as long.",
        unit="s",
        low=15,
        high=3600,
    )
    shutdown_hold_s: float = setting(
        3.0, "How long to hold the shutdown button or key.", unit="s", low=1, high=10
    )
    service: Pin = _pin(4, "The button that opens the service menu.")
    mute: Pin = _pin(11, "The mute button.")
    shutdown: Pin = _pin(NOT_WIRED, "The button that shuts the Pi down when held.")
    panel1_up: Pin = _pin(17, "Panel 1's stick, up.")
    panel1_down: Pin = _pin(27, "Panel 1's stick, down.")
    panel1_left: Pin = _pin(22, "Panel 1's stick, left.")
    panel1_right: Pin = _pin(5, "Panel 1's stick, right.")
    panel1_a: Pin = _pin(6, "Panel 1's button A.")
    panel1_b: Pin = _pin(13, "Panel 1's button B.")
    panel1_start: Pin = _pin(26, "Panel 1's Start button.")
    panel1_lamp: Pin = _pin(NOT_WIRED, "Panel 1's lamp.")
    panel2_up: Pin = _pin(23, "Panel 2's stick, up.")
    panel2_down: Pin = _pin(24, "Panel 2's stick, down.")
    panel2_left: Pin = _pin(25, "Panel 2's stick, left.")
    panel2_right: Pin = _pin(8, "Panel 2's stick, right.")
    panel2_a: Pin = _pin(7, "Panel 2's button A.")
    panel2_b: Pin = _pin(12, "Panel 2's button B.")
    panel2_start: Pin = _pin(16, "Panel 2's Start button.")
    panel2_lamp: Pin = _pin(NOT_WIRED, "Panel 2's lamp.")
    panel3_up: Pin = _pin(NOT_WIRED, "Panel 3's stick, up.")
    panel3_down: Pin = _pin(NOT_WIRED, "Panel 3's stick, down.")
    panel3_left: Pin = _pin(NOT_WIRED, "Panel 3's stick, left.")
    panel3_right: Pin = _pin(NOT_WIRED, "Panel 3's stick, right.")
    panel3_a: Pin = _pin(NOT_WIRED, "Panel 3's button A.")
    panel3_b: Pin = _pin(NOT_WIRED, "Panel 3's button B.")
    panel3_start: Pin = _pin(NOT_WIRED, "Panel 3's Start button.")
    panel3_lamp: Pin = _pin(NOT_WIRED, "Panel 3's lamp.")
    panel4_up: Pin = _pin(NOT_WIRED, "Panel 4's stick, up.")
    panel4_down: Pin = _pin(NOT_WIRED, "Panel 4's stick, down.")
    panel4_left: Pin = _pin(NOT_WIRED, "Panel 4's stick, left.")
    panel4_right: Pin = _pin(NOT_WIRED, "Panel 4's stick, right.")
    panel4_a: Pin = _pin(NOT_WIRED, "Panel 4's button A.")
    panel4_b: Pin = _pin(NOT_WIRED, "Panel 4's button B.")
    panel4_start: Pin = _pin(NOT_WIRED, "Panel 4's Start button.")
    panel4_lamp: Pin = _pin(NOT_WIRED, "Panel 4's lamp.")

    def switches(self) -> dict[int, Binding]:
        return {pin: binding for name, binding in PIN_SETTINGS.items() if (pin := getattr(self, name))}

    def lamps(self) -> dict[int, Controller]:
        return {pin: panel for name, panel in LAMP_SETTINGS.items() if (pin := getattr(self, name))}

    @model_validator(mode="after")
    def _check_wiring(self) -> Self:
        wired = {name: pin for name in (*PIN_SETTINGS, *LAMP_SETTINGS) if (pin := getattr(self, name))}
        uses = ((f"GPIO {pin}", name) for name, pin in wired.items())
        _refuse_clashes("buttons", uses, f"set one of them to another pin, or to {NOT_WIRED}")
        for name, pin in wired.items():
            if pin in _ALWAYS_PULLED_UP and name in PIN_SETTINGS and not self.active_low:
                raise ValueError(
                    f"buttons.{name} cannot be GPIO {pin} with buttons.active_low off: "
                    "the Pi always pulls that pin up"
                )
        return self


class KeyboardSettings(Section):
    """Keys, and encoders that act as a keyboard. List keys with commas, or leave empty for none."""

    all_local = True

    mame_players: int = setting(
        0,
        "How many players share an encoder that sends MAME's keys, or 0 for an ordinary keyboard. "
        "MAME's keys then replace each of the others here that is at its default.",
        low=0,
        high=SEATS,
    )
    up: Keys = setting("up, w", "Move up or forward.")
    down: Keys = setting("down, s", "Move down or back.")
    left: Keys = setting("left, a", "Move left.")
    right: Keys = setting("right, d", "Move right.")
    a: Keys = setting("space, z, left_ctrl", "Button A, which chomps.")
    b: Keys = setting("x, left_alt", "Button B.")
    start: Keys = setting("enter, keypad_enter, 1", "Start.")
    look_left: Keys = setting("q", "Turn the view left.")
    look_right: Keys = setting("e", "Turn the view right.")
    look_up: Keys = setting("r", "Tilt the view up.")
    look_down: Keys = setting("f", "Tilt the view down.")
    mute: Keys = setting("m", "Turn the sound off or on.")
    service: Keys = setting("f2", "Open the service menu.")
    shutdown: Keys = setting("", "Shut the Pi down when held.")
    quit: Keys = setting("escape", "End `cabinet run`. The installed service ignores it.")
    player2_up: Keys = setting("", "A second player's stick, up.")
    player2_down: Keys = setting("", "A second player's stick, down.")
    player2_left: Keys = setting("", "A second player's stick, left.")
    player2_right: Keys = setting("", "A second player's stick, right.")
    player2_a: Keys = setting("", "A second player's button A.")
    player2_b: Keys = setting("", "A second player's button B.")
    player2_start: Keys = setting("", "A second player's Start button.")
    player3_up: Keys = setting("", "A third player's stick, up.")
    player3_down: Keys = setting("", "A third player's stick, down.")
    player3_left: Keys = setting("", "A third player's stick, left.")
    player3_right: Keys = setting("", "A third player's stick, right.")
    player3_a: Keys = setting("", "A third player's button A.")
    player3_b: Keys = setting("", "A third player's button B.")
    player3_start: Keys = setting("", "A third player's Start button.")
    player4_up: Keys = setting("", "A fourth player's stick, up.")
    player4_down: Keys = setting("", "A fourth player's stick, down.")
    player4_left: Keys = setting("", "A fourth player's stick, left.")
    player4_right: Keys = setting("", "A fourth player's stick, right.")
    player4_a: Keys = setting("", "A fourth player's button A.")
    player4_b: Keys = setting("", "A fourth player's button B.")
    player4_start: Keys = setting("", "A fourth player's Start button.")
    trackball: bool = setting(False, "Rolling a trackball or mouse turns the view with no button held.")

    def key_list(self, name: str) -> list[str]:
        return [key for key in getattr(self, name).split(", ") if key]

    def keys_in_force(self) -> dict[str, list[str]]:
        """By setting. What the operator has changed outranks MAME's keys."""
        written = {name: self.key_list(name) for name in KEY_SETTINGS}
        if not self.mame_players:
            return written
        fields = type(self).model_fields
        changed = {
            name: keys for name, keys in written.items() if getattr(self, name) != fields[name].default
        }
        taken = {key for keys in changed.values() for key in keys}
        mame = mame_keys(self.mame_players).items()
        return {name: [key for key in keys if key not in taken] for name, keys in mame} | changed

    def controller(self, player: int) -> Controller:
        """Behind an encoder are sticks and buttons, which the tutorial must draw and teach as such."""
        if self.mame_players:
            return Controller(InputKind.BUTTONS, len(PANELS) + player)
        return Controller(InputKind.KEYBOARD, player)

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        uses = ((f"the key {key!r}", name) for name, keys in self.keys_in_force().items() for key in keys)
        _refuse_clashes("keyboard", uses, "take it out of one of them")
        return self


class GamepadSettings(Section):
    """USB pads and arcade encoders, numbered in the order in which they are found."""

    all_local = True

    enabled: bool = setting(True, "Use pads and encoders.")
    dead_zone: float = setting(
        0.3, "How far a stick must lean to count, as a share of its travel.", low=0.1, high=0.9
    )
    pad1: Layout = _layout(1)
    pad2: Layout = _layout(2)
    pad3: Layout = _layout(3)
    pad4: Layout = _layout(4)

    def changes(self, pad: Controller) -> PadLayout:
        return read_layout(getattr(self, device_name(pad), ""))
