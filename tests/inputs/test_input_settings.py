import pytest
from pydantic import ValidationError

from cabinet.inputs.gpio import GENERAL_PINS
from cabinet.inputs.settings import ButtonSettings, GamepadSettings, KeyboardSettings


def test_the_default_wiring_leaves_the_buses_alone_and_drives_no_pin():
    assert set(ButtonSettings().switches()) <= set(GENERAL_PINS)
    assert ButtonSettings().lamps() == {}


@pytest.mark.parametrize(
    ("section", "key", "typed", "clean"),
    [
        (ButtonSettings, "shutdown", " gpio3 ", 3),
        (ButtonSettings, "shutdown", "BCM 21", 21),
        (KeyboardSettings, "b", " Right Shift ,K,k,", "right_shift, k"),
        (KeyboardSettings, "b", ["K", 5], "k, 5"),
        (GamepadSettings, "pad1", " A = Button1 , button2,  UP=axis1- ", "a=button1,button2 up=axis1-"),
        (GamepadSettings, "pad1", "a=button1, b=button2,", "a=button1 b=button2"),
    ],
)
def test_values_are_taken_as_people_type_them(section, key, typed, clean):
    assert getattr(section(**{key: typed}), key) == clean


@pytest.mark.parametrize(
    ("section", "values", "message"),
    [
        (ButtonSettings, {"panel3_a": 17}, "GPIO 17 is both buttons.panel1_up and buttons.panel3_a"),
        (ButtonSettings, {"panel1_lamp": 4}, "GPIO 4 is both buttons.service and buttons.panel1_lamp"),
        (ButtonSettings, {"mute": 1}, "GPIO 1 cannot be used"),
        (ButtonSettings, {"mute": 37}, "not the place on the header"),
        (ButtonSettings, {"mute": True}, "give a GPIO number"),
        (ButtonSettings, {"mute": 2, "active_low": False}, "always pulls that pin up"),
        (KeyboardSettings, {"mute": "W"}, "the key 'w' is both keyboard.up and keyboard.mute"),
        (KeyboardSettings, {"a": "spcae"}, "did you mean 'space'"),
        (KeyboardSettings, {"a": "k," * 400}, "longer than"),
        (GamepadSettings, {"pad1": "fire=button1"}, "a pad has no 'fire'"),
        (GamepadSettings, {"pad1": "a=axis1"}, "should look like button0"),
        (GamepadSettings, {"pad1": "button1"}, "should look like a=button0"),
        (GamepadSettings, {"pad1": "a=button1 b=button1"}, "button1 is both a and b"),
        (GamepadSettings, {"pad1": "a=button1 player2_a=button1"}, "button1 is both a and player2_a"),
        (GamepadSettings, {"pad1": "player5_a=button1"}, "player2_up to player4_start"),
        (KeyboardSettings, {"mame_players": 2, "a": "k", "player2_a": "k"}, "the key 'k' is both"),
    ],
)
def test_mistakes_are_named(section, values, message):
    with pytest.raises(ValidationError, match=message):
        section(**values)
