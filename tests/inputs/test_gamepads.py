"""These run through real SDL, with its virtual joysticks in place of USB."""

import pygame
import pytest

from cabinet.inputs.binding_syntax import write_layout
from cabinet.inputs.pad_layouts import known_layout
from cabinet.inputs.roles import Request
from cabinet.play.command import Direction
from cabinet.play.controls import AT_REST
from tests.inputs.rig import PAD1, PAD2, VirtualPad, sections


@pytest.fixture
def rig(monkeypatch, make_rig):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    made = make_rig()
    made.tick()
    if pygame.joystick.get_count():
        pytest.skip("a real pad is plugged in")
    yield made
    pygame.display.quit()


def plug(rig, **kind):
    pad = VirtualPad(**kind)
    rig.tick()
    return pad


def test_twin_encoders_are_two_players_and_keep_their_numbers(rig):
    first, second = plug(rig), plug(rig)
    assert pygame.Joystick(0).get_guid() == pygame.Joystick(1).get_guid()
    first.hat(pygame.HAT_UP)
    second.axis(0, -1)
    controls = rig.tick()
    assert (controls[PAD1].steer, controls[PAD2].steer) == (Direction.UP, Direction.LEFT)

    first.unplug()
    controls = rig.tick()
    assert PAD1 not in controls
    assert controls[PAD2].steer is Direction.LEFT
    assert list(rig.local.status()["unplugged"]) == ["pad1"]

    again = plug(rig)
    assert rig.tick()[PAD1] == AT_REST
    again.button(0)
    assert rig.tick()[PAD1].a
    assert rig.local.status()["unplugged"] == {}


def test_a_tap_between_two_ticks_is_kept(rig):
    pad = plug(rig)
    pad.button(9)
    pad.button(9, down=False)
    assert [rig.tick()[PAD1].start for _ in range(2)] == [True, False]


def test_a_pad_that_sdl_knows_has_its_own_layout_and_a_second_stick(rig):
    pad = plug(rig, gamepad=True)
    pad.button(pygame.CONTROLLER_BUTTON_START)
    pad.button(pygame.CONTROLLER_BUTTON_DPAD_DOWN)
    pad.axis(pygame.CONTROLLER_AXIS_RIGHTX, 1)
    controls = rig.tick()[PAD1]
    assert (controls.start, controls.steer, controls.orbit) == (True, Direction.DOWN, (1, 0))


def test_an_analog_stick_has_a_dead_zone_and_steers_the_way_it_leans_most(rig):
    pad = plug(rig)
    pad.axis(0, 0.2)
    assert rig.tick()[PAD1] == AT_REST
    pad.axis(0, 0.8)
    rig.tick()
    pad.axis(1, -0.4)
    controls = rig.tick()[PAD1]
    assert controls.steer is Direction.RIGHT
    assert controls.stick == pytest.approx((0.77, -0.15), abs=0.01)


def test_a_stick_that_trembles_at_the_dead_zone_presses_once(rig):
    pad = plug(rig)
    for value in (0.31, 0.29) * 10:
        pad.axis(0, value)
        rig.tick()
    assert rig.local.take_presses() == {"pad1.right": 1}


def test_a_triggers_rest_is_not_a_press(rig):
    pad = plug(rig, gamepad=True)
    heard = []
    rig.local.listen(heard.append)
    for value in (1, -1):
        pad.axis(pygame.CONTROLLER_AXIS_TRIGGERLEFT, value)
        rig.tick()
    assert [contact.wire for contact in heard] == ["axis4+"]


def test_each_twin_has_its_own_mapping(rig):
    pads = plug(rig), plug(rig)
    rig.local.apply(*sections(gamepads={"pad2": "b=button0 service=button8"}))
    for pad in pads:
        pad.button(0)
        pad.button(8)
    controls = rig.tick()
    assert [(controls[pad].a, controls[pad].b) for pad in (PAD1, PAD2)] == [(True, False), (False, True)]
    assert rig.local.take_requests() == [Request.SERVICE]


def test_unplugging_a_pad_clears_its_stuck_button(rig):
    pad = plug(rig)
    pad.button(0)
    rig.tick()
    assert rig.tick(31)[PAD1] == AT_REST
    assert rig.local.stuck == ["pad1.a"]
    pad.unplug()
    rig.tick()
    assert rig.local.fault is None


def test_pads_work_again_after_the_display_was_lost(rig):
    plug(rig).button(0)
    rig.tick()
    pygame.display.quit()
    assert PAD1 not in rig.tick()
    pygame.display.init()
    rig.tick()
    plug(rig).button(1)
    controls = rig.tick()[PAD1]
    assert (controls.a, controls.b) == (False, True)


def test_pads_can_be_turned_off(rig):
    plug(rig)
    rig.local.apply(*sections(gamepads={"enabled": False}))
    assert PAD1 not in rig.tick()


def test_sdls_hats_half_axes_and_inverted_axes_are_translated():
    entry = {"a": "b2", "dpup": "h0.1", "dpleft": "-a3", "righty": "a4~", "guide": "b8", "platform": "Linux"}
    assert (
        write_layout(known_layout(entry)) == "a=button2 up=hat0up left=axis3- look_up=axis4+ look_down=axis4-"
    )
