"""The `maze` table of the settings file."""

from functools import partial
from typing import Literal

from cabinet.games.maze.rules.round import GENTLE, STANDARD, Tuning
from cabinet.kit import Applies, Section, setting

Difficulty = Literal["standard", "gentle"]
_rule = partial(setting, applies=Applies.NEXT_ROUND)


class MazeSettings(Section):
    """Maze: a mouse runs for the cheese while four cats hunt it."""

    difficulty: Difficulty = _rule(
        "standard",
        "For children, gentle slows the cats to 61%, doubles the head start and adds a third to the time.",
    )
    time_limit_s: float = _rule(STANDARD.time_limit_s, "How long the mouse has.", unit="s", low=10, high=180)
    head_start_s: float = _rule(STANDARD.head_start_s, "How long the cats sleep.", unit="s", low=0, high=10)
    mouse_speed: float = _rule(
        STANDARD.mouse_speed, "How fast the mouse runs.", unit="cells/s", low=1, high=5
    )
    cat_speed: float = _rule(STANDARD.cat_speed, "How fast the cats run.", unit="cells/s", low=0.3, high=4)
    highest_level: int = _rule(
        99,
        "A win leads to the next level, up to this one. 1 keeps to the first board.",
        low=1,
        high=99,
        cosmetic=True,
    )
    portrait: str = _rule(
        "",
        "A picture file to show on the cheese when no visitor's face is there. A relative path starts"
        " at the folder of this file. Empty shows a drawn face.",
        cosmetic=True,
    )

    def tuning(self) -> Tuning:
        base = GENTLE if self.difficulty == "gentle" else STANDARD
        return Tuning(
            self.mouse_speed,
            base.cat_speed * (self.cat_speed / STANDARD.cat_speed),
            base.head_start_s * (self.head_start_s / STANDARD.head_start_s),
            base.time_limit_s * (self.time_limit_s / STANDARD.time_limit_s),
        )
