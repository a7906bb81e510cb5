"""The `display` table of the settings file."""

from typing import Literal

from cabinet.core.section import Applies, Section, setting

Rotation = Literal[0, 90, 180, 270]


class DisplaySettings(Section):
    """The screen."""

    all_local = True

    rotation: Rotation = setting(
        0, "Turns the picture clockwise, for a monitor mounted on its side or upside down.", unit="degrees"
    )
    max_lines: int = setting(
        1080,
        "The most lines to drive when there is no desktop. A Pi cannot fill a 4K screen 60 times a second.",
        unit="pixels",
        low=480,
        high=1080,
        applies=Applies.RESTART,
    )
