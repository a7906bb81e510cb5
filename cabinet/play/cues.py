"""The names of the sounds, so that scenes and games can ask for one without knowing how it is made."""

from enum import StrEnum, auto
from typing import NamedTuple


class Effect(StrEnum):
    """The cabinet's own sounds, which any game may use too."""

    JOIN = auto()
    SELECT = auto()
    PRAISE = auto()
    NAG = auto()
    RESULTS = auto()
    HIGH_SCORE = auto()
    COUNT = auto()
    GO = auto()
    CHOMP = auto()
    # The service menu
    LEFT_SPEAKER = auto()
    RIGHT_SPEAKER = auto()


class Cue(NamedTuple):
    effect: str
    """An `Effect`, or `GAME.KEY` for one of the `EFFECTS` in that game's `sounds.py`."""
    pan: float = 0.0
    """Where it happened: -1 is the screen's left edge and 1 its right."""
    ends_music: bool = False
    """The theme fades out first, and the effect follows."""


class Ambience(NamedTuple):
    """What should be sounding all the time, as opposed to once."""

    theme: str | None = None
    """`attract`, or a game's name."""
    loops: frozenset[str] = frozenset()
    attract: bool = False
    """Nobody is playing, so attract mode's own volume applies."""
