"""Turning the contacts that somebody pressed for each role into changes to the settings."""

from collections.abc import Mapping
from typing import NamedTuple

from cabinet.core.errors import CabinetError
from cabinet.inputs.binding_syntax import NOT_WIRED, write_layout
from cabinet.inputs.gpio import contact_pin
from cabinet.inputs.roles import PANEL_ROLES, STICK, Binding, Contact, Control, Role, device_name, pad_player
from cabinet.inputs.settings import (
    KEY_SETTINGS,
    PIN_SETTINGS,
    ButtonSettings,
    GamepadSettings,
    KeyboardSettings,
)
from cabinet.play.command import SEATS
from cabinet.play.controls import Controller, InputKind

_Changes = dict[str, object]


class Remapped(NamedTuple):
    changes: _Changes
    """By dotted key. They are valid only together, since two pins may have swapped."""
    controller: Controller
    """Whose controls these now are."""
    robbed: list[str]
    """The other controls that lost a pin, key or button."""


def remap(
    player: int,
    answers: Mapping[Role, Contact],
    bindings: Mapping[Contact, Binding],
    buttons: ButtonSettings,
    keyboard: KeyboardSettings,
    gamepads: GamepadSettings,
) -> Remapped:
    """All the answers come from one device. `bindings` is what each contact has done until now."""
    device = next(iter(answers.values())).device
    if device.kind is InputKind.BUTTONS:
        controller = Controller(device.kind, player)
        changes = _remap_pins(controller, answers, buttons)
    elif device.kind is InputKind.KEYBOARD:
        controller = keyboard.controller(player)
        changes = _remap_keys(player, answers, keyboard)
    else:
        player = _player_on_pad(device, player, answers, bindings, gamepads)
        controller = pad_player(device, player)
        changes = _remap_pad(device, player, answers, gamepads)
    own = {Binding(controller, role) for role in PANEL_ROLES}
    robbed = (bindings[contact] for contact in answers.values() if contact in bindings)
    return Remapped(changes, controller, list(dict.fromkeys(it.name for it in robbed if it not in own)))


def _remap_pins(panel: Controller, answers: Mapping[Role, Contact], settings: ButtonSettings) -> _Changes:
    pins = {Binding(panel, role): contact_pin(contact) for role, contact in answers.items()}
    changes: _Changes = {}
    for name, bound in PIN_SETTINGS.items():
        if bound.controller == panel and bound.role in PANEL_ROLES:
            changes[f"buttons.{name}"] = pins.get(bound, NOT_WIRED)
        elif getattr(settings, name) in pins.values():
            changes[f"buttons.{name}"] = NOT_WIRED
    return changes


def _remap_keys(player: int, answers: Mapping[Role, Contact], settings: KeyboardSettings) -> _Changes:
    keys = {Control(player, role): contact.wire for role, contact in answers.items()}
    changes: _Changes = {}
    for name, control in KEY_SETTINGS.items():
        before = settings.key_list(name)
        kept = [key for key in before if key not in keys.values()]
        if control in keys:
            changes[f"keyboard.{name}"] = keys[control]
        elif kept != before:
            changes[f"keyboard.{name}"] = ", ".join(kept)
    return changes


def _player_on_pad(
    pad: Controller,
    chosen: int,
    answers: Mapping[Role, Contact],
    bindings: Mapping[Contact, Binding],
    settings: GamepadSettings,
) -> int:
    """Choosing player 2 may mean a second stick on this encoder, or that this is the second of two."""
    stick = (bindings.get(answers[role]) for role in STICK)
    steered = {bound.controller for bound in stick if bound and bound.role in STICK}
    for player in (chosen, *range(SEATS)):
        if pad_player(pad, player) in steered:
            return player
    # A twin whose stick is on unusual axes steers nobody yet.
    mapped = any(control.role in STICK for control in settings.changes(pad).values())
    return 0 if chosen == pad.number and not mapped else chosen


def _remap_pad(
    pad: Controller, player: int, answers: Mapping[Role, Contact], settings: GamepadSettings
) -> _Changes:
    name = device_name(pad)
    if name not in GamepadSettings.model_fields:
        raise CabinetError("only the first four pads can be mapped")
    asked = {Control(player, role) for role in PANEL_ROLES}
    kept = {wire: control for wire, control in settings.changes(pad).items() if control not in asked}
    layout = kept | {contact.wire: Control(player, role) for role, contact in answers.items()}
    return {f"gamepads.{name}": write_layout(layout)}
