from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from cabinet.admin.backups.sticks import StickBackups
from cabinet.admin.menu import status
from cabinet.admin.menu.menu import ServiceMenu
from cabinet.admin.staff.access import StaffAccess
from cabinet.core.paths import find_home
from cabinet.inputs.faces import Faces
from cabinet.inputs.phones import Phones
from cabinet.inputs.roles import PANEL_ROLES, Request
from cabinet.play.command import Direction
from cabinet.play.faces import Face, Picture
from cabinet.play.words import Words
from cabinet.settings.live import LiveSettings
from cabinet.sound.client import Sound
from tests.inputs.rig import KEYS1, PAD2, PANEL1, WIRING, Rig, VirtualPad
from tests.pictures import LANGUAGES, SIZES, render, text_faults

TITLES = ["Status", "Test buttons", "Map buttons", "Aim camera", "Sound", "Staff page", "Backup", "Leave"]
PANEL1_PINS = [getattr(WIRING, f"panel1_{role}") for role in PANEL_ROLES]
FAULTS = {
    "camera": "the camera stopped sending pictures: check the ribbon cable at both ends, then restart the Pi",
    "buttons": "stuck down: panel1.start (GPIO 26)",
    "settings": "/var/lib/facecade/settings.toml, line 12: " + "a very long cause " * 40,
}


class Staff(Rig):
    """The menu, wired as the service wires it. The workers are never polled, so none starts."""

    def __init__(self, faces=None):
        super().__init__()
        self.settings = LiveSettings(find_home())
        now = self.settings.current
        self.faults = {}
        self.sound = Sound(now.sound)
        self._devices = [
            self.settings,
            self.sound,
            Phones(now.phones, Words()),
            Faces(now.camera, now.faces, "none"),
        ]
        self.menu = ServiceMenu(
            self.local,
            faces or self._devices[3],
            self.sound,
            self._devices[2],
            StaffAccess(find_home(), now),
            self.settings,
            lambda: self.faults,
            StickBackups(find_home()),
        )

    def wait(self, seconds=0.4):
        for _ in range(round(seconds * 60)):
            now = self.settings.current
            self.local.apply(now.buttons, now.keyboard, now.gamepads)
            self.menu.tick(self.tick())

    def push(self, *pins):
        for pin in pins:
            self.tap(pin)
            self.wait()

    def type(self, *keys):
        for key in keys:
            self.key(key)
            self.key(key, down=False)
            self.wait()

    def go_to(self, title):
        self.push(*[WIRING.panel1_down] * TITLES.index(title))
        assert Words()(self.menu.page.title) == title

    def saved(self):
        self.settings.close()
        again = LiveSettings(find_home())
        again.close()
        return again.current

    def written(self, stage, size=(320, 180)):
        render(stage, lambda: self.menu.draw(stage), size)
        return " ".join(text for text, _ in stage.canvas.written)

    def close(self):
        self.menu.close()
        super().close()
        for device in self._devices:
            device.close()


def crowd():
    """What `Faces` offers while it follows three people."""
    rgba = np.full((90, 160, 4), (70, 80, 110, 255), np.uint8)
    rgba[:, :20, 0] = 255
    faces = [
        Face(1, (0.5, 0.45), (0.14, 0.3), steer=Direction.LEFT, mouth_open=True),
        Face(2, (0.72, 0.3), (0.02, 0.04), may_play=False),
        Face(3, (0.1, 0.6), (0.1, 0.22), may_play=False),
    ]
    return SimpleNamespace(picture=lambda: Picture(1, rgba, 0), faces=faces)


@pytest.fixture
def staff():
    made = Staff()
    yield made
    made.close()


def test_stick_and_keys_both_move_through_the_pages_and_leave(staff):
    staff.type(pygame.K_UP)
    assert Words()(staff.menu.page.title) == "Leave"
    staff.push(WIRING.panel2_down)
    assert Words()(staff.menu.page.title) == "Status"
    staff.type(pygame.K_UP)
    assert not staff.menu.done
    staff.type(pygame.K_RETURN)
    assert staff.menu.done


def test_b_leaves(staff):
    staff.push(WIRING.panel1_b)
    assert staff.menu.done


@pytest.mark.parametrize(
    ("title", "starts"), [("Status", False), ("Test buttons", True), ("Map buttons", True)]
)
def test_it_leaves_by_itself_even_with_a_button_jammed(staff, title, starts):
    staff.go_to(title)
    staff.push(*[WIRING.panel1_a] * starts)
    staff.press(WIRING.panel2_up)
    staff.wait(50)
    assert not staff.menu.done
    staff.wait(30)
    assert staff.menu.done
    assert staff.saved().buttons == WIRING


def test_the_button_test_names_each_press_and_lets_none_act(staff, stage):
    staff.go_to("Test buttons")
    staff.push(WIRING.panel1_a, WIRING.panel1_b, WIRING.service, WIRING.panel2_down)
    assert "GPIO 24 is panel2.down" in staff.written(stage)
    assert (Words()(staff.menu.page.title), staff.menu.done, staff.local.take_requests()) == (
        "Test buttons",
        False,
        [],
    )
    staff.wait(8)
    staff.push(WIRING.service)
    assert staff.local.take_requests() == [Request.SERVICE]


