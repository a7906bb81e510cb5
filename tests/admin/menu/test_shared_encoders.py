"""Map buttons, with several players on one device."""

from contextlib import closing

import pygame
import pytest

from cabinet.inputs.roles import device_name
from cabinet.inputs.settings import KeyboardSettings
from cabinet.play.command import Direction
from cabinet.play.controls import AT_REST
from tests.admin.menu.test_menu import Staff
from tests.inputs.rig import WIRING, VirtualPad
from tests.pictures import text_faults


@pytest.fixture
def staff(window):
    with closing(Staff()) as made:
        made.wait()
        if pygame.joystick.get_count():
            pytest.skip("a real pad is plugged in")
        made.go_to("Map buttons")
        yield made


def map_player(staff, pad, player, stick, button):
    """`stick` is the first of two axes, and `button` the first of three. Player 1 is chosen again after."""
    staff.push(*[WIRING.panel1_right] * (player - 1), WIRING.panel1_a)
    for axis, value in ((stick + 1, -1), (stick + 1, 1), (stick, -1), (stick, 1)):
        pad.axis(axis, value)
        pad.axis(axis, 0)
        staff.wait()
    for number in range(button, button + 3):
        pad.button(number)
        pad.button(number, down=False)
        staff.wait()
    assert not staff.menu.page.busy
    staff.push(*[WIRING.panel1_left] * (player - 1))


def who_plays(staff, pad, stick, button):
    """The one player who goes left and chomps with these."""
    pad.axis(stick, -1)
    pad.button(button)
    [(who, controls)] = [pair for pair in staff.tick().items() if pair[1] != AT_REST]
    assert (controls.steer, controls.a, controls.joining) == (Direction.LEFT, True, True)
    pad.axis(stick, 0)
    pad.button(button, down=False)
    staff.tick()
    return device_name(who)


@pytest.mark.parametrize("order", [(1, 2), (2, 1), (2,), (1, 2, 1, 2)])
def test_one_stick_with_4_axes_and_22_buttons_gives_two_players(staff, order):
    pad = VirtualPad(axes=4, buttons=22, hats=0)
    for player in order:
        map_player(staff, pad, player, 2 * (player - 1), 11 * (player - 1))
    assert [who_plays(staff, pad, 0, 0), who_plays(staff, pad, 2, 11)] == ["pad1", "pad1_player2"]
    assert "player2_up=axis3-" in staff.saved().gamepads.pad1

    pad.unplug()
    assert not [who for who in staff.tick() if who.kind == "gamepad"]


def test_one_encoder_gives_four_players(staff, stage):
    pad = VirtualPad(axes=8, buttons=44, hats=0)
    for player in range(4):
        map_player(staff, pad, player + 1, 2 * player, 11 * player)
    names = [who_plays(staff, pad, 2 * player, 11 * player) for player in range(4)]
    assert names == ["pad1", "pad1_player2", "pad1_player3", "pad1_player4"]
    staff.push(WIRING.panel1_up)
    assert "pad1_player4" in staff.written(stage, (640, 360))
    assert text_faults(stage.canvas, smallest=24) == []


def test_two_encoders_for_two_give_four_players(staff):
    pads = [VirtualPad(axes=4, buttons=22, hats=0) for _ in range(2)]
    wiring = [(pad, 2 * side, 11 * side) for pad in pads for side in range(2)]
    for player, (pad, stick, button) in enumerate(wiring, 1):
        map_player(staff, pad, player, stick, button)
    assert [who_plays(staff, *wires) for wires in wiring] == ["pad1", "pad1_player2", "pad2", "pad2_player4"]


@pytest.mark.parametrize("stick", [0, 2])
def test_the_second_of_two_twins_stays_one_player(staff, stick):
    _, pad = VirtualPad(), VirtualPad()
    map_player(staff, pad, 2, stick, 4)
    assert who_plays(staff, pad, stick, 4) == "pad2"
    assert "player" not in staff.saved().gamepads.pad2


def test_a_player_with_mames_keys_can_be_mapped_and_the_other_keeps_theirs(staff):
    staff.settings.change("keyboard.mame_players", 2)
    staff.wait()
    staff.push(WIRING.panel1_right, WIRING.panel1_a)
    staff.type(*map(ord, "frgdsa2"))
    staff.key(pygame.K_r)
    staff.key(pygame.K_LEFT)
    steering = {device_name(who): it.steer for who, it in staff.tick().items() if it.steer}
    assert steering == {"panel5": Direction.LEFT, "panel6": Direction.DOWN}
    ordinary = KeyboardSettings(**staff.saved().keyboard.model_dump() | {"mame_players": 0})
    assert ordinary.keys_in_force()["player2_down"] == ["r"]
