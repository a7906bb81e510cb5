"""What the game and the phone server tell each other."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cabinet.core.command import ZERO, Vector
from cabinet.core.controls import Controller
from cabinet.phones.settings import PhoneSettings


class PadPlayer(NamedTuple):
    controller: Controller
    seat: int
    name: str
    score: int = 0
    idle: bool = False
    """A bot stands in for them, or soon will, unless they press something."""


class PadScreen(NamedTuple):
    """What phones should show. A phone that was among `players` and no longer is has had its turn."""

    scene: str = "attract"
    game: str | None = None
    players: tuple[PadPlayer, ...] = ()
    """Everyone with a seat, also while a bot stands in for them. Only phones are looked at."""
    analog: bool = False
    """Show the analog stick and the camera strip."""
    timed: bool = False
    """Scores are times in milliseconds."""


@dataclass(frozen=True, slots=True)
class Wish:
    """The first message to a server, and sent again when it changes."""

    settings: PhoneSettings
    language: str
    words: Mapping[str, str]
    room: str


class GifOffer(NamedTuple):
    key: str
    data: bytes | None
    """None withdraws it."""


class Reach(NamedTuple):
    """Where phones can find the server, or why they cannot."""

    origin: str | None = None
    fault: str | None = None


class Lineup(NamedTuple):
    """The numbers of the phones that are awake and want to play."""

    seated: tuple[int, ...] = ()
    queued: tuple[int, ...] = ()


class Touch(NamedTuple):
    """A change on a seated phone's pad. It travels as a list, which has no class to look up."""

    number: int
    held: tuple[str, ...] = ()
    """The values of `Button`s, as enums are slow to unpickle."""
    stick: Vector = ZERO
    drag: Vector = ZERO


class Keepsake(NamedTuple):
    """The game gives this to the next server, so that a crash costs nobody their seat or place."""

    pickled_guests: bytes


PULSE = None
"""The server is still running. Nothing is cheaper to unpickle."""
