"""The `maze` table of the settings file."""

from typing import Literal

from cabinet.core.section import Applies, Section, setting

Difficulty = Literal["standard", "gentle"]


class MazeSettings(Section):
    """Maze: a mouse runs for the cheese while four cats hunt it."""

    difficulty: Difficulty = setting(
        "standard",
        "For children, gentle has slower cats, a longer head start and more time.",
        applies=Applies.NEXT_ROUND,
    )
    portrait: str = setting(
        "",
        "A JPEG or PNG file to show on the cheese when no visitor's face is there. A relative path starts"
        " at the folder of this file. Empty shows a drawn face.",
        applies=Applies.NEXT_ROUND,
        cosmetic=True,
    )
