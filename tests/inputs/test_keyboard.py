import pygame
import pytest

from cabinet.inputs.roles import Request
from cabinet.play.command import ZERO, Direction
from cabinet.play.controls import AT_REST
from tests.inputs.rig import KEYS1, KEYS2, PANEL1, PANEL2, WIRING, sections


def move(rig, rel, held=True, touch=False):
    rig.local.handle(pygame.Event(pygame.MOUSEMOTION, rel=rel, buttons=(held, 0, 0), touch=touch))


@pytest.mark.parametrize(
    ("direction", "keys"),
    [
        (Direction.UP, (pygame.K_UP, pygame.K_w)),
        (Direction.DOWN, (pygame.K_DOWN, pygame.K_s)),
        (Direction.LEFT, (pygame.K_LEFT, pygame.K_a)),
        (Direction.RIGHT, (pygame.K_RIGHT, pygame.K_d)),
    ],
)
def test_arrows_and_wasd_steer_until_the_last_is_let_go(rig, direction, keys):
    for key in keys:
        rig.key(key)
    for key in keys:
        assert rig.tick()[KEYS1].steer is direction
        rig.key(key, down=False)
    assert rig.tick()[KEYS1] == AT_REST


@pytest.mark.parametrize(
    ("key", "orbit"),
    [(pygame.K_q, (-1, 0)), (pygame.K_e, (1, 0)), (pygame.K_r, (0, -1)), (pygame.K_f, (0, 1))],
)
def test_look_keys_orbit_and_seat_nobody(rig, key, orbit):
    rig.key(key)
    controls = rig.tick()[KEYS1]
    assert (controls.orbit, controls.stick, controls.joining) == (orbit, ZERO, False)


def test_a_repeating_key_is_one_press_and_a_second_key_is_another(rig):
    chomps = []
    for key in (pygame.K_SPACE, pygame.K_SPACE, pygame.K_z, pygame.K_z):
        rig.key(key)
        chomps.append(rig.tick()[KEYS1].a)
    assert chomps == [True, True, False, True]
    assert rig.local.take_presses() == {"keyboard1.a": 2}


def test_losing_the_focus_drops_keys_but_not_pins(rig):
    rig.key(pygame.K_w)
    rig.press(WIRING.panel1_up)
    rig.tick()
    rig.local.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
    controls = rig.tick()
    assert (controls[KEYS1], controls[PANEL1].steer) == (AT_REST, Direction.UP)


def test_losing_the_display_drops_keys(rig, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    rig.key(pygame.K_w)
    before = rig.tick()[KEYS1]
    pygame.display.quit()
    assert (before.steer, rig.tick()[KEYS1]) == (Direction.UP, AT_REST)


def test_staff_keys_and_closing_the_window_are_requests(rig):
    for key in (pygame.K_m, pygame.K_F2, pygame.K_ESCAPE, pygame.K_PRINT):
        rig.key(key)
    rig.local.handle(pygame.Event(pygame.QUIT))
    assert rig.local.take_requests() == [Request.MUTE, Request.SERVICE, Request.QUIT, Request.QUIT]
    assert rig.tick()[KEYS1] == AT_REST


def test_changing_the_keys_drops_holds_and_can_add_a_second_player(rig):
    rig.key(pygame.K_w)
    rig.tick()
    rig.local.apply(*sections(keyboard={"up": "up", "player2_up": "w"}))
    assert rig.tick()[KEYS1] == AT_REST
    rig.key(pygame.K_w)
    assert rig.tick()[KEYS2].steer is Direction.UP


def test_drags_add_up_between_ticks_and_need_a_button(rig):
    move(rig, (3, 1))
    move(rig, (4, -5))
    move(rig, (90, 90), held=False)
    assert [rig.tick()[KEYS1].drag for _ in range(2)] == [(7, -4), ZERO]


def test_a_trackball_needs_no_button_and_belongs_to_the_seated_panel(make_rig):
    rig = make_rig(keyboard={"trackball": True})
    rig.local.seated([PANEL2])
    move(rig, (5, 0), held=False)
    move(rig, (300, 300), held=False, touch=True)
    controls = rig.tick()
    assert (controls[PANEL2].drag, controls[KEYS1].drag) == ((5, 0), ZERO)


@pytest.mark.parametrize(
    ("rotation", "on_glass"), [(0, (8, 0)), (90, (0, 8)), (180, (-8, 0)), (270, (0, -8))]
)
def test_a_finger_follows_the_turned_picture_and_a_mouse_does_not(rig, rotation, on_glass):
    rig.local.rotate(rotation)
    move(rig, on_glass, touch=True)
    assert rig.tick()[KEYS1].drag == (8, 0)
    move(rig, on_glass)
    assert rig.tick()[KEYS1].drag == on_glass