def test_a_miswired_panel_is_mapped_without_its_stick_and_saved(staff, stage):
    staff.press(WIRING.panel1_b)
    staff.wait(3.2)
    staff.release(WIRING.panel1_b)
    assert not staff.menu.done
    assert "Player 1: push up" in staff.written(stage)
    wired = [27, 17, 5, 22, 9, WIRING.panel2_a, 26]
    staff.push(*wired)
    assert "Saved. Taken from panel2.a." in staff.written(stage)
    staff.tap(9)
    assert staff.tick()[PANEL1].a
    buttons = staff.saved().buttons
    assert [getattr(buttons, f"panel1_{role}") for role in PANEL_ROLES] == wired
    assert buttons.panel2_a == 0


def test_a_diagonal_or_a_repeat_answers_one_step_and_missing_buttons_are_skipped(staff):
    staff.go_to("Map buttons")
    staff.push(WIRING.panel1_a)
    staff.press(27)
    staff.wait(1)
    staff.tap(22)
    staff.release(27)
    staff.wait()
    staff.push(27, 17, 22, 5, 6)
    staff.wait(20)
    buttons = staff.saved().buttons
    assert [getattr(buttons, f"panel1_{role}") for role in PANEL_ROLES] == [27, 17, 22, 5, 6, 0, 0]


def test_escape_ends_the_mapping_and_nothing_else(staff):
    staff.go_to("Map buttons")
    staff.push(WIRING.panel1_a, 27, 17)
    staff.type(pygame.K_ESCAPE)
    assert (staff.menu.page.busy, staff.local.take_requests(), staff.saved().buttons) == (False, [], WIRING)


@pytest.mark.parametrize("player", [2, 4])
def test_a_keyboard_encoders_further_players_are_mapped(staff, stage, player):
    staff.go_to("Map buttons")
    staff.push(*[WIRING.panel1_right] * (player - 1), WIRING.panel1_a)
    staff.type(*map(ord, "rfdgas2"))
    assert f"This is keyboard{player}." in staff.written(stage)
    staff.key(pygame.K_d)
    controls = staff.tick()
    assert (controls[KEYS1].steer, controls[KEYS1._replace(number=player - 1)].steer) == (
        None,
        Direction.LEFT,
    )
    assert getattr(staff.saved().keyboard, f"player{player}_left") == "d"


def test_one_of_two_twin_encoders_is_mapped(window, staff):
    staff.wait()
    if pygame.joystick.get_count():
        pytest.skip("a real pad is plugged in")
    _, pad = VirtualPad(), VirtualPad()
    staff.go_to("Map buttons")
    staff.push(WIRING.panel1_a)
    for axis, value in ((0, -1), (0, 1), (1, 1), (1, -1)):
        pad.axis(axis, value)
        pad.axis(axis, 0)
        staff.wait()
    for button in (5, 0, 11):
        pad.button(button)
        pad.button(button, down=False)
        staff.wait()
    pad.axis(0, -1)
    assert staff.tick()[PAD2].steer is Direction.UP
    gamepads = staff.saved().gamepads
    assert (
        gamepads.pad2 == "up=axis0- down=axis0+ left=axis1+ right=axis1- a=button5 b=button0 start=button11"
    )
    assert gamepads.pad1 == ""


def test_the_volume_stops_at_its_limit_unmutes_and_is_saved(staff):
    staff.settings.change("sound.muted", True)
    staff.go_to("Sound")
    staff.push(*[WIRING.panel1_right] * 6, WIRING.panel1_left)
    assert staff.sound.status()["volume"] == 95
    sound = staff.saved().sound
    assert (sound.volume, sound.muted) == (95, False)


def test_a_plays_the_speaker_test(staff, monkeypatch):
    cues = []
    staff.go_to("Sound")
    monkeypatch.setattr(staff.sound, "play", cues.extend)
    staff.push(WIRING.panel1_a)
    assert [cue.pan for cue in cues] == [-1, 1]


def test_status_shows_the_address_and_every_fault(staff, stage, monkeypatch):
    monkeypatch.setattr(status, "own_addresses", lambda: [("wlan0", "192.0.2.7")])
    staff.wait(2)
    assert {"No", "faults", "192.0.2.7"} <= set(staff.written(stage).split())
    staff.faults = FAULTS
    assert "ribbon" in staff.written(stage)
    staff.push(WIRING.panel1_right)
    assert "line 12" in staff.written(stage)


def test_aiming_mirrors_the_picture_and_counts_faces(stage):
    staff = Staff(crowd())
    staff.go_to("Aim camera")
    pixels = render(stage, lambda: staff.menu.draw(stage), (320, 180))
    assert np.nonzero((pixels[..., 0] > 250) & (pixels[..., 1] < 90))[1].min() > 250
    assert "3 faces, 1 able to play" in staff.written(stage)
    staff.close()


def faults_in_any_language(staff, stage, size):
    faults = []
    for stage.words in map(Words, reversed(LANGUAGES)):
        stage.canvas.begin(size)
        stage.canvas.written = []
        staff.menu.draw(stage)
        faults += text_faults(stage.canvas, smallest=24)
    return faults


@pytest.mark.parametrize("size", SIZES)
def test_every_page_fits_the_screen(staff, stage, size, monkeypatch):
    monkeypatch.setattr(status, "own_addresses", lambda: [("enx00e04c680001", "192.0.2.200")] * 5)
    staff.faults = dict(reversed(FAULTS.items()))
    staff.wait(2)
    staff.settings.change_all({"buttons.panel3_a": 20, "buttons.panel4_a": 21, "keyboard.player2_a": "k"})
    for title in TITLES:
        for press, seconds in ((WIRING.panel1_a, 11), (WIRING.panel1_down, 0)):
            assert title in staff.written(stage, size)
            assert faults_in_any_language(staff, stage, size) == []
            staff.push(press)
            assert faults_in_any_language(staff, stage, size) == []
            staff.wait(seconds)
