"""High scores and the boards that they stand on."""

import json
import random
import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from cabinet.core.section import Section
from cabinet.play.words import Words

COLOURS = 12
ANIMALS = 24
PLACES = 10
_LEVEL = "-level"


@dataclass(frozen=True, slots=True)
class Board:
    """Scores that can fairly be compared."""

    game: str
    faces: bool
    rules: str
    timed: bool = False
    """Scores are milliseconds, and the lowest is best."""

    @property
    def level(self) -> int:
        level = self.rules.partition(_LEVEL)[2]
        return int(level) if level.isdecimal() else 1

    @property
    def daily(self) -> bool:
        """Levels after the first are new each day, so only one day's scores can be compared."""
        return self.level > 1

    def at_level(self, level: int) -> "Board":
        rules = self.rules.partition(_LEVEL)[0]
        return replace(self, rules=f"{rules}{_LEVEL}{level}" if level > 1 else rules)

    def sort_key(self, points: int) -> int:
        return points if self.timed else -points


class Name(NamedTuple):
    """Such as Blue Walrus, in no language: the words are `name.colour.N` and `name.animal.N`."""

    colour: int
    animal: int

    @classmethod
    def draw(cls, generator: random.Random) -> "Name":
        return cls(generator.randrange(COLOURS), generator.randrange(ANIMALS))

    def spelt(self, words: Words) -> str:
        colour, animal = words(f"name.colour.{self.colour}"), words(f"name.animal.{self.animal}")
        return words("name.form", colour=colour, animal=animal)


@dataclass(frozen=True, slots=True)
class Score:
    board: Board
    points: int
    name: Name
    day: str
    """What the cabinet took the date to be. Nothing is ever ordered or deleted by it."""
    id: int | None = None
    """Given when it is saved."""


class Placing(NamedTuple):
    """Places count from 1. None is off the board."""

    today: int | None = None
    all_time: int | None = None
    event: int | None = None


def rules_key(rules_version: int, *rules: object) -> str:
    """A short name for a set of rules, given a game's settings and whatever else moves its scores.

    Settings at their defaults are left out, so that a release which adds one keeps the boards.
    """
    facts = [it.model_dump(exclude_defaults=True) if isinstance(it, Section) else it for it in rules]
    return f"{rules_version}-{zlib.crc32(json.dumps(facts, sort_keys=True).encode()):08x}"
