import sys

import pytest
from gpiozero.pins import local

from cabinet.core.controls import Button
from cabinet.inputs import chip
from cabinet.inputs.checkup import check_pins
from cabinet.inputs.hands import Hands
from tests.inputs.fake_lgpio import FakeLgpio
from tests.inputs.rig import PANEL1, WIRING, sections

PI_5_REVISION = 0xC04170


@pytest.fixture
def pi(monkeypatch, tmp_path):
    lgpio = FakeLgpio()
    lgpio.labels = {0: "gpio-brcmstb@107d508500", 4: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
    for number in lgpio.labels:
        (tmp_path / f"gpiochip{number}").touch()
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    monkeypatch.setattr(chip, "BOARD_MODEL", tmp_path / "model")
    monkeypatch.setattr(chip, "DEVICES", tmp_path)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5_REVISION)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    yield lgpio
    sys.modules.pop("gpiozero.pins.lgpio", None)


def test_a_pc_says_that_it_has_no_pins_without_a_fault_and_still_takes_a_remote_tap(monkeypatch, tmp_path):
    monkeypatch.setattr(chip, "BOARD_MODEL", tmp_path / "missing")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    hands = Hands(*sections())
    assert (hands.status()["gpio"], hands.status()["panels"], hands.fault) == ("absent", [], None)
    assert PANEL1 not in hands.tick()
    hands.tap(Button.START)
    hands.apply(*sections({"stuck_s": 99}))
    assert [hands.tick()[PANEL1].start for _ in range(2)] == [True, False]
    assert "not a Raspberry Pi" in check_pins(WIRING)


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711"])
def test_the_chip_is_found_by_its_label(pi, label):
    pi.labels[15] = label
    hands = Hands(*sections())
    assert hands.fault is None
    assert pi.claimed_chips == {15}
    assert set(pi.debounce_us.values()) == {5000}
    pi.edge(WIRING.panel1_a, 0)
    assert hands.tick()[PANEL1].a
    hands.close()
    assert pi.handles == {}


def test_a_pi_without_lgpio_names_the_package(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    hands = Hands(*sections())
    assert "python3-lgpio" in hands.fault
    assert hands.status()["gpio"] == "lost"


def test_a_refused_chip_is_tried_again_with_back_off(pi):
    pi.permitted = False
    hands = Hands(*sections())
    for tenth in range(1200):
        hands.poll(tenth / 10)
    assert "group gpio" in hands.fault
    assert 5 < pi.opens / len(pi.labels) < 15
    pi.permitted = True
    hands.poll(140)
    assert hands.status()["gpio"] == "ok"
    hands.close()


def test_a_chip_that_dies_drops_its_holds_and_is_picked_up_again(pi):
    hands = Hands(*sections())
    pi.edge(WIRING.panel1_up, 0)
    hands.poll(0)
    pi.alive = False
    hands.poll(2)
    assert "stopped working" in hands.fault
    assert PANEL1 not in hands.tick()
    pi.alive = True
    hands.poll(4)
    assert hands.fault is None
    pi.edge(WIRING.panel1_a, 0)
    controls = hands.tick()[PANEL1]
    assert (controls.a, controls.steer) == (True, None)
    hands.close()
    assert pi.handles == {}


def test_pins_that_are_closed_and_opened_again_still_send_edges(pi):
    hands = Hands(*sections())
    heard = []
    for debounce_ms in (6, 6, 7):
        hands.apply(*sections({"debounce_ms": debounce_ms}))
        hands.listen(heard.append, spare_pins=True)
        pi.edge(9, 0)
        pi.edge(9, 1)
        hands.listen(None)
    hands.close()
    assert [contact.wire for contact in heard] == ["GPIO 9"] * 3
    assert pi.callbacks == []
