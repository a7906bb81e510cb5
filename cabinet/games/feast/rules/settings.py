"""The `feast` table of the settings file."""

from cabinet.kit import Applies, Section, setting


class FeastSettings(Section):
    """Feast: everybody catches flying food to fill one meter."""

    goal_percent: int = setting(
        100,
        "How much a table must eat to win. Lower it where small children play without an adult.",
        unit="%",
        low=25,
        high=125,
        applies=Applies.NEXT_ROUND,
    )
