"""What can happen in a tick of Chomp."""

from dataclasses import dataclass

from cabinet.games.chomp.rules.items import Item
from cabinet.kit import Counted, Started


@dataclass(frozen=True, slots=True)
class Chomped:
    """A mouth has shut."""

    seat: int


@dataclass(frozen=True, slots=True)
class ItemEaten:
    seat: int
    item: Item
    points: int


@dataclass(frozen=True, slots=True)
class PlayerEaten:
    seat: int
    prey: int
    points: int


@dataclass(frozen=True, slots=True)
class TimeUp:
    pass


Event = Counted | Started | Chomped | ItemEaten | PlayerEaten | TimeUp
