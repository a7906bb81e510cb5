"""What passes between the game and the staff page's process."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from cabinet.core.paths import Home


class Phase(StrEnum):
    CLOSED = auto()
    STARTING = auto()
    INVITING = auto()
    """The link is waiting to be opened."""
    CONFIRMING = auto()
    """A phone has opened it, and waits for a press at the cabinet."""
    OPEN = auto()


LIFE_S = {Phase.INVITING: 10 * 60, Phase.CONFIRMING: 60, Phase.OPEN: 30 * 60}
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True, slots=True)
class Invitation:
    home: Home
    host: str
    port: int
    needs_press: bool
    secret: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Progress:
    phase: Phase
    seconds_left: int = 0
    number: int | None = None
    """While confirming, the phone and the screen both show it."""
    address: str | None = None
    """None without a network, when only a tunnel reaches the port."""
    port: int | None = None


class Signal(Enum):
    CONFIRM = auto()
    """From the game. The others go to it."""
    RESTART = auto()
    ZONE_CHANGED = auto()


def link(address: str, port: int | None, secret: str) -> str:
    """After a #, the secret is not used up by a chat's preview of the link."""
    return f"http://{address}:{port}/#{secret}"
