"""A keyboard encoder as it comes. The keys are those of MAME's source and of the I-PAC's code table."""

import pygame
import pytest

from cabinet.inputs.roles import Request
from cabinet.play.command import ZERO, Direction
from cabinet.play.controls import AT_REST, Controller, InputKind

PLAYERS = [Controller(InputKind.BUTTONS, number) for number in range(4, 8)]
CONTROLS = ["up", "down", "left", "right", "a", "b", "start"]


def press(rig, key):
    """What it does, by who."""
    code = getattr(pygame, f"K_{key}")
    rig.key(code)
    done = {who: controls for who, controls in rig.tick().items() if controls != AT_REST}
    rig.key(code, down=False)
    rig.tick()
    return done


def meaning(controls):
    assert controls.orbit == ZERO
    steered = [controls.steer.name.lower()] if controls.steer else []
    return steered + [button for button in ("a", "b", "start") if getattr(controls, button)]


@pytest.mark.parametrize(
    ("players", "player", "keys"),
    [
        (2, 0, "UP DOWN LEFT RIGHT LCTRL LALT 1"),
        (2, 1, "r f d g a s 2"),
        (4, 1, "r f d g q w 2"),
        (3, 2, "i k j l RCTRL RSHIFT 3"),
        (4, 3, "KP8 KP2 KP4 KP6 KP0 KP_PERIOD 4"),
        (4, 3, "y n v u b m 4"),
    ],
)
def test_one_setting_gives_each_player_their_own_keys(make_rig, players, player, keys):
    rig = make_rig(keyboard={"mame_players": players})
    for key, control in zip(keys.split(), CONTROLS, strict=True):
        done = press(rig, key)
        assert {who: meaning(controls) for who, controls in done.items()} == {PLAYERS[player]: [control]}
    assert rig.local.take_requests() == []


@pytest.mark.parametrize("key", ["5", "6", "ESCAPE", "TAB", "RETURN", "p", "m", "i", "k", "j", "l", "v", "3"])
def test_the_other_keys_of_a_two_player_board_do_nothing(make_rig, key):
    rig = make_rig(keyboard={"mame_players": 2})
    assert (press(rig, key), rig.local.take_requests()) == ({}, [])


def test_what_the_operator_changed_outranks_mames_keys(make_rig):
    rig = make_rig(keyboard={"mame_players": 2, "mute": "q", "player2_up": "t"})
    assert press(rig, "t")[PLAYERS[1]].steer is Direction.UP
    assert press(rig, "a")[PLAYERS[1]].a
    assert press(rig, "r") == press(rig, "q") == press(rig, "F2") == {}
    assert rig.local.take_requests() == [Request.MUTE, Request.SERVICE]
