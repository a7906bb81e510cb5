from itertools import pairwise

import pytest
from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockFactory, MockPin
from hypothesis import given
from hypothesis import strategies as st

from cabinet.core.errors import CabinetError
from cabinet.inputs.checkup import check_pins
from cabinet.inputs.roles import PANEL_ROLES, Request
from cabinet.inputs.settings import ButtonSettings
from cabinet.play.command import TICK_S, Direction
from cabinet.play.controls import AT_REST, Button
from tests.inputs.rig import PANEL1, PANEL2, PANEL4, WIRING, Rig, sections


class JammedPin(MockPin):
    def _get_state(self):
        return False


@pytest.mark.parametrize("role", PANEL_ROLES)
@pytest.mark.parametrize(("name", "mine", "other"), [("panel1", PANEL1, PANEL2), ("panel2", PANEL2, PANEL1)])
def test_a_tap_between_two_ticks_reaches_its_own_panel_once(rig, role, name, mine, other):
    rig.tap(getattr(WIRING, f"{name}_{role}"))
    controls = rig.tick()
    if role.name in Direction.__members__:
        assert (controls[mine].steer, controls[mine].stick) == (
            Direction[role.name],
            Direction[role.name].value,
        )
    else:
        assert getattr(controls[mine], role)
    assert controls[mine].joining
    assert controls[other] == AT_REST
    assert rig.tick()[mine] == AT_REST
    assert rig.local.take_presses() == {f"{name}.{role}": 1}
    assert not rig.local.take_presses()


@given(st.lists(st.integers(0, 3), max_size=12))
def test_every_tap_is_a_chomp_of_its_own(bursts):
    rig = Rig()
    seen = [False]
    for taps in bursts:
        for _ in range(taps):
            rig.tap(WIRING.panel1_a)
        seen += [rig.tick()[PANEL1].a for _ in range(6)]
    rig.close()
    assert sum(now and not before for before, now in pairwise(seen)) == sum(bursts)
    assert not seen[-1]


def test_the_newest_direction_steers_and_diagonals_are_no_faster(rig):
    rig.press(WIRING.panel1_up)
    rig.tick()
    rig.press(WIRING.panel1_right)
    controls = rig.tick()[PANEL1]
    assert controls.steer is Direction.RIGHT
    assert controls.stick == pytest.approx((0.5**0.5, -(0.5**0.5)))
    rig.release(WIRING.panel1_right)
    assert rig.tick()[PANEL1].steer is Direction.UP


def test_a_fourth_panel_can_be_added_while_running(rig):
    assert PANEL4 not in rig.tick()
    rig.local.apply(*sections({"panel4_a": 20}))
    rig.tap(20)
    assert rig.tick()[PANEL4].a
    assert rig.local.status()["panels"] == ["panel1", "panel2", "panel4"]


def test_switches_to_3v3_press_when_high(make_rig):
    rig = make_rig(buttons={"active_low": False})
    assert rig.tick()[PANEL1] == AT_REST
    rig.pins.pin(WIRING.panel1_a).drive_high()
    assert rig.tick()[PANEL1].a


def test_normally_closed_switches_press_when_they_open(make_rig):
    rig = make_rig(buttons={"normally_closed": True})
    rig.pins.pin(WIRING.panel1_a).drive_low()
    assert rig.tick()[PANEL1] == AT_REST
    rig.pins.pin(WIRING.panel1_a).drive_high()
    assert rig.tick()[PANEL1].a


def test_a_stuck_button_asks_to_join_once_is_reported_and_recovers(rig):
    rig.press(WIRING.panel1_start)
    assert sum(rig.tick(1)[PANEL1].joining for _ in range(100)) == 1
    assert rig.tick()[PANEL1] == AT_REST
    assert rig.local.stuck == ["panel1.start"]
    assert rig.local.fault == "stuck down: panel1.start (GPIO 26)"

    rig.tap(WIRING.panel1_a)
    assert rig.tick()[PANEL1].joining

    rig.release(WIRING.panel1_start)
    assert rig.tick()[PANEL1] == AT_REST
    assert rig.local.fault is None
    rig.press(WIRING.panel1_start)
    assert rig.tick()[PANEL1].start


def test_a_jammed_direction_does_not_block_its_opposite(rig):
    rig.press(WIRING.panel1_left)
    rig.tick()
    rig.press(WIRING.panel1_right)
    assert rig.tick()[PANEL1].stick == (1, 0)
    rig.release(WIRING.panel1_right)
    assert rig.tick(45)[PANEL1].steer is Direction.LEFT
    assert rig.tick(20)[PANEL1] == AT_REST


def test_a_loose_wire_that_chatters_is_set_aside_until_it_is_quiet(rig):
    def chatter():
        rig.tap(WIRING.panel1_a)
        return rig.tick()[PANEL1].joining

    assert sum(chatter() for _ in range(200)) > 0
    assert sum(chatter() for _ in range(200)) == 0
    assert rig.local.stuck == ["panel1.a"]
    assert rig.local.fault == "chattering: panel1.a (GPIO 6)"
    for _ in range(10):
        rig.tick(1)
    assert rig.local.fault is None
    assert chatter()


