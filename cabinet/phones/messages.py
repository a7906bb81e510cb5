"""What the game and the phone server tell each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cabinet.phones.settings import PhoneSettings
from cabinet.play.command import ZERO, Vector
from cabinet.play.controls import Button, Controller


class PadPlayer(NamedTuple):
    controller: Controller
    seat: int
    name: str
    score: int = 0
    idle: bool = False
    """A bot stands in for them, or soon will, unless they press something."""
    score_text: str = ""
    """As the big screen writes it."""
    message: str = ""
    steers_only: bool = False
    """Their part has no use for A, B or the camera strip."""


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
    rematch: bool = False
    """Start asks for one just now."""
    queue: tuple[int | None, ...] = ()
    """The game's queue, in order: each phone's number, and None for a face or a stick."""


@dataclass(frozen=True, slots=True)
class ServerOptions:
    """The first message to a server, and sent again when it changes."""

    settings: PhoneSettings
    language: str
    words: Mapping[str, str]
    room: str


class GifFiles(NamedTuple):
    gif: bytes
    mp4: bytes


class GifOffer(NamedTuple):
    key: str
    files: GifFiles | None
    """None withdraws it."""


class ServedGifs(NamedTuple):
    """The offers that have reached the server whole, which takes a frame for every 200 kB."""

    keys: frozenset[str] = frozenset()


class ServerAddress(NamedTuple):
    """Where phones can find the server, or why they cannot."""

    origin: str | None = None
    fault: str | None = None


class Lineup(NamedTuple):
    """The numbers of the phones that want to play. The game keeps their order."""

    seated: tuple[int, ...] = ()
    queued: tuple[int, ...] = ()
    asleep: tuple[int, ...] = ()
    """Queued, but silent or disconnected. A seated phone in that state is left out."""

    def places(self, queue: Sequence[int | None]) -> dict[int, int]:
        """Each phone's place in the game's queue. A sleeper's is the one that it will wake to."""
        awake, known = {None, *self.queued}, set(queue)
        # The game puts these at the back as soon as it receives them.
        newcomers = (number for number in (*self.queued, *self.asleep) if number not in known)
        places, ahead = {}, 0
        for number in (*queue, *newcomers):
            if number is not None:
                places[number] = ahead + 1
            ahead += number in awake
        return places


class Touch(NamedTuple):
    """A change on a seated phone's pad."""

    number: int
    held: tuple[Button, ...] = ()
    stick: Vector = ZERO
    drag: Vector = ZERO


class SavedState(NamedTuple):
    """The game gives this to the next server, so that a crash costs nobody their seat or place."""

    pickled_sessions: bytes


PULSE = None
"""The server is still running."""
