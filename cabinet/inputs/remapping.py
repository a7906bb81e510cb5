"""Turning the contacts that somebody pressed for each role into changes to the settings."""

from collections.abc import Mapping
from typing import NamedTuple

from cabinet.core.controls import Controller, InputKind
from cabinet.core.errors import CabinetError
from cabinet.inputs.gpio import contact_pin
from cabinet.inputs.roles import PANEL_ROLES, Binding, Contact, Role, device_name
from cabinet.inputs.settings import (
    KEY_SETTINGS,
    PIN_SETTINGS,
    ButtonSettings,
    GamepadSettings,
    KeyboardSettings,
)
from cabinet.inputs.spelling import NOT_WIRED, write_layout


class Remapped(NamedTuple):
    changes: dict[str, object]
    """By dotted key. They are valid only together, since two pins may have swapped."""
    robbed: list[str]
    """The other controls that lost a pin or key."""


def remap(
    player: int,
    answers: Mapping[Role, Contact],
    buttons: ButtonSettings,
    keyboard: KeyboardSettings,
    gamepads: GamepadSettings,
) -> Remapped:
    """All the answers come from one device. A pad is mapped as itself, whatever `player` is."""
    device = next(iter(answers.values())).device
    if device.kind is InputKind.BUTTONS:
        return _remap_pins(Controller(device.kind, player), answers, buttons)
    if device.kind is InputKind.KEYBOARD:
        return _remap_keys(Controller(device.kind, player), answers, keyboard)
    name = device_name(device)
    if name not in GamepadSettings.model_fields:
        raise CabinetError("only the first four pads can be mapped")
    kept = {wire: role for wire, role in gamepads.changes(device).items() if role not in PANEL_ROLES}
    layout = kept | {contact.wire: role for role, contact in answers.items()}
    return Remapped({f"gamepads.{name}": write_layout(layout)}, [])


def _remap_pins(panel: Controller, answers: Mapping[Role, Contact], settings: ButtonSettings) -> Remapped:
    pins = {Binding(panel, role): contact_pin(contact) for role, contact in answers.items()}
    changes: dict[str, object] = {}
    robbed = []
    for name, bound in PIN_SETTINGS.items():
        if bound.controller == panel and bound.role in PANEL_ROLES:
            changes[f"buttons.{name}"] = pins.get(bound, NOT_WIRED)
        elif getattr(settings, name) in pins.values():
            changes[f"buttons.{name}"] = NOT_WIRED
            robbed.append(bound.name)
    return Remapped(changes, robbed)


def _remap_keys(player: Controller, answers: Mapping[Role, Contact], settings: KeyboardSettings) -> Remapped:
    keys = {Binding(player, role): contact.wire for role, contact in answers.items()}
    if not keys.keys() <= set(KEY_SETTINGS.values()):
        raise CabinetError("a keyboard has only players 1 and 2")
    changes: dict[str, object] = {}
    robbed = []
    for name, bound in KEY_SETTINGS.items():
        before = settings.key_list(name)
        kept = [key for key in before if key not in keys.values()]
        if bound in keys:
            changes[f"keyboard.{name}"] = keys[bound]
        elif kept != before:
            changes[f"keyboard.{name}"] = ", ".join(kept)
            robbed.append(bound.name)
    return Remapped(changes, robbed)
