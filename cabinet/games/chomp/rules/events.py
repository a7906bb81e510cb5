"""What can happen in a tick of Chomp."""

from dataclasses import dataclass

from cabinet.games.chomp.rules.items import Item


@dataclass(frozen=True, slots=True)
class Counted:
    """A second of the count-in, or one of the last seconds of play, has begun."""

    number: int


@dataclass(frozen=True, slots=True)
class Started:
    pass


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
