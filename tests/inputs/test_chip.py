import sys

import pytest
from gpiozero.pins import local

from cabinet.inputs import chip
from cabinet.inputs.checkup import check_pins
from cabinet.inputs.local_controls import LocalControls
from cabinet.play.controls import Button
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
    local = LocalControls(*sections())
    assert (local.status()["gpio"], local.status()["panels"], local.fault) == ("absent", [], None)
    assert PANEL1 not in local.tick()
    local.tap(Button.START)
    local.apply(*sections({"stuck_s": 99}))
    assert [local.tick()[PANEL1].start for _ in range(2)] == [True, False]
    assert "not a Raspberry Pi" in check_pins(WIRING)


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711"])
def test_the_chip_is_found_by_its_label(pi, label):
    pi.labels[15] = label
    local = LocalControls(*sections())
    assert local.fault is None
    assert pi.claimed_chips == {15}
    assert set(pi.debounce_us.values()) == {5000}
    pi.edge(WIRING.panel1_a, 0)
    assert local.tick()[PANEL1].a
    local.close()
    assert pi.handles == {}


def test_a_pi_without_lgpio_names_the_package(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    local = LocalControls(*sections())
    assert "python3-lgpio" in local.fault
    assert local.status()["gpio"] == "lost"


def test_a_refused_chip_is_tried_again_with_back_off(pi):
    pi.permitted = False
    local = LocalControls(*sections())
    for tenth in range(1200):
        local.poll(tenth / 10)
    assert "group gpio" in local.fault
    assert 5 < pi.opens / len(pi.labels) < 15
    pi.permitted = True
    local.poll(140)
    assert local.status()["gpio"] == "ok"
    local.close()


def test_a_chip_that_dies_drops_its_holds_and_is_picked_up_again(pi):
    local = LocalControls(*sections())
    pi.edge(WIRING.panel1_up, 0)
    local.poll(0)
    pi.alive = False
    local.poll(2)
    assert "stopped working" in local.fault
    assert PANEL1 not in local.tick()
    pi.alive = True
    local.poll(4)
    assert local.fault is None
    pi.edge(WIRING.panel1_a, 0)
    controls = local.tick()[PANEL1]
    assert (controls.a, controls.steer) == (True, None)
    local.close()
    assert pi.handles == {}


def test_pins_that_are_closed_and_opened_again_still_send_edges(pi):
    local = LocalControls(*sections())
    heard = []
    for debounce_ms in (6, 6, 7):
        local.apply(*sections({"debounce_ms": debounce_ms}))
        local.listen(heard.append, spare_pins=True)
        pi.edge(9, 0)
        pi.edge(9, 1)
        local.listen(None)
    local.close()
    assert [contact.wire for contact in heard] == ["GPIO 9"] * 3
    assert pi.callbacks == []