def test_the_fastest_drumming_is_not_taken_for_chatter(rig):
    for _ in range(300):
        rig.tap(WIRING.panel1_a)
        assert rig.tick(1 / 40)[PANEL1].a
        rig.tick(1 / 40)


def test_a_button_that_is_down_at_start_up_does_nothing(make_rig):
    pins = MockFactory()
    for pin in (WIRING.panel1_start, 20):
        pins.pin(pin, pin_class=JammedPin)
    rig = make_rig(pins, buttons={"shutdown": 20})
    assert all(rig.tick(1)[PANEL1] == AT_REST for _ in range(40))
    assert rig.local.take_requests() == []
    assert rig.local.stuck == ["panel1.start", "shutdown"]


def test_staff_buttons_ask_once_and_seat_nobody(rig):
    rig.press(WIRING.mute)
    rig.tap(WIRING.service)
    assert all(rig.tick()[PANEL1] == AT_REST for _ in range(5))
    assert rig.local.take_requests() == [Request.MUTE, Request.SERVICE]
    assert rig.local.take_requests() == []


@pytest.mark.parametrize(("held_s", "requests"), [(2, []), (10, [Request.SHUTDOWN])])
def test_shutdown_needs_an_unbroken_hold(make_rig, held_s, requests):
    rig = make_rig(buttons={"shutdown": 3})
    for _ in range(3):
        rig.press(3)
        for _ in range(held_s * 10):
            rig.tick(0.1)
        rig.release(3)
        assert rig.local.take_requests() == requests


def test_release_all_ignores_a_hold_until_it_is_pressed_anew(rig):
    rig.press(WIRING.panel1_a)
    rig.tap(WIRING.panel1_b)
    rig.local.release_all()
    assert rig.tick()[PANEL1] == AT_REST
    rig.release(WIRING.panel1_a)
    rig.press(WIRING.panel1_a)
    assert rig.tick()[PANEL1].a


def test_a_remote_tap_leaves_a_real_hold_alone_and_is_not_audited(rig):
    rig.press(WIRING.panel1_a)
    rig.tick()
    rig.local.take_presses()
    rig.local.tap(Button.A)
    assert [rig.tick()[PANEL1].a for _ in range(3)] == [False, True, True]
    assert not rig.local.take_presses()


@pytest.mark.parametrize("active_low", [False, True])
def test_lamps_blink_to_invite_and_stay_lit_for_a_player(make_rig, active_low):
    rig = make_rig(buttons={"panel1_lamp": 10, "panel2_lamp": 9, "lamps_active_low": active_low})

    def lit(pin):
        return {(rig.tick(0.1), rig.pins.pin(pin).state != active_low)[1] for _ in range(20)}

    assert lit(10) == {False}
    rig.local.invite(True)
    rig.local.seated([PANEL2])
    assert (lit(10), lit(9)) == ({False, True}, {True})


def test_a_lamp_never_flashes_more_than_three_times_a_second(make_rig):
    rig = make_rig(buttons={"panel1_lamp": 10})
    states = []
    for tick in range(round(4 / TICK_S)):
        rig.local.seated([PANEL1] * (tick % 2))
        rig.tick()
        states.append(rig.pins.pin(10).state)
    flashes = [now and not before for before, now in pairwise(states)]
    assert 0 < max(sum(flashes[at : at + 60]) for at in range(len(flashes))) <= 3


def test_a_busy_pin_is_reported_and_taken_later_while_the_others_work(make_rig):
    pins = MockFactory()
    holder = DigitalInputDevice(WIRING.panel2_a, pin_factory=pins)
    rig = make_rig(pins)
    rig.press(WIRING.panel1_a)
    assert all(rig.tick(1)[PANEL1].a for _ in range(5))
    assert "cannot use GPIO 7" in rig.local.fault
    holder.close()
    rig.tick(20)
    rig.tap(WIRING.panel2_a)
    assert rig.tick()[PANEL2].a
    assert rig.local.fault is None


def test_doctor_passes_good_pins_and_names_a_pressed_or_busy_one():
    pins = MockFactory()
    assert check_pins(WIRING, pins).startswith("16 switches")
    assert "enabled is off" in check_pins(ButtonSettings(enabled=False), pins)
    with pytest.raises(CabinetError, match="normally_closed"):
        check_pins(ButtonSettings(normally_closed=True), pins)
    pins.reset()
    pins.pin(WIRING.panel1_b, pin_class=JammedPin)
    with pytest.raises(CabinetError, match=r"panel1.b \(GPIO 13\)"):
        check_pins(WIRING, pins)
    with DigitalInputDevice(4, pin_factory=pins), pytest.raises(CabinetError, match=r"GPIO 4.*another pin"):
        check_pins(WIRING, pins)
    pins.reset()
