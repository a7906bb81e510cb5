"""A freshly flashed cabinet offers a short set-up."""

import pygame
import pytest

from cabinet.admin.first_start import FirstStart
from cabinet.admin.menu.guide import UNTOUCHED_S
from cabinet.admin.menu.menu import RESCUE_HOLD_S
from cabinet.core.paths import find_home


@pytest.fixture(autouse=True)
def marker():
    find_home().data_dir.mkdir(parents=True, exist_ok=True)
    find_home().first_start.touch()
    return find_home().first_start


def key(cabinet, code):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=code))
        cabinet.advance(0.1)


def test_it_is_due_on_three_starts(marker):
    assert [FirstStart(find_home()).due for _ in range(5)] == [True, True, True, False, False]
    assert not marker.exists()


def test_it_is_left_out_where_starts_cannot_be_counted(marker):
    marker.unlink()
    marker.mkdir()
    assert not FirstStart(find_home()).due


def test_left_alone_it_goes_on_to_attract_mode_and_comes_back_at_the_next_start(cabinet):
    assert "Welcome" in cabinet.screen()[1]
    cabinet.until("attract", UNTOUCHED_S)
    cabinet.advance(1)
    assert cabinet.scene == "attract"
    assert FirstStart(cabinet.home).due


def test_a_stick_goes_through_every_step(cabinet, marker):
    cabinet.tap("panel1_right")
    assert "Idioma" in cabinet.screen()[1]
    cabinet.tap("panel1_left")
    cabinet.tap("panel1_up")
    cabinet.tap("panel1_a")
    assert "The camera is off" in cabinet.screen()[1]
    cabinet.tap("panel1_a")
    cabinet.tap("panel1_a")
    cabinet.tap("panel1_b")
    assert "is panel1.b" in cabinet.screen()[1]
    cabinet.advance(8)
    cabinet.tap("panel1_down")
    volume = cabinet.machine.settings.current.sound.volume
    cabinet.tap("panel1_left")
    assert cabinet.machine.settings.current.sound.volume < volume
    cabinet.tap("panel1_down")
    cabinet.tap("panel1_down")
    assert "All set" in cabinet.screen()[1]
    assert marker.exists()
    cabinet.tap("panel1_a")
    assert cabinet.scene != "service"
    cabinet.eventually(lambda: not marker.exists())


@pytest.mark.parametrize("code", [pygame.K_x, pygame.K_ESCAPE])
def test_a_keyboard_chooses_a_language_and_skips_the_rest_for_good(cabinet, marker, code):
    key(cabinet, pygame.K_LEFT)
    key(cabinet, code)
    assert (cabinet.scene, cabinet.machine.quit_asked) == ("attract", False)
    assert cabinet.machine.settings.current.look.language == "de"
    cabinet.eventually(lambda: not marker.exists())


def test_a_miswired_stick_can_be_mapped_from_it(cabinet):
    cabinet.tap("panel1_start", RESCUE_HOLD_S + 0.2)
    assert "Player 1: push up" in cabinet.screen()[1]
    cabinet.advance(10)
    assert "green has worked" in cabinet.screen()[1]
